"""A review as the browser sees it, and as a page of its own."""

from __future__ import annotations

import html
import json
from base64 import b64encode
from typing import Any

from ..core.errors import listing
from ..lab.review import Review, words
from . import scenes
from .base import bundle
from .scenes import Data


def review_view(review: Review, *, back: bool) -> Data:
    game: Any = review.game
    line, values = review.line, review.values
    names, first = review.players, line[0].index
    texts = [
        "The game began.",
        *(game.record.box.coach.sentence(game.record, moment) for moment in line[1:]),
    ]
    frames = scenes.frames(game, line, texts)
    verdicts = {d.event + 1 - first: words.verdict(game.record, d) for d in review.decisions}
    notes = {**dict(review.turning), **verdicts}
    for i, frame in enumerate(frames):
        frame["win"] = values.wins[i].round(9).tolist()
        frame["error"] = round(float(values.errors[i]), 9)
        frame["note"] = notes.get(i, "")
    if game.over:
        frames[-1] |= {"beat": "end", "note": game.record.status}
    remarked = [
        d.event + 1 - first for d in review.decisions if review.exact or d.mistake or d.fact
    ]
    guesses = review.guesses
    return {
        "kind": "review",
        **scenes.scene(game),
        "frames": frames,
        "method": review.method,
        "ledger": [list(row) for row in review.ledger],
        "noise": None if review.exact else values.noise.tolist(),
        "turning": [{"frame": i, "text": text} for i, text in review.turning],
        "decisions": [{"frame": i, "text": f"{texts[i]} {verdicts[i]}"} for i in remarked],
        "summary": [
            words.summary(review.decisions, seat, name, exact=review.exact)
            for seat, name in enumerate(names)
        ],
        "memory": [
            {"text": memory.sentence(name), "rows": memory.bands}
            for name, memory in zip(names, review.memory, strict=False)
        ],
        "guesses": {"text": guesses.sentence(), "points": guesses.points()} if guesses else None,
        "back": back,
    }


def page(review: Review) -> str:
    title = html.escape(f"{review.game.record.box.title}: {listing(review.players)}")
    view = json.dumps(review_view(review, back=False)).replace("<", "\\u003c")
    code = b64encode(bundle().encode()).decode()
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<body style="max-width:990px;margin:1em auto;font-family:sans-serif">
<main><h1 style="font-size:1.2em">{title}</h1>
<noscript><pre style="white-space:pre-wrap">{html.escape(repr(review))}</pre></noscript></main>
<script type="module">
import {{ show }} from "data:text/javascript;base64,{code}";
show(document.querySelector("main"), {view});
</script>
</html>
"""

"""A review on screen, and as a page of its own."""

from __future__ import annotations

import html
import json
import time
from base64 import b64encode
from collections.abc import Callable
from typing import Any, get_args

from ..core import art
from ..core.activity import Activity, Viewer
from ..core.display import tag
from ..core.elsewhere import Report, slowly
from ..core.errors import listing
from ..core.game import BaseGame
from ..core.rounding import Rounded
from ..core.views import Reply
from ..lab.review import Review, words
from . import scenes
from .casting import in_character, with_characters
from .views import Branch, Export, Guesses, Memory, Remark, ReviewCommand, ReviewFrame, ReviewView

_REPORT_SECONDS = 0.3


class Reviewing(Activity):
    """`play_on` is given each game that is started from a moment of the review."""

    commands = get_args(ReviewCommand)

    def __init__(
        self, review: Review, view: ReviewView, play_on: Callable[[BaseGame[Any]], None]
    ) -> None:
        super().__init__()
        self.review, self._view, self._play_on = review, view, play_on

    def view(self, viewer: Viewer) -> ReviewView:
        return self._view

    def stand_in(self) -> dict[str, str]:
        text = repr(self.review)
        return {"text/plain": text, "text/html": tag("pre", text, style="white-space:pre-wrap")}

    def _on_branch(self, viewer: Viewer, command: Branch) -> None:
        self._play_on(self.review.play_from(command["at"]))

    def _on_export(self, viewer: Viewer, command: Export) -> Reply:
        return {"file": slowly(_exported, self.review, key=self.review)}


def reviewed(game: BaseGame[Any], characters: bool, report: Report) -> tuple[Review, ReviewView]:
    """All that is slow in opening a review."""
    due = 0.0

    def progress(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _REPORT_SECONDS
            report(f"Reviewing the game: {Rounded(share):.0%}")

    progress(0)
    review = Review(game, progress)
    return review, review_view(review, characters=characters)


def _exported(review: Review, report: Report) -> str:
    return page(review)


def review_view(review: Review, *, characters: bool = True) -> ReviewView:
    record = with_characters(review.game.record) if characters else review.game.record
    line, values = review.line, review.values
    coach, names, first = record.box.coach, record.names, line[0].index
    turning = {i: words.turning_point(record, line, values.wins, i) for i, _ in review.turning}
    texts = ["The game began.", *(coach.sentence(record, moment) for moment in line[1:])]
    decisions = {decision.event + 1 - first: decision for decision in review.decisions}
    verdicts = {i: words.verdict(record, decision) for i, decision in decisions.items()}
    notes = {**turning, **verdicts}
    frames = [
        ReviewFrame(
            **frame,
            win=values.wins[i].round(9).tolist(),
            error=round(float(values.errors[i]), 9),
            note=notes.get(i, ""),
        )
        for i, frame in enumerate(scenes.frames(record, zip(line, texts, strict=True)))
    ]
    if record.ending:
        frames[-1]["beat"], frames[-1]["note"] = "end", record.status
    remarked = [i for i, made in decisions.items() if review.exact or made.mistake or made.fact]
    guesses = review.guesses
    return ReviewView(
        **scenes.scene(record),
        kind="review",
        frames=frames,
        method=in_character(record.box, review.method) if characters else review.method,
        ledger=[list(row) for row in review.ledger],
        noise=None if review.exact else values.noise.tolist(),
        turning=[Remark(frame=i, text=text) for i, text in turning.items()],
        decisions=[Remark(frame=i, text=f"{texts[i]} {verdicts[i]}") for i in remarked],
        summary=[
            words.summary(review.decisions, seat, name, exact=review.exact)
            for seat, name in enumerate(names)
        ],
        memory=[
            Memory(text=recall.sentence(name), heads=list(coach.recall_heads), rows=recall.bands)
            for name, recall in zip(names, review.memory, strict=False)
        ],
        guesses=Guesses(text=guesses.sentence(), points=guesses.points()) if guesses else None,
        back=False,
    )


def page(review: Review) -> str:
    record = with_characters(review.game.record)
    title = html.escape(f"{record.box.title}: {listing(record.names)}")
    view = json.dumps(review_view(review)).replace("<", "\\u003c")
    code = b64encode(art.bundle().encode()).decode()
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

"""A review as the front end is told it, with whatever has been found so far."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence

from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.text.words import sentences, tr
from ...lab.review import Review, words
from ...lab.review.ledger import Ledger, answer, yardstick
from ...lab.review.stages import Findings
from ...lab.review.turning import TurningPoint
from ...lab.review.values import Values
from .. import scenes
from ..character_names import as_told
from ..views import Guesses, Memory, Remark, ReviewFrame, ReviewView

_NOTHING_YET = tr("Working out the chances. The first time takes longest…")
_REFINING = tr("Refining the chances, and looking for the turning points…")


class ReviewViewBuilder:
    """Makes a review's view. What no refinement changes is made only once."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._record = record = as_told(review.game.record)
        line = review.line
        texts = [
            tr("The game began."),
            *(record.definition.review_hooks.sentence(record, m) for m in line[1:]),
        ]
        self._frames = scenes.frames(record, zip(line, texts, strict=True))
        if record.ending:
            self._frames[-1]["beat"] = "end"

    def view(self, findings: Findings) -> ReviewView:
        review, record, values = self._review, self._record, findings.values
        line, names, guesses = review.line, record.names, review.guesses
        decisions = values.decisions if values else []
        goal = values.goal if values else "win"
        made = {decision.event + 1 - line[0].index: decision for decision in decisions}
        verdicts = {
            i: words.verdict(record, line[i - 1], decision, goal) for i, decision in made.items()
        }
        notes, turning, marked = dict(verdicts), [], {}
        for point in findings.turning:
            assert values is not None
            told = words.turning_point(record, line, point, values)
            i = point.start + told.shown
            turning.append(Remark(frame=i, text=told.words))
            notes[i], marked[i] = told.words, told.marked
        if record.ending:
            notes[len(line) - 1] = record.status
        resumes = _resumes(record, line, findings.turning)
        frames = [
            ReviewFrame(
                **frame,
                win=values.wins[i].round(9).tolist() if values else [],
                error=round(float(values.errors[i]), 9) if values else 0,
                note=notes.get(i, ""),
                marked=list(marked.get(i, ())),
                resume=line[resumes[i]].index,
            )
            for i, frame in enumerate(self._frames)
        ]
        remarked = [i for i, each in made.items() if findings.exact or each.mistake or each.fact]
        method = values.method if values else ""
        judged = values is not None and findings.whole
        summary = [
            words.summary(decisions, seat, name, exact=findings.exact)
            for seat, name in enumerate(names if judged else ())
        ]
        no_turning = words.no_turning_point(record.definition.unit, goal, exact=findings.exact)
        if values and values.note:
            summary.append(values.note)
            no_turning = sentences(no_turning, values.note)
        return ReviewView(
            **scenes.scene(record),
            kind="review",
            frames=frames,
            answer=answer(record, line, values) if values and findings.final else "",
            points=_range_of(values) if values and goal == "score" else None,
            yardstick=yardstick(record),
            method=method,
            refining="" if findings.final else _REFINING if values else _NOTHING_YET,
            ledger=list(map(list, Ledger.of(line, values.wins))) if values and judged else [],
            noise=values.noise.tolist() if values and not findings.exact else None,
            turning=turning,
            no_turning=no_turning,
            decisions=[
                Remark(
                    frame=i,
                    text=sentences(
                        words.choice(record, line[i - 1], line[i], made[i]), verdicts[i]
                    ),
                )
                for i in remarked
            ],
            summary=summary,
            memory=self._memory() if judged else [],
            guesses=Guesses(text=guesses.sentence(), points=guesses.points()) if guesses else None,
            ways_out=[],
        )

    def _memory(self) -> list[Memory]:
        heads = list(self._record.definition.review_hooks.recall_heads)
        return [
            Memory(text=recall.sentence(name), heads=heads, rows=recall.bands)
            for name, recall in zip(self._record.names, self._review.memory, strict=False)
        ]


def _range_of(values: Values) -> tuple[float, float]:
    low = math.floor(min(values.wins.min(), 0))
    return low, max(math.ceil(values.wins.max()), low + 1)


def _resumes(
    record: Record, line: Sequence[LogEntry[Position]], turning: Sequence[TurningPoint]
) -> list[int]:
    """For each place, the one that "Play on from here" starts at.

    That is before any turning point that it is part of, and leaves a person something to do.
    """
    referee, people = record.referee, record.people

    def waits(state: Position) -> bool:
        seat = referee.to_act(state)
        return not people or (referee.waits(state, people) if seat is None else seat in people)

    stops = [
        start for start, _ in record.definition.review_hooks.spans(line) if waits(line[start].state)
    ]

    def stop_before(place: int) -> int:
        earlier = stops[: bisect_right(stops, place)]
        return earlier[-1] if earlier else place

    last = (stops[-1] if stops else 0) if record.ending else len(line) - 1
    resumes = [min(place, last) for place in range(len(line))]
    for point in turning:
        resumes[point.start + 1 : point.end + 1] = [stop_before(point.start)] * (
            point.end - point.start
        )
    return resumes

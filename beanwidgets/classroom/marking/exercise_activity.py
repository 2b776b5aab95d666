"""A question with a box for its answer."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol

from ...core.activity import Activity, Viewer
from ...core.display import art
from ...core.display.html import join, tag
from ...core.text.words import converted
from ..views import Check, ExerciseView


class Answerable(Protocol):
    """What the screen needs of an `Exercise`."""

    question: str
    picture: str | None
    described: str
    problem: str

    @property
    def attempts(self) -> Sequence[tuple[str, bool | None, str]]: ...

    @property
    def recorders(self) -> Collection[object]: ...

    @property
    def right(self) -> bool: ...

    def check(self, answer: object) -> object: ...


class ExerciseActivity(Activity):
    """An exercise on screen. Its answer stays in Python, and only the marking is sent."""

    commands = (Check,)

    def __init__(self, exercise: Answerable) -> None:
        super().__init__()
        self.exercise = exercise

    def view(self, viewer: Viewer) -> ExerciseView:
        exercise = self.exercise
        typed, right, reply = exercise.attempts[-1] if exercise.attempts else ("", None, "")
        return ExerciseView(
            kind="exercise",
            question=exercise.question,
            picture=None if exercise.picture is None else converted(art.address, exercise.picture),
            described=exercise.described,
            answer=typed,
            right=right,
            reply=reply,
            earned=exercise.right,
            saved=bool(exercise.recorders) and not exercise.problem,
            problem=exercise.problem,
        )

    def stand_in(self) -> dict[str, str]:
        exercise = self.exercise
        picture = art.image(exercise.picture, exercise.described) if exercise.picture else ""
        page = join(tag("p", tag("b", exercise.question)), picture)
        return {"text/plain": exercise.question, "text/html": page._repr_html_()}

    def _on_check(self, viewer: Viewer, command: Check) -> None:
        attempts, text = self.exercise.attempts, command["text"]
        if not attempts or attempts[-1][0].strip() != text.strip():
            self.exercise.check(text)  # The same answer twice running is one attempt.

"""A question with a box for its answer."""

from __future__ import annotations

from ..classroom.exercises import Exercise, Marking
from ..core import art
from ..core.display import join, tag
from .base import BeanWidget, Message


class ExerciseWidget(BeanWidget):
    """The answer stays in Python: the browser gets only the question and the marking."""

    def __init__(self, exercise: Exercise) -> None:
        super().__init__()
        self.kept, self._exercise = False, exercise
        self.refresh()

    def refresh(self) -> None:
        exercise = self._exercise
        last = exercise.attempts[-1] if exercise.attempts else Marking("", None, "")
        view = {
            "kind": "exercise",
            "question": exercise.question,
            "picture": exercise.picture and art.address(exercise.picture),
            "described": exercise.described,
            "answer": last.typed,
            "right": last.right,
            "reply": last.reply,
            "earned": exercise.right,
            "saved": bool(exercise.recorders) and not exercise.problem,
            "problem": exercise.problem,
        }
        self.set_trait("view", view)

    def _on_check(self, message: Message) -> None:
        exercise, text = self._exercise, str(message.get("text", ""))
        if not exercise.attempts or exercise.attempts[-1].typed.strip() != text.strip():
            exercise.check(text)  # The same answer twice running is one attempt.

    def _stand_in(self) -> dict[str, str]:
        exercise = self._exercise
        picture = art.image(exercise.picture, exercise.described) if exercise.picture else ""
        page = join(tag("p", tag("b", exercise.question)), picture)
        return {"text/plain": exercise.question, "text/html": page._repr_html_()}

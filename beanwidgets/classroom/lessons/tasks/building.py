"""A question that is answered by building a chance model."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ....core.arguments import whole
from ....core.errors import BeanError, message_of, show
from ....core.probability.types import Number
from ....core.text.rounding import decimal
from ....core.text.words import sentences, tr
from ...sampler.model import Model
from ...sampler.solution import solve
from ..drawings.devices import model_picture
from ..experiments.experiment import exactly
from ..nodes import node
from ..reading import models
from ..reading.blocks import Line
from ..reading.spaces import MOST_OF_A_KIND, kinds_in
from ..students.progress import Work
from ..views import Node, QuestionView
from .question import RIGHT, SHARED, Question, Verdict, not_yet
from .task import TaskContext, lines_to_write_on

_OTHER_MEASURE = tr("Look again at what is measured.")
_OTHER_DRAWS = tr("Look again at the number of draws, and at whether each is put back.")


class BuildQuestion(Question):
    """The block gives one right model. Any other that behaves as it does is right too.

    Its answer is a model in JSON.
    """

    form = "model"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow(*models.SETTINGS, "start", "event", "mean", "mistake", *SHARED)
        #: A later step may give these other values.
        self._names = dict(values.names)
        self._example = models.read_model(block, values)
        self._may_change = models.read_changeable(block, ["weights"])
        self._event, self._by_mean = block.maybe("event"), block.flag("mean")
        self._goal = self._behaviour(self._example)
        if self._event and self._goal in (0, 1):
            raise self._event.fault("This event is impossible or certain. Check its spelling.")
        self.answer, self._start = self._example.text(), self._first_model(block.maybe("start"))
        for line in block.every("mistake"):
            formula, hint = line.halves('mistake: {"red": 1, "blue": 2} | That is for one draw.')
            model = self._with_weights(formula)
            if self._behaviour(model) != self._goal:
                self._add_mistake(model.text(), hint)
        if self.judge(self._start.text()).right:
            raise block.line.fault(
                "For some students the model is right before they touch it. Give other weights "
                "to begin with, in a line that starts “start:”."
            )

    def _with_weights(self, line: Line) -> Model:
        with line.blamed():
            given = kinds_in(self._values.of(line), "A device")
            if given.keys() - dict(self._example.parts).keys():
                raise BeanError("This has a kind that the block's own model lacks.")
            parts = [
                (kind, whole(given.get(kind, 0), "A weight", 0, MOST_OF_A_KIND))
                for kind, _ in self._example.parts
            ]
        return replace(self._example, parts=tuple(parts))

    def _first_model(self, start: Line | None) -> Model:
        model = self._example
        if start:
            model = self._with_weights(start)
        elif "weights" in self._may_change:
            weight = 0 if model.device == "bag" else 1
            model = replace(model, parts=tuple((kind, weight) for kind, _ in model.parts))
        if "draws" in self._may_change:
            model = replace(model, draws=1, replace=True)
        return (
            replace(model, measure="result", target=0) if "measure" in self._may_change else model
        )

    def _behaviour(self, model: Model) -> object:
        """What must be the same as in the example: a chance, a mean, or every chance."""
        exact = solve(model).exact
        if self._by_mean:
            return exact.mean()
        if self._event is None:
            return exact
        chance: Number = Fraction(0)
        for value, own in exact.items():
            happens = self._values.of(self._event, **self._names | {"result": value})
            if not isinstance(happens, bool):
                raise self._event.fault(
                    f"An event is true or false, such as result >= 3, not {show(happens)}."
                )
            chance += own * happens
        return chance

    def judge(self, text: str) -> Verdict:
        if not text:
            return Verdict(None, tr("Build your model first."))
        if trouble := self.why_unreadable(text):
            return Verdict(None, trouble)
        model, example = self._start.edited(text, self._may_change), self._example
        if model.measure != example.measure:
            return Verdict(False, sentences(_OTHER_MEASURE, self.hint), _OTHER_MEASURE)
        behaviour = self._behaviour(model)
        if behaviour == self._goal:
            return RIGHT
        for theirs, verdict in self._known.items():
            if self._start.edited(theirs, self._may_change) == model:
                return verdict
        if (model.draws, model.replace) != (example.draws, example.replace):
            return Verdict(False, sentences(_OTHER_DRAWS, self.hint), _OTHER_DRAWS)
        if not isinstance(behaviour, Fraction | float):
            return not_yet(self.hint)
        if self._by_mean:
            found = tr("Your model's mean is {mean}.", mean=decimal(behaviour))
        else:
            found = tr("In your model, the chance is {chance}.", chance=exactly(behaviour))
        return not_yet(sentences(found, self.hint))

    def why_unreadable(self, text: str) -> str:
        try:
            solve(self._start.edited(text, self._may_change))
        except BeanError as error:
            return message_of(error)
        return ""

    def answer_text(self) -> str:
        return tr("this model, or any that does the same")

    def figure(self, *, solved: bool) -> list[Node]:
        if solved:
            return self.filled_in(self.answer)
        return [Node(tag="model", look="", inside=[], editor=self._start.editor(self._may_change))]

    def view(self, work: Work) -> QuestionView:
        view = super().view(work)
        if work.right and view["typed"]:  # Their own model may not be the example.
            view["figure"] = self.filled_in(view["typed"])
        return view

    def filled_in(self, text: str) -> list[Node]:
        try:
            return [model_picture(self._start.edited(text, self._may_change))]
        except BeanError:
            return []

    def on_paper(self) -> list[Node]:
        how = tr("Draw your model, and say how much of each kind it has.")
        if {"draws", "measure"} & set(self._may_change):
            how = sentences(how, tr("Say how many draws make one sample, and what you measure."))
        return [node("p", node("i", how)), lines_to_write_on(4)]

"""A chance model: a device, the draws from it, and what is measured of them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import cast, get_args

from ...core.arguments import flag, one_of, weight_of, whole, whole_weights
from ...core.commands import fits
from ...core.errors import BeanError, show, unknown
from ...core.probability.algebra import exact_value
from ...core.probability.outcomes import in_sorted_order, is_number
from ...core.probability.types import Outcome
from ...core.text.words import numeric, sentences, tr, tr_plural
from ..lessons.experiments.bins import name_of_value
from ..lessons.reading.spaces import MOST_KINDS, MOST_OF_A_KIND, Trial, kinds_in
from ..lessons.views import Changeable, Device, Measure, ModelData, ModelEditor

MAX_DRAWS, _LONGEST_LABEL = 500, 120
_MOST_SHOWN = 30
_NUMBER = re.compile(r"-?\d{1,9}(?:(?:\.\d{1,4})|(?:,\d{1,2})|(/[1-9]\d{0,3}))?", re.ASCII)


@dataclass(frozen=True)
class Model:
    """It may be one that cannot be run, as it is while it is being built."""

    device: Device
    #: Each kind with its weight, which in a bag is how many there are.
    parts: tuple[tuple[Outcome, int], ...]
    draws: int = 1
    replace: bool = True
    measure: Measure = "result"
    #: The place of the kind that is counted, or waited for.
    target: int = 0

    @cached_property
    def weights(self) -> dict[Outcome, int]:
        """Parts with one label are one kind."""
        weights: dict[Outcome, int] = {}
        for kind, weight in self.parts:
            if weight:
                weights[kind] = weights.get(kind, 0) + weight
        return weights

    @property
    def size(self) -> int:
        return sum(self.weights.values())

    @property
    def wanted(self) -> Outcome:
        return self.parts[self.target][0]

    @property
    def is_of_numbers(self) -> bool:
        return all(map(is_number, self.weights))

    def _drawn(self, chance: Random, many: int) -> list[Outcome]:
        if not self.replace:
            return chance.sample(list(self.weights), many, counts=list(self.weights.values()))
        return chance.choices(list(self.weights), cum_weights=self._running_shares, k=many)

    @cached_property
    def _running_shares(self) -> list[float]:
        return [total / self.size for total in accumulate(self.weights.values())]

    def _waited(self, chance: Random) -> list[Outcome]:
        drawn: list[Outcome] = [] if self.replace else self._drawn(chance, self.size)
        start = 0
        while self.wanted not in drawn[start:]:
            start = len(drawn)
            drawn += self._drawn(chance, 8)
        return drawn[: drawn.index(self.wanted) + 1]

    def trial(self, chance: Random) -> Trial:
        """It is really drawn, and never looked up in the exact distribution."""
        drawn = self._waited(chance) if self.measure == "wait" else self._drawn(chance, self.draws)
        return Trial(self._measured(drawn), tuple(map(str, drawn[-_MOST_SHOWN:])))

    def _measured(self, drawn: list[Outcome]) -> Outcome:
        if self.measure == "result":
            return drawn[0] if self.draws == 1 else tuple(in_sorted_order(drawn))
        if self.measure == "count":
            return drawn.count(self.wanted)
        if self.measure == "wait":
            return len(drawn)
        if self.measure == "same":
            return len(set(drawn)) == 1
        total = sum(map(self._exact_values.__getitem__, drawn))
        value = Fraction(total, self.draws) if self.measure == "mean" else total
        return float(value) if self._has_decimals else value

    @cached_property
    def _exact_values(self) -> dict[Outcome, int | Fraction]:
        return {kind: exact_value(kind) for kind in self.weights}

    @cached_property
    def _has_decimals(self) -> bool:
        return any(isinstance(kind, float) for kind in self.weights)

    def measured_name(self) -> str:
        kind = name_of_value(self.wanted)
        return {
            "result": tr("What came up"),
            "count": tr("How many are “{kind}”", kind=kind),
            "total": tr("Total"),
            "mean": tr("Mean"),
            "wait": tr("Draws until “{kind}”", kind=kind),
            "same": tr("Are they all the same?"),
        }[self.measure]

    def procedure(self) -> str:
        """What is done with the device, in sentences."""
        draws = tr_plural("A sample is {n} draw.", "A sample is {n} draws.", self.draws)
        back = tr("Each one is put back.") if self.replace else tr("Nothing is put back.")
        is_a_wait = self.measure == "wait"
        return sentences(
            "" if is_a_wait else draws,
            back if self.device == "bag" and (self.draws > 1 or is_a_wait) else "",
            tr("Measured: {what}", what=self.measured_name()),
        )

    # On screen

    def data(self) -> ModelData:
        """Weights that are too long to edit are shown rounded."""
        scale = min(Fraction(1), Fraction(MOST_OF_A_KIND, max(self.weights.values(), default=1)))
        return ModelData(
            device=self.device,
            parts=[(f"{kind}", w and max(1, round(w * scale))) for kind, w in self.parts],
            draws=self.draws,
            replace=self.replace,
            measure=self.measure,
            target=self.target,
        )

    def text(self) -> str:
        return json.dumps(self.data(), ensure_ascii=False, separators=(",", ":"))

    def editor(self, may_change: Collection[Changeable], *, hidden: bool = False) -> ModelEditor:
        shown = replace(self, parts=tuple((kind, 1) for kind, _ in self.parts)) if hidden else self
        return ModelEditor(
            start=shown.data(),
            names={f"{kind}": name_of_value(kind) for kind, _ in self.parts},
            may_change=list(may_change),
            hidden=hidden,
        )

    def edited(self, text: str, may_change: Collection[Changeable]) -> Model:
        """With those of a screen's changes that are allowed. Empty text changes nothing."""
        if not text:
            return self
        data, changed = _read(text), self
        if "kinds" in may_change and list(map(tuple, data["parts"])) != self.data()["parts"]:
            known = {f"{kind}": kind for kind, _ in self.parts}
            parts = tuple((known.get(name, kind_from(name)), w) for name, w in data["parts"])
            changed = replace(changed, parts=parts, target=min(self.target, len(parts) - 1))
        elif "weights" in may_change and "kinds" not in may_change:
            pairs = zip(self.parts, data["parts"], strict=False)
            parts = tuple((kind, weight) for (kind, _), (_, weight) in pairs)
            changed = replace(changed, parts=parts + self.parts[len(parts) :])
        if "device" in may_change:
            changed = replace(changed, device=data["device"])
        if "draws" in may_change:
            changed = replace(changed, draws=data["draws"], replace=data["replace"])
        if "measure" in may_change:
            target = min(data["target"], len(changed.parts) - 1)
            changed = replace(changed, measure=data["measure"], target=target)
        return changed if changed.device == "bag" else replace(changed, replace=True)


def model_of(
    kinds: object,
    device: Device | None,
    draws: object,
    *,
    replace: object,
    measure: object,
    of: Outcome,
) -> Model:
    """From what a user or a lesson gives. With no `device`, it is the one that suits the kinds."""
    given, put_back = kinds_in(kinds, "A device"), flag(replace, "replace")
    weights = [weight_of(weight, f"The weight of {show(kind)}") for kind, weight in given.items()]
    are_counts = all(weight.denominator == 1 for weight in weights)
    if not put_back and not (are_counts and sum(weights) <= MOST_KINDS * MOST_OF_A_KIND):
        raise BeanError('To draw without replacement, give counts, such as {"red": 4, "blue": 2}.')
    counts = [int(weight) for weight in weights] if are_counts else whole_weights(weights)
    n, are_numbers = whole(draws, "draws", 1, MAX_DRAWS), all(map(is_number, given))
    if of is not None and of not in list(given):
        raise BeanError(unknown("kind called", of, map(str, given)))
    if measure is None:
        several = "total" if are_numbers and of is None else "count"
        measure = "result" if n == 1 and of is None else several
    if device is None:
        is_a_die = list(given) == list(range(1, len(given) + 1)) and len(given) > 2
        is_a_bag = are_counts and not are_numbers and max(counts) <= MOST_OF_A_KIND
        device = "bag" if is_a_bag or not put_back else "die" if is_a_die else "spinner"
    elif device != "bag" and not put_back:
        raise BeanError(f"A {device} keeps all of its kinds. To leave each draw out, use a bag.")
    return Model(
        device,
        tuple(zip(given, counts, strict=True)),
        n,
        put_back,
        cast(Measure, one_of(measure, "measure", get_args(Measure))),
        0 if of is None else list(given).index(of),
    )


def kind_from(label: str) -> Outcome:
    """What is typed as a number is one."""
    text = " ".join(label.replace("−", "-").split()) or "?"
    if not (found := _NUMBER.fullmatch(text)):
        return text
    number = Fraction(text.replace(",", "."))
    return int(number) if number.denominator == 1 else number if found[1] else float(number)


def _read(text: str) -> ModelData:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not (
        fits(data, ModelData)
        and 1 <= len(data["parts"]) <= MOST_KINDS
        and all(0 <= weight <= MOST_OF_A_KIND for _, weight in data["parts"])
        and all(len(name) <= _LONGEST_LABEL and name.isprintable() for name, _ in data["parts"])
        and 1 <= data["draws"] <= MAX_DRAWS
        and data["target"] >= 0
    ):
        raise BeanError(
            tr(
                "That is not a model. Build one on screen, with up to {draws} draws, and up to "
                "{most} of each kind.",
                draws=MAX_DRAWS,
                most=numeric(MOST_OF_A_KIND, ","),
            )
        )
    return cast(ModelData, data)

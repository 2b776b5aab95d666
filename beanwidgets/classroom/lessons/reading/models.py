"""The settings of a block that give a chance model."""

from __future__ import annotations

from typing import cast, get_args

from ....core.arguments import one_of
from ...sampler.model import Model, model_of
from ..views import Changeable, Device
from .blocks import Block
from .formulas import Values

SETTINGS = (*get_args(Device), "draws", "replace", "measure", "of", "change")


def read_model(block: Block, values: Values) -> Model:
    devices = [device for device in get_args(Device) if block.every(device)]
    if len(devices) != 1:
        raise block.line.fault(
            'Give one of “spinner:”, “bag:”, “die:” or “coin:”, as in: bag: {"red": 4, "blue": 2}'
        )
    line, draws, measure, of = (block.maybe(k) for k in (devices[0], "draws", "measure", "of"))
    assert line is not None
    with line.blamed():
        return model_of(
            values.of(line),
            devices[0],
            values.of(draws) if draws else 1,
            replace=block.flag("replace", True),
            measure=measure and measure.text,
            of=of and values.of(of),
        )


def read_changeable(block: Block, otherwise: list[Changeable]) -> list[Changeable]:
    line = block.maybe("change")
    if line is None:
        return otherwise
    with line.blamed():
        words = line.text.replace(" and ", ",").split(",")
        parts = [one_of(word, "part", [*get_args(Changeable), "nothing"]) for word in words]
    parts += ["weights"] * ("kinds" in parts and "weights" not in parts)
    return [cast(Changeable, part) for part in parts if part != "nothing"]

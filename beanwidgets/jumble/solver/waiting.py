"""Waiting for a named event on a solved table, whose matrices are quick at any size."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...core.forecast import Work
from ...core.walks import Round
from ..state import State
from . import onward
from .model import Model
from .positions import Ints
from .walking import ENDS, HAPPENS, hits


def every_round(model: Model, state: State, event: str, seat: int) -> Work[Iterator[Round]]:
    rolls, space = model.rolls, model.space

    def leads_to(codes: Ints) -> Ints:
        held = codes[:, None]
        classes = space.classify(held | rolls.draws)
        happens = hits(space.coding, event, seat, held, rolls.draws, rolls.wilds)
        return np.where(happens, HAPPENS, np.where(classes < 0, ENDS, classes))

    without_it, ways_out = yield from rolls.matrices(leads_to, 1 - ENDS)

    def following() -> Iterator[Round]:
        rounds = pairwise(onward.rounds(model, state, without_it))
        for number, (before, after) in enumerate(rounds):
            if state.wilds and not number:
                yield Round(0.0, float(before.won_by_grabs.sum()), float(before.here.sum()))
            out = before.here @ ways_out
            never = out[-ENDS] + after.won_by_grabs.sum()
            yield Round(float(out[-HAPPENS]), float(never), float(after.here.sum()))

    return following()

"""Waiting for a named event on a solved table, whose matrices are quick at any size."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...core.probability.forecast import Work
from ...core.probability.walks import Round
from ...lab.matrices import from_entries
from ...lab.matrices.rows import row_of_each_entry
from ..probability.chances import grabs_count
from ..rules.rules import State
from . import onward
from .model import Model, WildHand
from .positions import Ints
from .rolling import rounds_of
from .walking import ENDS, HAPPENS, hits


def every_round(model: Model, state: State, event: str, seat: int) -> Work[Iterator[Round]]:
    rolls, space = model.rolls, model.space

    def leads_to(codes: Ints) -> Ints:
        held = codes[:, None]
        classes = space.classify(held | rolls.draws)
        happens = hits(space.coding, event, seat, held, rolls.draws, rolls.wilds)
        return np.where(happens, HAPPENS, np.where(classes < 0, ENDS, classes))

    without_it, ways_out = yield from rolls.matrices(leads_to, 1 - ENDS)
    by_a_grab, grabs = grabs_count(rolls.rules, event), dict(model.grabs)
    if by_a_grab and event == "draw":
        for caller, mask in rounds_of(rolls.rules, seat):
            yield
            grabs[caller, mask] = _stopping_at_a_kept_card(model, grabs[caller, mask], seat)

    def by_grabs(played: onward.Round) -> tuple[float, float]:
        """The chance that a round's Wild Hands brought the event about, or else ended the game."""
        by_seat = played.won_by_grabs.sum(axis=(1, 2))
        if not by_a_grab:
            return 0.0, float(by_seat.sum())
        return float(by_seat[seat]), float(np.delete(by_seat, seat).sum())

    def following() -> Iterator[Round]:
        rounds = pairwise(onward.rounds(model, state, without_it, grabs))
        for number, (before, after) in enumerate(rounds):
            if state.wilds and not number:
                yield Round(*by_grabs(before), float(before.here.sum()))
            out, (happens, never) = (before.here @ ways_out).tolist(), by_grabs(after)
            yield Round(out[-HAPPENS] + happens, out[-ENDS] + never, float(after.here.sum()))

    return following()


def _stopping_at_a_kept_card(model: Model, grab: WildHand, seat: int) -> WildHand:
    """The same Wild Hand, with every card that it keeps counted as a win."""
    sizes = model.space.coding.sizes(model.space.codes)[:, seat]
    steps, rows = grab.onward, row_of_each_entry(grab.onward.indptr)
    keeps = sizes[steps.indices] > sizes[rows]
    wins = grab.wins + np.bincount(rows[keeps], steps.data[keeps], model.size)
    others = from_entries(steps.data[~keeps], rows[~keeps], steps.indices[~keeps], steps.shape)
    # Whose card it was does not matter here, so all go in one seat's column.
    wins_from = np.outer(wins, np.identity(model.players)[seat])
    return WildHand(others, wins, wins_from)

"""How well each Moon Beans player remembered."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ...core.game.log import LogEntry
from ...core.text.words import capitalized, tr
from ..bots.built_in import Forgetful
from ..bots.from_memory import known_pairs
from ..probability.chances import known_slots
from ..rules.cards import card_name
from ..rules.events import Flip
from ..rules.rules import State
from ..rules.tokens import is_pair, pair_of
from .narration import pair_name

_BANDS = ((1, 2), (3, 4), (5, 8), (9, 16), (17, 32), (33, math.inf))
_SPANS = (*range(17), 20, 24, 32, 48, 64, 100)
#: When fitting, the share of flips put down to a slip rather than to forgetting.
_SLIPS = 0.05


class Memory(NamedTuple):
    #: For each flip made while a pair was known: how many flips ago, and whether it was taken.
    chances: tuple[tuple[int, bool], ...]
    #: The Forgetful(k) that makes the player's flips most likely. None without any such flip.
    k: int | None

    @property
    def bands(self) -> list[tuple[str, int, int]]:
        """Rows of flips ago, pairs known, and pairs taken."""
        rows = []
        for low, high in _BANDS:
            taken = [took for age, took in self.chances if low <= age <= high]
            if taken:
                label = (
                    tr("{low} or more", low=low)
                    if high == math.inf
                    else tr("{low} to {high}", low=low, high=high)
                )
                rows.append((label, len(taken), sum(taken)))
        return rows

    def sentence(self, player: str) -> str:
        if self.k is None:
            return tr(
                "{player} never had a known pair to take, so memory was not tested.", player=player
            )
        taken = sum(took for _, took in self.chances)
        if taken == len(self.chances):
            return tr(
                "{player} went for a known pair on {taken} of {taken} flips that had one: "
                "most like Forgetful({k}), or any longer memory.",
                player=player,
                taken=taken,
                k=self.k,
            )
        return tr(
            "{player} went for a known pair on {taken} of {count} flips that had one: most "
            "like Forgetful({k}).",
            player=player,
            taken=taken,
            count=len(self.chances),
            k=self.k,
        )


def _known_pairs(state: State) -> list[tuple[int, int, int]]:
    """Each known pair as (the memory it needs, slot, slot)."""
    now = state.flips - len(state.up)
    return sorted(
        (now - min(a.flip, b.flip) + 1, a.slot, b.slot)
        for a, b in combinations(state.sightings, 2)
        if is_pair(a.kind, b.kind) and (not state.up or state.up[0] in (a.slot, b.slot))
    )


def measure(line: Sequence[LogEntry[State]], seat: int) -> Memory:
    flips = [
        (before.state, after.event.slot)
        for before, after in pairwise(line)
        if isinstance(after.event, Flip) and after.event.seat == seat
    ]
    chances = tuple(
        (pairs[0][0], slot in known_pairs(state, state.seen))
        for state, slot in flips
        if (pairs := _known_pairs(state))
    )

    def fit(k: int) -> float:
        total = 0.0
        for state, slot in flips[-400:]:
            moves = Forgetful(k)(state)
            on_purpose = (1 - _SLIPS) / len(moves) if slot in moves else 0
            total += math.log(on_purpose + _SLIPS / len(state.slots))
        return round(total, 9)

    return Memory(chances, max(_SPANS, key=fit) if chances else None)


def passed_over(state: State, slot: int) -> str:
    """What was certainly there to take, if this flip let it go."""
    pairs = _known_pairs(state)
    if any(slot in pair[1:] for pair in pairs):
        return ""
    if pairs:
        a, b = sorted(pairs[0][1:])
        pair = capitalized(pair_name(pair_of(state.seen[a], state.seen[b])))
        return tr(
            "{pair} had been seen in slots {a} and {b}, and was passed over.", pair=pair, a=a, b=b
        )
    ready = [(r, known_slots(state, r)) for r in state.recipes if known_slots(state, r)]
    if not ready or any(slot in two for _, known in ready for two in known):
        return ""
    recipe, ((a, b), *_) = max(ready, key=lambda row: row[0].points)
    return tr(
        "{recipe} had been seen in slots {a} and {b}, and was passed over.",
        recipe=card_name(recipe),
        a=a,
        b=b,
    )

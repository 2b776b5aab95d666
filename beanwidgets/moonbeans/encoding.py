"""Moon Beans as numbers. docs/lab.md lays them out."""

from __future__ import annotations

from ..core.definition import encoding
from ..core.definition.encoding import Spaces
from ..core.game.referee import Referee
from .rules.rules import State
from .rules.tokens import INDEX, KINDS, PAIR_SORTS

_EMPTY, _UNSEEN, _FIRST_KIND = 0, 1, 2
_GONE, _IN_THE_DECK, _FACE_UP = 0, 1, 2


class Encoding(encoding.Encoding[State]):
    def spaces(self, referee: Referee[State]) -> Spaces[State]:
        return Spaces([*range(sum(referee.start().rules.counts)), *PAIR_SORTS], _observe)


def _observe(state: State, seat: int) -> list[int]:
    rules, seen, numbers = state.rules, state.seen, []
    for slot in range(sum(rules.counts)):
        if slot in seen:
            numbers.append(_FIRST_KIND + INDEX[seen[slot]])
        else:
            numbers.append(_UNSEEN if slot in state.table else _EMPTY)
        numbers.append(int(slot in state.up))
    numbers += [state.pool[kind] for kind in KINDS]
    for card, recipe in enumerate(rules.recipes):
        if recipe in state.recipes:
            numbers.append(_FACE_UP)
        else:
            numbers.append(_IN_THE_DECK if card in state.deck else _GONE)
    for menu, score, pairs in zip(state.menus, state.scores, state.pairs, strict=True):
        numbers += [rules.menus.index(menu), score]
        numbers += [pairs.count(pair) for pair in PAIR_SORTS]
    return [*numbers, state.owed]

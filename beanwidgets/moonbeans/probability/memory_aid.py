"""The memory aid's numbers: for each token, the chance of a pair if it is flipped next."""

from __future__ import annotations

from collections import Counter

from ...core.game.playthrough import Playthrough
from ...core.game.rules import may_differ
from ...core.probability.chance import Chance
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr
from ...core.views import chance_row
from ..bots.built_in import Perfect
from ..presentation.narration import a_token
from ..presentation.views import MemoryAid
from ..rules.rules import State
from .questions import turn_of

_SURE_RECIPE = tr(
    "It is sure to make a recipe, with a bean that has been seen, so it makes no pair."
)


def memory_aid(record: Playthrough[State]) -> MemoryAid:
    state = record.state
    seen, slots = state.seen, record.legal_moves
    # Tokens of one kind share their working, unless a user's rules care where they lie.
    each_alone = may_differ(record.state.rules, "legal_moves")
    places: dict[object, int] = {}
    chances: list[Chance] = []
    rows, row_of, recipe_rows = [], {}, set()
    for slot in slots:
        key = slot if each_alone else seen.get(slot)
        if key not in places:
            places[key] = len(chances)
            turn = turn_of(record, [slot], Perfect())
            pair = turn.of_event("pair")
            row = chance_row(_short(pair), pair)
            row["question"] = _question(state, seen.get(slot))
            if slot in seen and turn.of_event("recipe") == 1:
                row["note"] = _SURE_RECIPE
                recipe_rows.add(places[key])
            chances.append(pair)
            rows.append(row)
        row_of[slot] = places[key]
    unseen = Counter(chances[row_of[slot]] for slot in slots if slot not in seen)
    usual = max(unseen, key=lambda chance: unseen[chance], default=None)
    return MemoryAid(
        recipes=[slot for slot in slots if row_of[slot] in recipe_rows],
        rows=rows,
        row_of={str(slot): place for slot, place in row_of.items()},
        usual="" if usual is None else _short(usual),
        marked=[slot for slot in slots if chances[row_of[slot]] != (0 if slot in seen else usual)],
    )


def _short(chance: Chance) -> str:
    return numeric(Rounded(chance), ".0%") if 0.01 < chance < 0.99 else chance.percent


def _question(state: State, kind: str | None) -> str:
    known = (
        tr("Nobody has seen this token.")
        if kind is None
        else tr("This token is {kind}.", kind=a_token(kind))
    )
    if state.up:
        return tr(
            "{known} What is the chance that it makes a pair with the one that is face up?",
            known=known,
        )
    return tr(
        "{known} Flip it first. Then flip its partner if you have seen one, or else a bean "
        "that you know makes a recipe with it, or else an unseen token. What is the chance "
        "of a pair?",
        known=known,
    )

"""`game.recipe_matches()`: how near each face-up recipe is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core.display import art
from ...core.display.html import join
from ...core.display.shown import Table
from ...core.errors import first_few
from ...core.probability.chance import Chance
from ...core.probability.chance_table import with_working
from ...core.text.words import tr
from ..rules.cards import Recipe, card_name
from .chances import Turn, known_slots

_MOST_KNOWN_SHOWN = 3


class RecipeMatch(NamedTuple):
    recipe: Recipe
    #: That this turn's remaining flips, made at random, complete it.
    chance: Chance
    #: The pairs of seen slots that would complete it.
    known: tuple[tuple[int, int], ...]

    def _repr_html_(self) -> str:
        return as_table([self], self.chance.question).as_html()._repr_html_()


def matches(turn: Turn) -> list[RecipeMatch]:
    return [
        RecipeMatch(recipe, turn.of_recipe(recipe), known_slots(turn.state, recipe))
        for recipe in turn.state.recipes
    ]


def as_table(found: Sequence[RecipeMatch], caption: str) -> Table:
    def where(known: Sequence[tuple[int, int]]) -> str:
        ways = [tr("{a} with {b}", a=a, b=b) for a, b in known]
        return first_few(ways, "or", _MOST_KNOWN_SHOWN + 1) or tr("none")

    rows = [
        (
            card_name(card),
            join(*map(art.labelled, card.beans)),
            card.points,
            with_working(chance),
            where(known),
        )
        for card, chance, known in found
    ]
    return Table(
        [tr("Recipe"), tr("Beans"), tr("Points"), tr("Chance"), tr("Seen in")],
        rows,
        caption if rows else tr("No recipe is face up."),
        columns=["recipe", "beans", "points", "chance", "decimal", "known"],
        records=[
            (card.name, card.beans, card.points, chance, float(chance), known)
            for card, chance, known in found
        ],
    )

"""Where each of a player's points comes from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ...core.display import art
from ...core.display.html import join, table, tag
from ...core.display.shown import Table
from ...core.text.words import joined, piece_name, sentences, tr
from .cards import Dish, Menu, Recipe, card_name
from .scoring import collection, pair_gains, servings
from .tokens import CHAMELEON, INDEX, Beans, Counts, Pair, beans_of, pictured

if TYPE_CHECKING:
    from pandas import DataFrame


class Serving(NamedTuple):
    dish: Dish
    times: int
    #: How many chameleons stand in for this dish's beans.
    chameleons: int

    @property
    def points(self) -> int:
        return self.times * self.dish.points


@dataclass(frozen=True, repr=False)
class Scorecard:
    """`total` is `menu_points` + `recipe_points`. `dishes` has a row for each dish on the menu."""

    player: str
    menu: Menu
    beans: Beans
    dishes: tuple[Serving, ...]
    recipes: tuple[Recipe, ...]
    leftovers: Beans
    #: Undo, a hint, peek, the memory aid or a mid-game review was used.
    aided: bool
    counts: Counts
    #: For each chameleon that went into a dish: the kind that it stood for, and the dish.
    chameleons: tuple[tuple[str, Dish], ...] = ()
    #: What a user's own `scores` adds to the usual total.
    house_points: int = 0
    #: Works out `next_pair` by that `scores`.
    house_gains: Callable[[], dict[str, int]] | None = field(default=None, compare=False)

    @property
    def menu_points(self) -> int:
        return sum(serving.points for serving in self.dishes)

    @property
    def recipe_points(self) -> int:
        return sum(recipe.points for recipe in self.recipes)

    @property
    def total(self) -> int:
        return self.menu_points + self.recipe_points + self.house_points

    @property
    def next_pair(self) -> dict[str, int]:
        """What one more pair of each kind would add to the menu."""
        return self.house_gains() if self.house_gains else pair_gains(self.menu, self.counts)

    @property
    def stand_ins(self) -> str:
        """What each chameleon stood for, in sentences."""
        return sentences(
            *(
                tr(
                    "A chameleon stood for {kind} in {dish}.",
                    kind=piece_name(kind),
                    dish=card_name(dish),
                )
                for kind, dish in self.chameleons
            )
        )

    def to_frame(self) -> DataFrame:
        """A row for each dish, and for each recipe that was won. `points` adds up to `total`."""
        records: list[Sequence[object]] = [
            (
                each.dish.name,
                "dish",
                dict(each.dish.beans),
                each.times,
                each.chameleons,
                each.points,
            )
            for each in self.dishes
        ]
        records += [
            (r.name, "recipe", dict.fromkeys(r.beans, 1), 1, 0, r.points) for r in self.recipes
        ]
        if self.house_points:
            records.append(("Your rules", "house", {}, 1, 0, self.house_points))
        columns = ["name", "kind", "beans", "served", "chameleons", "points"]
        return Table((), (), columns=columns, records=records).as_frame()

    def __int__(self) -> int:
        return self.total

    def __repr__(self) -> str:
        house = f" + {self.house_points} by your rules" if self.house_points else ""
        aided = ", aided" if self.aided else ""
        return (
            f"<Scorecard of {self.player}: {self.menu_points} from {self.menu.name} + "
            f"{self.recipe_points} from recipes{house} = {self.total}{aided}>"
        )

    def _repr_html_(self) -> str:
        rows: list[list[object]] = []
        for dish, times, _ in self.dishes:
            served = tr("{times} of {limit}", times=times, limit=dish.limit)
            rows.append(
                [
                    card_name(dish),
                    pictured(dish.beans),
                    served,
                    f"{times} × {dish.points} = {times * dish.points}",
                ]
            )
        rows += [
            [card_name(r), join(*map(art.labelled, r.beans)), tr("recipe"), r.points]
            for r in self.recipes
        ]
        if self.house_points:
            rows.append([tr("Your rules"), "", "", self.house_points])
        rows.append([tr("Left over"), pictured(self.leftovers) or tr("nothing"), "", 0])
        rows.append([tag("b", tr("Total")), "", "", tag("b", self.total)])
        gains = (
            art.labelled(kind, joined(" +", [piece_name(kind), n]))
            for kind, n in self.next_pair.items()
        )
        aided = (
            tr("This game was aided (undo, hint, peek, memory aid or review).")
            if self.aided
            else ""
        )
        return join(
            table(
                [tr("Dish"), tr("Beans"), tr("Served"), tr("Points")],
                rows,
                sentences(joined("", [self.player, ": ", card_name(self.menu), "."]), aided),
            ),
            tag("p", tr("Beans collected:"), " ", pictured(self.beans) or tr("none")),
            tag("p", self.stand_ins) if self.chameleons else "",
            tag("p", tr("One more pair would add:"), " ", *gains),
        )._repr_html_()


def usual_scorecard(
    name: str, menu: Menu, pairs: Sequence[Pair], recipes: tuple[Recipe, ...], *, aided: bool
) -> Scorecard:
    """The scorecard by the usual scoring."""
    counts = collection(pairs)
    left, rows, chameleons = list(counts), [], []
    for dish, times in zip(menu.dishes, servings(menu, counts), strict=True):
        short = 0
        for kind, n in dish.beans.items():
            used = min(left[INDEX[kind]], n * times)
            left[INDEX[kind]] -= used
            short += n * times - used
            chameleons += [(kind, dish)] * (n * times - used)
        left[INDEX[CHAMELEON]] -= short
        rows.append(Serving(dish, times, short))
    return Scorecard(
        name,
        menu,
        beans_of(counts),
        tuple(rows),
        recipes,
        beans_of(left),
        aided,
        counts,
        tuple(chameleons),
    )

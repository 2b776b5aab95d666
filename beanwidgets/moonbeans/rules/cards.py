"""Recipes and menus, and the files that hold them."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ...core.arguments import explain_bad_call, items_of, name_of, whole
from ...core.display import art
from ...core.display.html import join
from ...core.display.shown import Shown, Table
from ...core.errors import BeanError, show
from ...core.storage import saves
from ...core.storage.files import PathLike, path_of, read_json, write_text
from ...core.text.words import display_name, tr
from .tokens import (
    BEANS,
    CHAMELEON,
    MAX_TOKENS,
    Beans,
    Pair,
    pair_of,
    pictured,
    read_counts,
    read_kind,
)

T = TypeVar("T")

DATA = Path(__file__).parents[1] / "data"
VERSION = 1
MAX_POINTS, MAX_DISHES, MAX_MENUS, MAX_BYTES = 1000, 16, 50, 1_000_000


def _only_beans(kinds: Iterable[str], card: str) -> None:
    for kind in kinds:
        if kind not in BEANS:
            why = "it stands in for other beans" if kind == CHAMELEON else "it is not a bean"
            raise BeanError(f"{card!r} cannot ask for a {kind}: {why}. Name a kind of bean.")


@dataclass(frozen=True, init=False)
class Recipe:
    """A card taken by flipping its two different kinds of bean in one turn."""

    name: str
    beans: Pair
    points: int

    @explain_bad_call
    def __init__(self, name: str, beans: Iterable[str], points: int) -> None:
        name_of(name, "A recipe's name")
        typed = list(beans) if isinstance(beans, str) and len(beans) == 2 else beans
        kinds = [read_kind(kind) for kind in items_of(typed, "beans", '["red", "black"]')]
        if len(kinds) != 2 or kinds[0] == kinds[1]:
            raise BeanError(f"The recipe {name!r} needs two different kinds, not {show(kinds)}.")
        _only_beans(kinds, name)
        worth = whole(points, f"The points of {name!r}", 0, MAX_POINTS)
        vars(self).update(name=name, beans=pair_of(*kinds), points=worth)

    def _repr_html_(self) -> str:
        return recipes_table([self]).as_html()._repr_html_()


@dataclass(frozen=True, init=False)
class Dish:
    """Scores `points` for each set of `beans` ({kind: count}), up to `limit` times."""

    name: str
    beans: Beans
    points: int
    limit: int

    @explain_bad_call
    def __init__(
        self, name: str, beans: Mapping[Hashable, object], points: int, limit: int = 1
    ) -> None:
        name_of(name, "A dish's name")
        counts = read_counts(beans) if isinstance(beans, Mapping) else {}
        needs = Beans({kind: n for kind, n in counts.items() if n})
        if not needs:
            raise BeanError(f'{name!r} needs beans, such as {{"red": 2}}, not {show(beans)}.')
        _only_beans(needs, name)
        vars(self).update(
            name=name,
            beans=needs,
            points=whole(points, f"The points of {name!r}", 0, MAX_POINTS),
            limit=whole(limit, f"The limit of {name!r}", 1, MAX_TOKENS),
        )

    def _repr_html_(self) -> str:
        return dishes_table([self]).as_html()._repr_html_()


@dataclass(frozen=True, init=False, repr=False)
class Menu(Shown):
    """A player's list of dishes."""

    name: str
    dishes: tuple[Dish, ...]

    @explain_bad_call
    def __init__(self, name: str, dishes: Iterable[Dish]) -> None:
        name_of(name, "A menu's name")
        cards = _each(dishes, "dishes", MAX_DISHES, Dish, Dish)
        vars(self).update(name=name, dishes=cards)

    def __hash__(self) -> int:
        return hash(self.name)  # Every position holds its menus, so this must be quick.

    def _table(self) -> Table:
        return dishes_table(self.dishes, card_name(self))


def recipes_table(recipes: Sequence[Recipe]) -> Table:
    return Table(
        [tr("Recipe"), tr("Beans"), tr("Points")],
        [(card_name(r), join(*map(art.labelled, r.beans)), r.points) for r in recipes],
        "" if recipes else tr("None."),
        columns=["recipe", "beans", "points"],
        records=[(r.name, r.beans, r.points) for r in recipes],
    )


def dishes_table(dishes: Sequence[Dish], caption: str = "") -> Table:
    return Table(
        [tr("Dish"), tr("Beans"), tr("Points"), tr("Limit")],
        [(card_name(d), pictured(d.beans), d.points, d.limit) for d in dishes],
        caption,
        columns=["dish", "beans", "points", "limit"],
        records=[(d.name, dict(d.beans), d.points, d.limit) for d in dishes],
    )


def _each(
    items: object, what: str, most: int, kind: type[T], make: Callable[..., T]
) -> tuple[T, ...]:
    cards = []
    for number, item in enumerate(items_of(items, what, f"[{kind.__name__}(...)]", most), 1):
        try:
            if isinstance(item, Mapping) and all(isinstance(key, str) for key in item):
                item = make(**item)
            if not isinstance(item, kind):
                raise BeanError(f"{show(item)} is not a {kind.__name__}.")
        except BeanError as error:
            raise BeanError(f"In {what}, number {number}: {error}") from None
        cards.append(item)
    return tuple(cards)


def _read(source: object, what: str, build: Callable[[object], T]) -> T:
    if not isinstance(source, str | os.PathLike):
        return build(source)
    data = read_json(source, f"a file of {what}", MAX_BYTES)
    try:
        if isinstance(data, dict):
            if whole(data.get("version", VERSION), "version", 1, 10**6) > VERSION:
                raise BeanError("A newer beanwidgets wrote it. Upgrade to read it.")
            if what not in data:
                raise BeanError(f'It has no "{what}". bw.moonbeans.save_cards writes an example.')
            data = data[what]
        return build(data)
    except BeanError as error:
        raise BeanError(f"{path_of(source).name}: {error}") from None


def _deck(items: object) -> tuple[Recipe, ...]:
    recipes = _each(items, "recipes", 55, Recipe, Recipe)
    first: dict[Pair, Recipe] = {}
    for recipe in recipes:
        if recipe.beans in first:
            raise BeanError(
                f"{first[recipe.beans].name!r} and {recipe.name!r} need the same two beans. "
                "Give each recipe a different two."
            )
        first[recipe.beans] = recipe
    return recipes


@explain_bad_call
def read_recipes(source: PathLike | Iterable[Recipe] | None = None) -> tuple[Recipe, ...]:
    """The recipes in a card file or a list. By default, the built-in 36."""
    return _built_in()[0] if source is None else _read(source, "recipes", _deck)


@explain_bad_call
def read_menus(source: PathLike | Iterable[Menu] | None = None) -> tuple[Menu, ...]:
    """The menus in a card file or a list. By default, the built-in 6."""
    if source is None:
        return _built_in()[1]
    return _read(source, "menus", lambda items: _each(items, "menus", MAX_MENUS, Menu, Menu))


@cache
def _built_in() -> tuple[tuple[Recipe, ...], tuple[Menu, ...]]:
    # Our own files are UTF-8, so a game starts without the library that decodes a user's.
    def ours(what: str) -> Any:
        return json.loads((DATA / f"{what}.json").read_bytes())[what]

    return read_recipes(ours("recipes")), read_menus(ours("menus"))


def as_data(recipes: Iterable[Recipe], menus: Iterable[Menu]) -> dict[str, object]:
    return {
        "recipes": [dict(vars(recipe)) for recipe in recipes],
        "menus": [{"name": m.name, "dishes": [dict(vars(d)) for d in m.dishes]} for m in menus],
    }


@explain_bad_call
def save_cards(
    path: PathLike, recipes: Iterable[Recipe] | None = None, menus: Iterable[Menu] | None = None
) -> None:
    """Write cards (by default, the built-in ones) to a new file, ready to edit and pass in."""
    if os.path.lexists(path_of(path)):
        raise BeanError(f"{str(path)!r} already exists, and may hold your edits. Use another name.")
    cards = as_data(read_recipes(recipes), read_menus(menus))
    write_text(path, saves.dump({"version": VERSION, **cards}))


def card_name(card: Recipe | Dish | Menu) -> str:
    """What a card is called on screen and on paper. Our own cards' names are translated."""
    return display_name("card", card.name)

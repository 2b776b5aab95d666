"""The puzzles of Moon Beans, easiest first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..core.game.players import Player
from ..core.game.rules import Move
from ..core.probability.chance import Chance
from ..core.text.variants import YOU
from ..core.text.words import sentences, tr
from ..moonbeans import Menu, MoonBeans, Perfect, read_menus, read_recipes
from ..moonbeans.rules.tokens import pair_of, read_layout
from .puzzle_source import Source


def _table(
    layout: str, flips: Sequence[int] = (), *, recipe: str = "", menus: Sequence[int] = (0, 1)
) -> Callable[[], MoonBeans]:
    """Your turn against Tusk, after these flips. Each menu has just the dishes that can be made."""

    def position() -> MoonBeans:
        kinds, beans = read_layout(layout), pair_of(*read_layout(recipe)) if recipe else ()
        trimmed = [
            Menu(menu.name, [dish for dish in menu.dishes if set(dish.beans) <= set(kinds)])
            for menu in (read_menus()[place] for place in menus)
        ]
        game = MoonBeans(
            [YOU, "Perfect"],
            layout=kinds,
            recipes=[card for card in read_recipes() if card.beans == beans],
            menus=trimmed,
            first=len(flips) // 2 % 2,
            seed=1,
        )
        for slot in flips:
            game.flip(slot)
        # Only now does the bot sit down, since it would not have made those flips.
        return game.of(replace(game.record, players=(Player(YOU), Player("Perfect", Perfect()))))

    return position


def _chance_by_flip(event: str, game: MoonBeans) -> dict[Move, Chance]:
    return {slot: game.chance(event, [slot], Perfect()) for slot in game.legal_moves}


def _win_by_flip(game: MoonBeans) -> dict[Move, float]:
    rows = game.flip_values()
    assert not any(row.error for row in rows), "A puzzle's table must be small enough to solve."
    return {slot: row.win for row in rows for slot in row.slots}


_SEEN = tr("A bean in a pale circle has been seen, and is face down again.")
_MENUS = sentences(_SEEN, tr("Press a name to see that player's menu."))
_puzzle = partial(Source, game="moonbeans")

PUZZLES = [
    _puzzle(
        id="one-is-up",
        stars=1,
        title=tr("One is up"),
        question=tr("You flip a second token at random. What is the chance that it makes a pair?"),
        idea=tr("The red that is face up cannot be flipped again. Count what is still face down."),
        position=_table("BRGRBRGR", [1]),
        chance=lambda game: game.chance("pair"),
    ),
    _puzzle(
        id="sure-thing",
        stars=1,
        title=tr("A sure thing"),
        question=tr("Which second flip gives you the best chance of a pair?"),
        idea=tr("Look at the tokens that have been seen. Is the partner among them?"),
        position=_table("RBGYBGRY", [0, 1, 2, 3, 5]),
        key=_SEEN,
        worths=partial(_chance_by_flip, "pair"),
    ),
    _puzzle(
        id="ruled-out",
        stars=1,
        title=tr("Ruled out"),
        question=tr(
            "You flip a token that nobody has seen. What is the chance that it makes a pair?"
        ),
        idea=tr("What you have seen rules some tokens out. Count only those that nobody has seen."),
        position=_table("BGRYRBYG", [0, 1, 2]),
        key=_SEEN,
        chance=lambda game: game.chance("pair", [3]),
    ),
    _puzzle(
        id="two-at-random",
        stars=2,
        title=tr("Two at random"),
        question=tr("You flip two tokens at random. What is the chance of a pair?"),
        idea=tr("Find the chance of two reds, and the chance of two blues. Then add them."),
        position=_table("RBRRBRR"),
        chance=lambda game: game.chance("pair"),
    ),
    _puzzle(
        id="old-or-new",
        stars=2,
        title=tr("Old or new?"),
        question=tr(
            "You remember every token. Which first flip gives you the best chance of a pair?"
        ),
        idea=tr(
            "A new token may match one that you have seen. If it does not, you still get a guess."
        ),
        position=_table("RBGBGR", [0, 1]),
        key=_SEEN,
        worths=partial(_chance_by_flip, "pair"),
    ),
    _puzzle(
        id="either-order",
        stars=2,
        title=tr("Either order"),
        question=tr("You flip two tokens at random. What is the chance that they make the recipe?"),
        idea=tr("Either of its beans can come first, so there are two ways to do it."),
        position=_table("RKGRKRG", recipe="RK"),
        chance=lambda game: game.chance("recipe"),
    ),
    _puzzle(
        id="monsters",
        stars=2,
        title=tr("Do not wake them"),
        question=tr("You flip two tokens at random. What is the chance of at least one monster?"),
        idea=tr("Find the chance that both are beans, and take it from 1."),
        position=_table("RMBRGBMG"),
        chance=lambda game: game.chance("monster"),
    ),
    _puzzle(
        id="richer-pair",
        stars=2,
        title=tr("Read the menu"),
        question=tr(
            "You know where two pairs are. Which first flip gives you the best chance to win?"
        ),
        idea=tr("You can take only one, and Tusk will take the other. Look at both menus."),
        position=_table("BGGB", [0, 1, 2, 3], menus=(1, 0)),
        key=_MENUS,
        worths=_win_by_flip,
        to_win=True,
    ),
    _puzzle(
        id="tread-softly",
        stars=3,
        title=tr("Tread softly"),
        question=tr(
            "You will flip two tokens, and want a pair. "
            "Which first flip makes a monster least likely?"
        ),
        idea=tr("Every new token is a risk. How many will you have to flip?"),
        position=_table("RBGMBGRM", [0, 1]),
        key=_SEEN,
        worths=partial(_chance_by_flip, "monster"),
        smallest=True,
    ),
    _puzzle(
        id="chameleon",
        stars=3,
        title=tr("The chameleon"),
        question=tr("You flip two tokens at random. What is the chance of a pair?"),
        idea=tr("Count the pairs of two alike. Then count those that use the chameleon."),
        position=_table("RBCGBRR"),
        chance=lambda game: game.chance("pair"),
    ),
    _puzzle(
        id="perfect-recall",
        stars=3,
        title=tr("Like an elephant"),
        question=tr(
            "You flip a new token. If you know its partner you flip that, and otherwise another "
            "new one. What is the chance of a pair?"
        ),
        idea=tr("There are two ways: it matches a token that you have seen, or you guess well."),
        position=_table("RBGYBYRG", [0, 1]),
        key=_SEEN,
        chance=lambda game: game.chance("pair", bot=Perfect()),
    ),
    _puzzle(
        id="on-purpose",
        stars=3,
        title=tr("Give nothing away"),
        question=tr(
            "Tusk remembers every token. Which second flip gives you the best chance to win?"
        ),
        idea=tr("A new token may make your pair. If it does not, what does it show Tusk?"),
        position=_table("RBGYBGRY", [0, 1, 2, 1, 3], menus=(3, 3)),
        key=_MENUS,
        worths=_win_by_flip,
        to_win=True,
    ),
]

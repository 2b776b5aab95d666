"""The puzzles of Jelly Bean Jumble, easiest first."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.game.rules import Move
from ..core.probability.chance import Chance
from ..core.text.variants import YOU
from ..core.text.words import tr
from ..jumble import Jumble, Leader, Random
from .puzzle_source import Source

_LOADED = {"orange": 1, "green": 4, "red": 2, "yellow": 3, "purple": 1, "wild": 1}


def _table(*hands: str, roll: str = "", **options: Any) -> Callable[[], Jumble]:
    """You come first. A hand, and a roll, are colours with spaces between."""

    def position() -> Jumble:
        players = [YOU, Leader(), Random()][: len(hands)]
        game = Jumble(players, hands=[hand.split() for hand in hands], seed=1, **options)  # type: ignore[arg-type]
        if roll:
            game.roll(roll.split())
        return game

    return position


def _after_each_grab(chance: Callable[[Jumble], Chance], game: Jumble) -> dict[Move, Chance]:
    found = {}
    for move in game.legal_moves:
        after = game.copy()
        after.play(move)
        found[move] = chance(after)
    return found


_puzzle = partial(Source, game="jumble")

PUZZLES = [
    _puzzle(
        id="new-card",
        stars=1,
        title=tr("A new card"),
        question=tr("What is the chance that your next roll gives you a new card?"),
        idea=tr("The die has six faces. Count those that show a colour that you lack."),
        position=_table("red green", "purple"),
        chance=lambda game: game.chance("draw"),
    ),
    _puzzle(
        id="stop-the-leader",
        stars=1,
        title=tr("Stop the leader"),
        question=tr("Take a card. Which one makes it least likely that Fudge finishes next round?"),
        idea=tr("A roll gives one card at most. Who is only one card from a full set?"),
        position=_table("red", "orange green red yellow", "green purple", roll="wild red green"),
        worths=partial(_after_each_grab, lambda game: game.chance("finish", 1)),
        smallest=True,
    ),
    _puzzle(
        id="loaded-die",
        stars=1,
        title=tr("A loaded die"),
        question=tr(
            "This die has 12 faces: 4 green, 3 yellow, 2 red, 1 orange, 1 purple and 1 Wild Hand. "
            "What is the chance that your next roll gives you a new card?"
        ),
        idea=tr("The colours are not equally likely, but the faces are. Count faces."),
        position=_table("green red", "yellow", die=_LOADED),
        chance=lambda game: game.chance("draw"),
    ),
    _puzzle(
        id="hard-to-get",
        stars=2,
        title=tr("Hard to get back"),
        question=tr(
            "This die has 12 faces: 4 green, 3 yellow, 2 red, 1 orange, 1 purple and 1 Wild Hand. "
            "Which card should you take, so that Fudge is least likely to get a new card next roll?"
        ),
        idea=tr("Whatever you take, Fudge can roll it again. Which colour comes up least?"),
        position=_table("purple", "green red yellow orange", roll="wild green", die=_LOADED),
        worths=partial(_after_each_grab, lambda game: game.chance("draw", 1)),
        smallest=True,
    ),
    _puzzle(
        id="two-to-go",
        stars=2,
        title=tr("Two to go"),
        question=tr("You are playing alone. What is the chance that you finish in just two rolls?"),
        idea=tr("The first roll may be either missing colour, but the second must be the other."),
        position=_table("orange red purple"),
        chance=lambda game: game.chance("finish", within=2),
    ),
    _puzzle(
        id="cancelled",
        stars=2,
        title=tr("Snap!"),
        question=tr(
            "In the advanced game, two dice that match do nothing. What is the chance that you "
            "get a new card next round?"
        ),
        idea=tr(
            "Two things must happen: you roll a colour that you lack, and Fudge does not roll it."
        ),
        position=_table("yellow", "green red", advanced=True),
        chance=lambda game: game.chance("draw"),
    ),
    _puzzle(
        id="two-tries",
        stars=2,
        title=tr("Two tries"),
        question=tr(
            "What is the chance that you roll at least one Wild Hand in your next two rolls?"
        ),
        idea=tr("Adding counts two Wild Hands twice. Find the chance of none, and take it from 1."),
        position=_table("green", "red"),
        chance=lambda game: game.chance("wild", within=2),
    ),
    _puzzle(
        id="finders-keepers",
        stars=2,
        title=tr("Finders keepers"),
        question=tr(
            "Here a Wild Hand keeps its card, if you lack that colour. Which card gives you the "
            "best chance to win?"
        ),
        idea=tr("One card can do two jobs: it can help you, and set back your nearest rival."),
        position=_table(
            "orange green red",
            "orange green red yellow",
            "purple",
            roll="wild red purple",
            keep=True,
        ),
        worths=lambda game: game.grab_values(),
        to_win=True,
    ),
    _puzzle(
        id="crowded-table",
        stars=3,
        title=tr("A crowded table"),
        question=tr(
            "In the advanced game, dice that match are cancelled. With three players, what is the "
            "chance that your next roll gives you your last card?"
        ),
        idea=tr("You must roll your colour, and each of the others must roll something else."),
        position=_table("orange green red yellow", "purple red", "green", advanced=True),
        chance=lambda game: game.chance("finish"),
    ),
    _puzzle(
        id="three-tries",
        stars=3,
        title=tr("The last card"),
        question=tr(
            "You are playing alone. What is the chance that you finish within three rolls?"
        ),
        idea=tr("You fail only if all three rolls miss. Find that chance first."),
        position=_table("orange green yellow purple"),
        chance=lambda game: game.chance("finish", within=3),
    ),
    _puzzle(
        id="long-wait",
        stars=3,
        title=tr("The long wait"),
        question=tr(
            "This die has 12 faces: 4 green, 3 yellow, 2 red, 1 orange, 1 purple and 1 Wild Hand. "
            "Which card gives you the best chance to win?"
        ),
        idea=tr("Counting cards can mislead. Whose missing colours are the easiest to roll?"),
        position=_table(
            "green red", "green yellow red", "orange purple", roll="wild green orange", die=_LOADED
        ),
        worths=lambda game: game.grab_values(),
        to_win=True,
    ),
]

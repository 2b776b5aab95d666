"""Both games' rules, for playing with the printed pieces."""

from __future__ import annotations

from typing import NamedTuple

from ...core.text.words import tr, tr_as


class PrintedRules(NamedTuple):
    title: str
    needs: str
    #: Each rule's drawing, heading and words.
    rules: list[tuple[str, str, str]]
    credit: str


JUMBLE = PrintedRules(
    tr("Jelly Bean Jumble: how to play"),
    tr("For 2 to 4 players, or one alone. You need the 20 cards, a die each, and the die key."),
    [
        (
            "orange",
            tr("Set up"),
            tr("Put the cards in the middle, in five piles of one colour each."),
        ),
        (
            "green",
            tr("Roll"),
            tr(
                "The youngest calls “Ready, Set, Roll!”, and everybody rolls at once. The call "
                "passes to the left each round."
            ),
        ),
        (
            "red",
            tr_as("a card", "Draw"),
            tr(
                "If you roll a colour that you do not have, take its card. If you have it "
                "already, nothing happens."
            ),
        ),
        (
            "yellow",
            tr("Win"),
            tr(
                "If you now hold all five colours, shout “Jellybean Jumble!” The first to shout "
                "wins, before any Wild Hand is played."
            ),
        ),
        (
            "wild",
            tr("The Wild Hand"),
            tr(
                "If you rolled a 6, choose a card that another player holds, and send it back to "
                "the middle. If several of you did, go to the left, starting with the caller."
            ),
        ),
        (
            "purple",
            tr("The advanced game"),
            tr(
                "Players who roll the same face cancel each other, and do nothing in that round. "
                "That goes for Wild Hands too."
            ),
        ),
    ],
    tr(
        "An unofficial version of the game by Wendy L. Harris, Garrett J. Donner and Michael S. "
        "Steer (Fundex Games, 2009)."
    ),
)

MOON_BEANS = PrintedRules(
    tr("Moon Beans: how to play"),
    tr("For 2 to 6 players, or one alone. You need the tokens, recipes and menus, and a die."),
    [
        (
            "back",
            tr("Set up"),
            tr(
                "Shuffle the tokens, and lay them face down. Deal a menu to each player, and "
                "turn up three recipes. The highest roll starts."
            ),
        ),
        (
            "red",
            tr("Your turn"),
            tr(
                "Flip two tokens, for everyone to see. Unless they are a pair, turn them back "
                "where they lie. Then the turn passes, even if you found something."
            ),
        ),
        ("blue", tr("A pair"), tr("Two beans alike are a pair. Keep them.")),
        (
            "lightning",
            tr("A recipe"),
            tr(
                "If your two beans are on a face-up recipe, take that card, and turn up another. "
                "The tokens stay on the table."
            ),
        ),
        (
            "chameleon",
            tr("A chameleon"),
            tr(
                "It makes a pair with any bean, or with another chameleon. On a menu it is any "
                "one bean."
            ),
        ),
        (
            "monster",
            tr("A monster"),
            tr(
                "Make your second flip anyway. For each monster, put back one of your pairs, if "
                "you have one. The monster leaves the game, and all the tokens are shuffled."
            ),
        ),
        (
            "rainbow",
            tr("The end"),
            tr(
                "Stop when no pair is left on the table. Put your beans into the dishes on your "
                "menu, using each bean once. A dish can be made once for each of its boxes. Add "
                "your recipes' points. The most points win, and equal scores share the win."
            ),
        ),
        (
            "dots",
            tr("Shorter games"),
            tr(
                "The quick pool has two of each bean, one chameleon and two monsters. The tiny "
                "pool has four red beans, two blue beans and one monster. Leave out any recipe "
                "that needs a bean that is not there."
            ),
        ),
    ],
    tr(
        "An unofficial version of a game from the Board Game Designers Forum, with our own "
        "recipes and menus."
    ),
)

"""What chance does: dealing, rolling to start, turning up recipes and shuffling."""

from __future__ import annotations

from ...core.random import SHUFFLES
from ...lab.simulation.compiled import below, draw, helper, lowest, nth_bit, ones, stream
from ..rules.rules import FACE_UP_RECIPES
from .position import KIND_COUNT, NO_RECIPE, WORD, Ints, Position


@helper
def deal_menus(game: Position, players: int, menus: int) -> None:
    left = (1 << menus) - 1
    for seat in range(players):
        menu = nth_bit(left, below(draw(game.dealer, game.draws), ones(left)), 32)
        game.draws += 1
        game.menus[seat] = menu
        left ^= 1 << menu


@helper
def roll_to_start(game: Position, rollers: int) -> None:
    """`rollers` is a set of seats. Those tied for the highest roll go again."""
    while ones(rollers) > 1:
        highest = leaders = 0
        while rollers:
            seat = lowest(rollers)
            rollers ^= 1 << seat
            pips = below(draw(game.dealer, game.draws), 6)
            game.draws += 1
            if pips > highest:
                highest, leaders = pips, 0
            if pips == highest:
                leaders |= 1 << seat
        rollers = leaders
    game.seat = lowest(rollers)


@helper
def turn_up_recipes(game: Position, beans: Ints, points: Ints) -> None:
    for place in range(FACE_UP_RECIPES):
        if game.deck and game.recipe_beans[place] == NO_RECIPE:
            card = nth_bit(game.deck, below(draw(game.dealer, game.draws), ones(game.deck)), 32)
            game.draws += 1
            game.deck ^= 1 << card
            game.recipe_beans[place], game.recipe_points[place] = beans[card], points[card]


@helper
def shuffle(game: Position, counts: Ints) -> None:
    """Lay out so many of each kind, at random, in the slots that have not been seen."""
    bag, size = game.bag, 0
    for kind in range(KIND_COUNT):
        for _ in range(counts[kind]):
            bag[size] = kind
            size += 1
    key = stream(game.seed, SHUFFLES + game.shuffles)
    game.shuffles += 1
    for i in range(size - 1, 0, -1):
        j = below(draw(key, i), i + 1)
        bag[i], bag[j] = bag[j], bag[i]
    laid = 0
    for word in range(2):
        slots = game.table[word] & ~game.seen[word]
        while slots:
            game.layout[word * WORD + lowest(slots)] = bag[laid]
            laid += 1
            slots &= slots - 1

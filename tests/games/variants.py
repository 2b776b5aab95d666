"""Changed rules, and small games of odd shapes, for tests to play."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import beanwidgets as bw
from beanwidgets.core.game.record import Record
from beanwidgets.core.game.rules import shipped
from beanwidgets.jumble import Grab, Roll
from beanwidgets.moonbeans import Resolve


class Unchanged(bw.jumble.Rules):
    """The same game, but no accelerator can know that."""


class Keeper(bw.jumble.Rules):
    """keep=True, as a student would write it."""

    def apply(self, state, event):
        after = super().apply(state, event)
        if not isinstance(event, Grab):
            return after
        hands = list(after.hands)
        hands[event.seat] |= {event.move[1]}
        return after._replace(hands=tuple(hands))


class Butterfingers(bw.jumble.Rules):
    """Roll a colour that you hold, and you lose it."""

    def apply(self, state, event):
        after = super().apply(state, event)
        if not isinstance(event, Roll) or after.finishers or after.wilds:
            return after
        dropped = [hand & {face} for hand, face in zip(state.hands, event.faces, strict=True)]
        return after._replace(hands=tuple(h - d for h, d in zip(after.hands, dropped, strict=True)))


class AnyThree(bw.jumble.Rules):
    def winners(self, state):
        return [seat for seat, hand in enumerate(state.hands) if len(hand) >= 3]


class NoDoubles(bw.jumble.Rules):
    """Dice that match are rolled again."""

    def chances(self, state):
        listed = super().chances(state)
        if state.finishers:
            return listed
        return {roll: n for roll, n in listed.items() if len(set(roll.faces)) == self.players}


class OnlyGreen(bw.jumble.Rules):
    def legal_moves(self, state):
        return [move for move in super().legal_moves(state) if move[1] == "green"]


class Neighbours(bw.moonbeans.Rules):
    """For eight turns, the second flip must lie within three slots of the first, if it can."""

    def legal_moves(self, state):
        moves = super().legal_moves(state)
        if state.phase != "flip" or not state.up or state.turn >= 8:
            return moves
        return [slot for slot in moves if abs(slot - state.up[0]) <= 3] or moves


class PointForAPair(bw.moonbeans.Rules):
    def scores(self, state):
        usual = super().scores(state)
        return [score + 1.5 * len(pairs) for score, pairs in zip(usual, state.pairs, strict=True)]


class KindMonsters(bw.moonbeans.Rules):
    """A monster asks for nothing."""

    def apply(self, state, event):
        after = super().apply(state, event)
        if isinstance(event, Resolve) and after.phase == "give_back":
            return after._replace(phase="shuffle", owed=0)
        return after


class FirstPairWins(bw.moonbeans.Rules):
    def winners(self, state):
        return [seat for seat, pairs in enumerate(state.pairs) if pairs]


class Noughts(bw.Rules):
    """No chance at all, and usually no winner."""

    seats = (2,)
    LINES = ("012", "345", "678", "036", "147", "258", "048", "246")

    def start(self, players):
        return "." * 9

    def to_act(self, s):
        return (9 - s.count(".")) % 2

    def legal_moves(self, s):
        return [cell for cell in range(9) if s[cell] == "."]

    def apply(self, s, cell):
        return s[:cell] + "XO"[self.to_act(s)] + s[cell + 1 :]

    def winners(self, s):
        rows = {"".join(s[int(cell)] for cell in line) for line in self.LINES}
        return [seat for seat, row in enumerate(("XXX", "OOO")) if row in rows]

    def over(self, s):
        return "." not in s or bool(self.winners(s))

    def ends_round(self, s, event):
        return True


class Hand(NamedTuple):
    deck: frozenset
    held: tuple = ()


class HighCard(bw.Rules):
    """Sets in the position, None as an outcome, uneven weights, and wins that are shared."""

    seats = (2, 4)

    def start(self, players):
        return Hand(frozenset(["ace", "king", "queen", "jack"])), players

    def chances(self, s):
        return {None: 0.5, "joker": 0} | dict.fromkeys(sorted(s[0].deck), 1 / 3)

    def apply(self, s, card):
        hand, players = s
        return Hand(hand.deck - {card}, (*hand.held, card)), players

    def winners(self, s):
        hand, players = s
        sizes = [len(card or "") for card in hand.held]
        return [i for i, n in enumerate(sizes) if n == max(sizes)] if len(sizes) == players else []


# House rules added as architecture.md says: a field, which no accelerator has learnt.


def as_one_of_ours(base):
    """Ship a class with the same list of accelerated options as `base`."""
    known = [field.name for field in fields(base)]
    return lambda rules: shipped(*known)(dataclass(frozen=True)(rules))


@as_one_of_ours(bw.jumble.Rules)
class JumbleWithOptions(bw.jumble.Rules):
    #: A Wild Hand takes two cards.
    takes_two: bool = False
    #: Rolling a colour that you hold gives you the first that you lack.
    swap: bool = False

    def _wild_seats(self, state, faces):
        seats = super()._wild_seats(state, faces)
        return [seat for seat in seats for _ in range(1 + self.takes_two)]

    def _roll(self, state, roll):
        if self.swap:
            lacking = [next(c for c in self.faces if c not in hand) for hand in state.hands]
            rolled = zip(roll.faces, state.hands, lacking, strict=True)
            roll = Roll(tuple(first if face in hand else face for face, hand, first in rolled))
        return super()._roll(state, roll)


@as_one_of_ours(bw.moonbeans.Rules)
class MoonBeansWithOptions(bw.moonbeans.Rules):
    #: In the first turn, two blues are turned back.
    shy_blues: bool = False

    def _resolve(self, state, event):
        if self.shy_blues and event.kinds == ("blue", "blue") and not state.turn:
            return self._end_turn(state)
        return super()._resolve(state, event)


def with_an_option(game, rules, **option):
    """The same table as `game`, under one of those classes."""
    record = game.record
    settings = {field.name: getattr(game.rules, field.name) for field in fields(game.rules)}
    referee = type(record.referee)(rules(**settings, **option))
    return game.going_on_from(Record.first(record.definition, referee, record.players, record.seed))

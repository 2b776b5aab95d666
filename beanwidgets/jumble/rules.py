"""The rules of Jelly Bean Jumble."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Any, NamedTuple

from ..core import random
from ..core.checks import as_int, flag, items_of, whole
from ..core.errors import BeanError, IllegalMove, listing, show
from ..core.rules import Event, Outcome
from .dice import (
    ALL_COLORS,
    COLORS,
    WILD,
    Die,
    in_order,
    read_color,
    read_dice,
    read_face,
    spelt_face,
)

PILE = 4

Hands = tuple[frozenset[str], ...]
Move = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Roll(Event):
    faces: tuple[str, ...]
    #: Real dice, typed in.
    typed: bool = False


@dataclass(frozen=True, slots=True)
class Grab(Event):
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Shout(Event):
    seat: int
    #: A person shouted first, as opposed to finishing alone or winning the lots.
    called: bool = False


class State(NamedTuple):
    """A position. It holds nothing about the past, so the game is a Markov chain."""

    rules: JumbleRules
    hands: Hands
    caller: int = 0
    #: Seats whose Wild Hands are still to be played this round, in order.
    wilds: tuple[int, ...] = ()
    #: Seats that hold every colour.
    finishers: tuple[int, ...] = ()
    winner: int | None = None

    @property
    def to_act(self) -> int | None:
        return self.wilds[0] if self.wilds else None

    @property
    def legal_moves(self) -> list[Move]:
        return self.rules.legal_moves(self)

    def __repr__(self) -> str:
        hands = [in_order(hand) for hand in self.hands]
        return f"State(hands={hands}, caller={self.caller}, to_act={self.to_act})"


@lru_cache(maxsize=128)
def _grabs(seat: int, hand: frozenset[str]) -> tuple[Move, ...]:
    return tuple((seat, color) for color in in_order(hand))


def read_hands(hands: object, players: int, faces: Sequence[str]) -> Hands:
    if hands is None:
        return (frozenset(),) * players
    result = []
    for hand in items_of(hands, "hands", '[["red", "green"], []]'):
        colors = [
            read_color(color, faces) for color in items_of(hand, "Each hand", '["red", "green"]')
        ]
        if len(set(colors)) < len(colors):
            raise BeanError(f"A hand holds each colour at most once, unlike {show(colors)}.")
        if len(colors) == len(faces) - 1:
            raise BeanError("A hand of every colour has already won. Leave one out.")
        result.append(frozenset(colors))
    if len(result) != players:
        raise BeanError(
            f"hands needs one hand for each of the {players} players, not {len(result)}. "
            "Write [] for an empty hand."
        )
    return tuple(result)


@lru_cache(maxsize=16)
def rolls(dice: tuple[Die, ...]) -> tuple[tuple[Roll, int], ...]:
    """Every way that the dice can fall, with its weight."""
    faces = (*ALL_COLORS[: len(dice[0]) - 1], WILD)
    sides = [[side for side in zip(faces, die, strict=True) if side[1]] for die in dice]
    return tuple(
        (Roll(tuple(face for face, _ in fall)), prod(weight for _, weight in fall))
        for fall in product(*sides)
    )


@lru_cache(maxsize=16)
def _running_weights(dice: tuple[Die, ...]) -> list[int]:
    return list(accumulate(weight for _, weight in rolls(dice)))


class Dealer(NamedTuple):
    stream: int
    draws: int = 0

    def resolve(self, state: State) -> Event:
        number = random.draw(self.stream, self.draws)
        chances = state.rules.chances(state)
        if state.finishers:
            return random.pick(number, chances)
        totals = _running_weights(state.rules.dice)  # `pick`, with a cache
        return chances[bisect_right(totals, random.below(number, totals[-1]))][0]

    def after(self, state: State, event: Event) -> Dealer:
        return self if isinstance(event, Grab) else Dealer(self.stream, self.draws + 1)


@dataclass(frozen=True)
class JumbleRules:
    players: int
    advanced: bool
    #: One for each seat.
    dice: tuple[Die, ...]
    hands: Hands
    grab_own: bool
    keep: bool
    #: How many colours there are.
    colors: int

    @classmethod
    def read(
        cls,
        players: int,
        advanced: object = False,
        die: object = None,
        hands: object = None,
        grab_own: object = False,
        keep: object = False,
        colors: object = len(COLORS),
        dice: object = None,
    ) -> JumbleRules:
        number = whole(colors, "colors, the number of colours,", 2, len(ALL_COLORS))
        faces = (*ALL_COLORS[:number], WILD)
        return cls(
            players,
            flag(advanced, "advanced"),
            read_dice(die, dice, players, faces),
            read_hands(hands, players, faces),
            flag(grab_own, "grab_own"),
            flag(keep, "keep"),
            number,
        )

    def settings(self) -> dict[str, Any]:
        dice = [dict(zip(self.faces, die, strict=True)) for die in self.dice]
        settings: dict[str, Any] = {
            "advanced": self.advanced,
            "die": dice[0],
            "hands": [in_order(hand) for hand in self.hands],
            "grab_own": self.grab_own,
        }
        if self.keep:
            settings["keep"] = True
        if self.colors != len(COLORS):
            settings["colors"] = self.colors
        if len(set(self.dice)) > 1:
            settings |= {"die": None, "dice": dice}
        return settings

    def from_empty_hands(self) -> JumbleRules:
        return replace(self, hands=(frozenset(),) * self.players)

    @property
    def faces(self) -> tuple[str, ...]:
        """The colours in play, then the wild face."""
        return (*ALL_COLORS[: self.colors], WILD)

    @property
    def die(self) -> Die:
        """Seat 0's die, which is everybody's unless each has their own."""
        return self.dice[0]

    @property
    def even_colors(self) -> bool:
        return all(len(set(die[:-1])) == 1 for die in self.dice)

    def start(self) -> State:
        return State(self, self.hands)

    def dealer(self, seed: int, state: State | None = None) -> Dealer:
        return Dealer(random.stream(seed, random.DEALER))

    def to_act(self, state: State) -> int | None:
        return state.to_act

    def legal_moves(self, state: State) -> list[Move]:
        taker = state.to_act
        moves: list[Move] = []
        for seat, hand in enumerate(() if taker is None else state.hands):
            if seat != taker or self.grab_own:
                moves += _grabs(seat, hand)
        return moves

    def chances(self, state: State) -> Sequence[tuple[Event, int]]:
        if state.wilds or state.winner is not None:
            return ()
        if state.finishers:
            return [(Shout(seat), 1) for seat in state.finishers]
        return rolls(self.dice)

    def waits(self, state: State, people: frozenset[int]) -> bool:
        return not state.finishers or (len(state.finishers) > 1 and people >= set(state.finishers))

    def effective(self, faces: Sequence[str]) -> list[str | None]:
        """Each seat's face, or None where it is cancelled."""
        return [None if self.advanced and faces.count(face) > 1 else face for face in faces]

    def apply(self, state: State, event: Event) -> State:
        if isinstance(event, Roll):
            faces = self.effective(event.faces)
            hands = tuple(
                hand if face is None or face == WILD or face in hand else hand | {face}
                for hand, face in zip(state.hands, faces, strict=True)
            )
            finishers = tuple(seat for seat, hand in enumerate(hands) if len(hand) == self.colors)
            if finishers:
                return State(self, hands, state.caller, finishers=finishers)
            order = ((state.caller + i) % self.players for i in range(self.players))
            return self._next_wild(hands, state.caller, [s for s in order if faces[s] == WILD])
        if isinstance(event, Grab):
            return self._grab(state, event)
        assert isinstance(event, Shout)
        return state._replace(winner=event.seat)

    def _grab(self, state: State, grab: Grab) -> State:
        victim, color = grab.move
        hands = list(state.hands)
        if self.keep:
            hands[grab.seat] |= {color}
        hands[victim] -= {color}
        if len(hands[grab.seat]) == self.colors:
            return State(self, tuple(hands), state.caller, finishers=(grab.seat,))
        return self._next_wild(tuple(hands), state.caller, state.wilds[1:])

    def _next_wild(self, hands: Hands, caller: int, wilds: Sequence[int]) -> State:
        for i, taker in enumerate(wilds):
            if any(hand for seat, hand in enumerate(hands) if seat != taker):
                return State(self, hands, caller, tuple(wilds[i:]))
        return State(self, hands, (caller + 1) % self.players)

    def outcome(self, state: State) -> Outcome | None:
        return None if state.winner is None else Outcome((state.winner,), len(state.finishers) > 1)

    def read_move(self, state: State, move: object) -> Move:
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise IllegalMove(f'A grab is (seat, colour), such as (1, "red"), not {show(move)}.')
        seat, color = as_int(move[0]), read_color(move[1], self.faces, IllegalMove)
        if seat is None or not 0 <= seat < self.players:
            raise IllegalMove(f"There is no seat {show(move[0])}: use 0 to {self.players - 1}.")
        if seat == state.to_act and not self.grab_own:
            raise IllegalMove("A Wild Hand takes an opponent's card, not its owner's.")
        if color not in state.hands[seat]:
            held = listing(in_order(state.hands[seat])) or "no cards"
            raise IllegalMove(f"Seat {seat} has no {color} card to take: it holds {held}.")
        return seat, color

    def read_roll(self, faces: object) -> Roll:
        if self.players == 1 and spelt_face(faces, self.faces):
            faces = [faces]
        try:
            typed = items_of(faces, "faces", '["green", "wild"]')
            shown = [read_face(face, faces=self.faces) for face in typed]
        except BeanError as error:
            raise IllegalMove(str(error)) from None
        if len(shown) != self.players:
            raise IllegalMove(
                f"Give one face for each of the {self.players} players, not {len(shown)}."
            )
        for seat, face in enumerate(shown):
            if face == WILD and not self.dice[seat][-1]:
                raise IllegalMove(f"Seat {seat}'s die has no wild face. Give a colour.")
        return Roll(tuple(shown), typed=True)

    def read_given(self, state: State, saved: list[Any]) -> Event | None:
        if len(saved) != 3 or saved[2] is not True:
            return None
        if not state.finishers:
            return self.read_roll(saved[1])
        seat = as_int(saved[1])
        return Shout(seat, called=True) if seat is not None and seat in state.finishers else None

    def event_of(self, state: State, move: Move) -> Event:
        return Grab(state.wilds[0], move)

    def move_of(self, event: Event) -> Move | None:
        return event.move if isinstance(event, Grab) else None

    def results(self, state: State, roll: Roll) -> list[str]:
        """What each die does: "cancel", "wild", "finish", "draw" or "held"."""
        results = []
        for hand, face in zip(state.hands, self.effective(roll.faces), strict=True):
            if face is None or face == WILD:
                results.append(face or "cancel")
            elif face in hand:
                results.append("held")
            else:
                results.append("finish" if len(hand) == self.colors - 1 else "draw")
        return results

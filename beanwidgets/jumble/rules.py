"""The rules of Jelly Bean Jumble."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Any, NamedTuple

from ..core import random
from ..core.checks import as_int, flag, items_of, weight_of, whole_weights
from ..core.errors import BeanError, IllegalMove, listing, show, unknown
from ..core.rules import Event, Outcome

COLORS = ("orange", "green", "red", "yellow", "purple")
WILD = "wild"
FACES = (*COLORS, WILD)
FAIR = (1,) * len(FACES)
PILE = 4
MAX_WEIGHT = 10**30

_SPELLINGS = {
    spelling: face
    for number, face in enumerate(FACES, 1)
    for spelling in (face, face[0], str(number))
} | {"wild hand": WILD}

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
    #: Seats that hold all five colours.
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


def in_order(hand: frozenset[str]) -> list[str]:
    return [color for color in COLORS if color in hand]


@lru_cache(maxsize=128)
def _grabs(seat: int, hand: frozenset[str]) -> tuple[Move, ...]:
    return tuple((seat, color) for color in in_order(hand))


def spelt_face(value: object) -> str | None:
    """The face that a name, an initial or a number from 1 to 6 stands for."""
    number = as_int(value)
    if number is not None:
        return FACES[number - 1] if 1 <= number <= len(FACES) else None
    return _SPELLINGS.get(value.strip().lower()) if isinstance(value, str) else None


def read_face(value: object, error: type[BeanError] = BeanError) -> str:
    face = spelt_face(value)
    if face is None:
        raise error(f"{unknown('face', value, FACES)} The numbers 1 to 6 mean the same.")
    return face


def read_color(value: object, error: type[BeanError] = BeanError) -> str:
    color = spelt_face(value) if isinstance(value, str) else None
    if color is None or color == WILD:
        raise error(unknown("colour", value, COLORS))
    return color


def read_die(die: object) -> tuple[int, ...]:
    if die is None:
        return FAIR
    if not isinstance(die, Mapping):
        example = dict.fromkeys(FACES, 1)
        raise BeanError(f"die gives each face a weight, such as {example}, not {show(die)}.")
    given = {read_face(face): weight_of(w, f"The weight of {face}") for face, w in die.items()}
    if len(given) < len(die):
        raise BeanError("die names one face twice. Give each face one weight.")
    if missing := [color for color in COLORS if not given.get(color)]:
        raise BeanError(
            f"This die never shows {listing(missing, 'or')}, so nobody could ever finish. Give "
            "every colour a weight above 0. If the weights are counts from a real die, roll more."
        )
    weights = whole_weights([given.get(face, weight_of(0, face)) for face in FACES])
    if sum(weights) > MAX_WEIGHT:
        raise BeanError("The die's weights are too far apart or too long. Round them.")
    return tuple(weights)


def read_hands(hands: object, players: int) -> Hands:
    if hands is None:
        return (frozenset(),) * players
    result = []
    for hand in items_of(hands, "hands", '[["red", "green"], []]'):
        colors = [read_color(color) for color in items_of(hand, "Each hand", '["red", "green"]')]
        if len(set(colors)) < len(colors):
            raise BeanError(f"A hand holds each colour at most once, unlike {show(colors)}.")
        if len(colors) == len(COLORS):
            raise BeanError("A hand of all five colours has already won. Leave one out.")
        result.append(frozenset(colors))
    if len(result) != players:
        raise BeanError(
            f"hands needs one hand for each of the {players} players, not {len(result)}. "
            "Write [] for an empty hand."
        )
    return tuple(result)


@lru_cache(maxsize=16)
def rolls(die: tuple[int, ...], players: int) -> tuple[tuple[Roll, int], ...]:
    """Every way that the dice can fall, with its weight."""
    sides = [(face, weight) for face, weight in zip(FACES, die, strict=True) if weight]
    return tuple(
        (Roll(tuple(face for face, _ in fall)), prod(weight for _, weight in fall))
        for fall in product(sides, repeat=players)
    )


@lru_cache(maxsize=16)
def _running_weights(die: tuple[int, ...], players: int) -> list[int]:
    return list(accumulate(weight for _, weight in rolls(die, players)))


class Dealer(NamedTuple):
    stream: int
    draws: int = 0

    def resolve(self, state: State) -> Event:
        number = random.draw(self.stream, self.draws)
        chances = state.rules.chances(state)
        if state.finishers:
            return random.pick(number, chances)
        totals = _running_weights(state.rules.die, state.rules.players)  # `pick`, with a cache
        return chances[bisect_right(totals, random.below(number, totals[-1]))][0]

    def after(self, state: State, event: Event) -> Dealer:
        return self if isinstance(event, Grab) else Dealer(self.stream, self.draws + 1)


@dataclass(frozen=True)
class JumbleRules:
    players: int
    advanced: bool
    die: tuple[int, ...]
    hands: Hands
    grab_own: bool

    @classmethod
    def read(
        cls, players: int, advanced: object, die: object, hands: object, grab_own: object
    ) -> JumbleRules:
        return cls(
            players,
            flag(advanced, "advanced"),
            read_die(die),
            read_hands(hands, players),
            flag(grab_own, "grab_own"),
        )

    def settings(self) -> dict[str, Any]:
        return {
            "advanced": self.advanced,
            "die": dict(zip(FACES, self.die, strict=True)),
            "hands": [in_order(hand) for hand in self.hands],
            "grab_own": self.grab_own,
        }

    def from_empty_hands(self) -> JumbleRules:
        return replace(self, hands=(frozenset(),) * self.players)

    @property
    def even_colors(self) -> bool:
        return len(set(self.die[: len(COLORS)])) == 1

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
        return rolls(self.die, self.players)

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
            finishers = tuple(seat for seat, hand in enumerate(hands) if len(hand) == len(COLORS))
            if finishers:
                return State(self, hands, state.caller, finishers=finishers)
            order = ((state.caller + i) % self.players for i in range(self.players))
            return self._next_wild(hands, state.caller, [s for s in order if faces[s] == WILD])
        if isinstance(event, Grab):
            victim, color = event.move
            hands = tuple(h - {color} if s == victim else h for s, h in enumerate(state.hands))
            return self._next_wild(hands, state.caller, state.wilds[1:])
        assert isinstance(event, Shout)
        return state._replace(winner=event.seat)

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
        seat, color = as_int(move[0]), read_color(move[1], IllegalMove)
        if seat is None or not 0 <= seat < self.players:
            raise IllegalMove(f"There is no seat {show(move[0])}: use 0 to {self.players - 1}.")
        if seat == state.to_act and not self.grab_own:
            raise IllegalMove("A Wild Hand takes an opponent's card, not its owner's.")
        if color not in state.hands[seat]:
            held = listing(in_order(state.hands[seat])) or "no cards"
            raise IllegalMove(f"Seat {seat} has no {color} card to take: it holds {held}.")
        return seat, color

    def read_roll(self, faces: object) -> Roll:
        if self.players == 1 and spelt_face(faces):
            faces = [faces]
        try:
            shown = [read_face(face) for face in items_of(faces, "faces", '["red", "wild"]')]
        except BeanError as error:
            raise IllegalMove(str(error)) from None
        if len(shown) != self.players:
            raise IllegalMove(
                f"Give one face for each of the {self.players} players, not {len(shown)}."
            )
        if WILD in shown and not self.die[-1]:
            raise IllegalMove("This game's die has no wild face. Give a colour.")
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
                results.append("finish" if len(hand) == len(COLORS) - 1 else "draw")
        return results

"""The positions and rules of Jelly Bean Jumble."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, wraps
from itertools import product
from math import prod
from typing import NamedTuple

from ...core.arguments import items_of
from ...core.definition.options import house_rule, house_rules_of, read_house_rules
from ...core.errors import BeanError, show
from ...core.game import rules
from ...core.game.events import Ending, Event
from ...core.text.words import tr
from .dice import ALL_COLORS, COLORS, FAIR, WILD, Die, in_order, read_color, read_dice
from .events import Grab, Move, Roll, Shout
from .names import NUMBERS

PILE = 4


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
def _roll_weights(dice: tuple[Die, ...]) -> dict[Event, int]:
    return dict(rolls(dice))


Hands = tuple[frozenset[str], ...]


class State(NamedTuple):
    """A position. It holds nothing about the past, so the game is a Markov chain."""

    rules: Rules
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


def _with_colors(colors: int) -> str:
    return tr("There are {number} colours, and a full set wins.", number=NUMBERS[colors])


@rules.shipped("players", "advanced", "dice", "hands", "grab_own", "keep", "colors")
@dataclass(frozen=True)
class Rules(rules.Rules[State]):
    """Subclass this to change a rule, and pass the class: `bw.Jumble(rules=Mine)`.

    `apply` is given a `Roll`, a `Grab` or a `Shout`.
    """

    seats = range(1, 5)

    players: int = 2
    advanced: bool = house_rule(False, tr("Advanced game: equal rolls cancel"), always_saved=True)
    #: One for each seat.
    dice: tuple[Die, ...] = (FAIR, FAIR)
    hands: Hands = (frozenset(), frozenset())
    grab_own: bool = house_rule(
        False, tr("A Wild Hand may take its owner's card"), always_saved=True
    )
    keep: bool = house_rule(
        False,
        tr("A Wild Hand keeps the card that it takes"),
        tr("A Wild Hand's roller keeps the card, if they lack that colour."),
    )
    colors: int = house_rule(
        len(COLORS),
        tr("Colours"),
        _with_colors,
        choices=range(2, len(ALL_COLORS) + 1),
    )

    def __hash__(self) -> int:
        # Every position holds its rules, and a table of positions hashes them again and again.
        return self.players

    def __repr__(self) -> str:
        """Only what differs from the usual game."""
        unusual = {
            rule.name: rule.value(self) for rule in house_rules_of(Rules) if not rule.is_usual(self)
        }
        if any(len(set(die)) > 1 for die in self.dice):
            unusual["dice"] = [dict(zip(self.faces, die, strict=True)) for die in self.dice]
        if any(self.hands):
            unusual["hands"] = list(map(in_order, self.hands))
        settings = "".join(f", {name}={value}" for name, value in unusual.items())
        return f"{type(self).__name__}(players={self.players}{settings})"

    def __init_subclass__(cls) -> None:
        """A subclass's `apply` need only move cards. What follows from that is put right."""
        super().__init_subclass__()
        if own := vars(cls).get("apply"):

            @wraps(own)
            def apply(self: Rules, state: State, event: Event) -> State:
                after: State = own(self, state, event)
                return self._following_the_cards(state, event, after)

            cls.apply = apply  # type: ignore[method-assign]

    @classmethod
    def read(
        cls,
        players: int,
        die: object = None,
        dice: object = None,
        hands: object = None,
        **house_rules: object,
    ) -> Rules:
        """Rules from the arguments of `bw.Jumble`, checked."""
        chosen = read_house_rules(Rules, house_rules)
        faces = (*ALL_COLORS[: chosen["colors"]], WILD)
        return cls(
            players,
            dice=read_dice(die, dice, players, faces),
            hands=read_hands(hands, players, faces),
            **chosen,
        )

    def from_empty_hands(self) -> Rules:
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

    def start(self, players: int | None = None) -> State:
        return State(self, self.hands)

    def to_act(self, state: State) -> int | None:
        return state.to_act

    def legal_moves(self, state: State) -> list[Move]:
        taker = state.to_act
        if taker is None:
            return []
        moves: list[Move] = []
        for seat, hand in enumerate(state.hands):
            if seat != taker or self.grab_own:
                moves += _grabs(seat, hand)
        return moves

    def chances(self, state: State) -> dict[Event, int]:
        if state.wilds or state.winner is not None:
            return {}
        if state.finishers:
            return {Shout(seat): 1 for seat in state.finishers}
        return _roll_weights(self.dice).copy()

    def winners(self, state: State) -> list[int]:
        return [] if state.winner is None else [state.winner]

    def outcome(self, state: State) -> Ending | None:
        """How the game ended, or None while it goes on."""
        if not self.over(state):
            return None
        winners = tuple(self.winners(state))
        return Ending(winners, tie=len(winners) > 1 or (bool(winners) and len(state.finishers) > 1))

    def event_of(self, state: State, move: Move) -> Grab:
        """What `apply` is given for one of `legal_moves`."""
        return Grab(state.wilds[0], move)

    def ends_round(self, state: State, event: Event) -> bool:
        return isinstance(event, Roll)

    def scores(self, state: State) -> list[int]:
        return [len(hand) for hand in state.hands]

    def effective(self, faces: Sequence[str]) -> list[str | None]:
        """Each seat's face, or None where it is cancelled."""
        return [None if self.advanced and faces.count(face) > 1 else face for face in faces]

    def apply(self, state: State, event: Event) -> State:
        if isinstance(event, Roll):
            return self._roll(state, event)
        if isinstance(event, Grab):
            return self._grab(state, event)
        assert isinstance(event, Shout)
        return state._replace(winner=event.seat)

    def _roll(self, state: State, roll: Roll) -> State:
        faces = self.effective(roll.faces)
        hands = tuple(
            hand if face is None or face == WILD or face in hand else hand | {face}
            for hand, face in zip(state.hands, faces, strict=True)
        )
        return self._go_on(hands, state.caller, self._wild_seats(state, faces))

    def _wild_seats(self, state: State, faces: Sequence[str | None]) -> list[int]:
        order = ((state.caller + i) % self.players for i in range(self.players))
        return [seat for seat in order if faces[seat] == WILD]

    def _go_on(self, hands: Hands, caller: int, wilds: Sequence[int]) -> State:
        finishers = tuple(seat for seat, hand in enumerate(hands) if len(hand) == self.colors)
        if finishers:
            return State(self, hands, caller, finishers=finishers)
        return self._next_wild(hands, caller, wilds)

    def _following_the_cards(self, before: State, event: Event, after: State) -> State:
        """Where a subclass changed the hands alone: who has finished, and who can still grab."""
        if not isinstance(after, State) or not isinstance(event, Roll | Grab):
            return after
        usual = Rules.apply(self, before, event)
        if after.hands == usual.hands or after._replace(hands=usual.hands) != usual:
            return after
        if isinstance(event, Roll):
            wilds = self._wild_seats(before, self.effective(event.faces))
        else:
            wilds = list(before.wilds[1:])
        return self._go_on(after.hands, before.caller, wilds)

    def _grab(self, state: State, grab: Grab) -> State:
        victim, color = grab.move
        hands = list(state.hands)
        if self.keep:
            hands[grab.seat] |= {color}
        hands[victim] -= {color}
        return self._go_on(tuple(hands), state.caller, state.wilds[1:])

    def _next_wild(self, hands: Hands, caller: int, wilds: Sequence[int]) -> State:
        """Skip any Wild Hand that has nothing to take. After the last, the next round begins."""
        for i, taker in enumerate(wilds):
            waiting = State(self, hands, caller, tuple(wilds[i:]))
            # An opponent must have a card, so that `grab_own` never forces one's own on a player.
            has_a_target = any(hand for seat, hand in enumerate(hands) if seat != taker)
            if has_a_target and self.legal_moves(waiting):
                return waiting
        return State(self, hands, (caller + 1) % self.players)

    def results(self, state: State, roll: Roll) -> list[str]:
        """What each die does: "cancel", "wild", "finish", "draw" or "held"."""
        after = self.apply(state, roll)
        finished = {*after.finishers, *self.winners(after)}
        results = []
        for seat, face in enumerate(self.effective(roll.faces)):
            if after.hands[seat] - state.hands[seat]:
                results.append("finish" if seat in finished else "draw")
            elif face is None:
                results.append("cancel")
            else:
                results.append("wild" if face == WILD else "held")
        return results

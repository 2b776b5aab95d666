"""Running a table of Moon Beans: reading moves, and laying out the tokens."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.arguments import as_int
from ...core.errors import BeanError, BotError, IllegalMove, RulesError, show
from ...core.game.bots import Bot, Choices
from ...core.game.events import Event
from ...core.game.referee import MAX_EVENTS
from ...core.game.rules import overrides
from ...core.game.table_referee import TableReferee
from ...core.text.words import listing
from ..bots.rated import FlipFacts
from .dealer import Dealer
from .events import Flip, GiveBack, Move
from .rules import MAX_TURNS, Rules, State
from .tokens import pair_of, read_kind, read_layout


class MoonReferee(TableReferee[State]):
    state_type = State
    call = "bw.MoonBeans"
    rules: Rules

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        if self.changed and overrides(rules, "chances", Rules):
            raise RulesError(
                f"{type(rules).__name__}.chances cannot be changed in Moon Beans, because the "
                "tokens lie where they were dealt. To change what may turn up, use tokens=."
            )

    def legal_moves(self, state: State) -> Sequence[Move]:
        moves = super().legal_moves(state)
        if self.changed and state.phase == "flip":
            self.checked.only_from("legal_moves", state, moves, state.slots, "a face-down slot")
        elif self.changed:
            held = state.pairs[state.seat]
            self.checked.only_from("legal_moves", state, moves, held, "a pair that the player has")
        return moves

    def ends_round(self, before: State, event: Event, after: State) -> bool:
        if self.changed:
            return super().ends_round(before, event, after)
        return after.turn > before.turn

    def gives_up(self, state: State, events: int, rounds: int) -> bool:
        # The rules as shipped have their own limit on turns.
        return self.changed and super().gives_up(state, events, rounds)

    def seldom_ends(self) -> str:
        if not self.changed:
            return ""
        return (
            f"Games often go on until they are stopped, after {MAX_TURNS:,} turns or "
            f"{MAX_EVENTS:,} events. Check that under {self.name} the last pairs can be taken."
        )

    def choices(self, bot: Bot, state: State) -> Choices:
        try:
            return super().choices(bot, state)
        except BotError as error:
            cause = error.__cause__
            wanted = cause.name if isinstance(cause, AttributeError) and cause.obj is state else ""
            if wanted in FlipFacts._fields:
                error.args = (
                    f"If this function rates a flip, seat it as Rated(function). {error}",
                )
            raise

    def waits(self, state: State, people: frozenset[int]) -> bool:
        return False

    def dealer(self, seed: int, state: State | None = None) -> Dealer:
        return Dealer.for_position(seed, state or self.start())

    def stacked_dealer(self, seed: int, layout: object) -> Dealer:
        kinds = read_layout(layout)
        if {kind: kinds.count(kind) for kind in kinds} != self.start().pool:
            raise BeanError("The layout does not hold the same tokens as the pool.")
        return Dealer(seed, kinds, stacked=True)

    def face_down_slot(self, state: State, move: object, error: type[BeanError]) -> int:
        slot, size = as_int(move), sum(self.rules.counts)
        if slot is None or not 0 <= slot < size:
            raise error(f"There is no slot {show(move)}. Slots are numbered from 0 to {size - 1}.")
        if slot in state.up:
            raise error(f"Slot {slot} is already face up. Choose a different token.")
        if slot not in state.table:
            raise error(f"Slot {slot} is empty. Choose one of game.slots.")
        return slot

    def read_slot(self, state: State, move: object, error: type[BeanError] = IllegalMove) -> int:
        slot = self.face_down_slot(state, move, error)
        if self.changed and slot not in self.legal_moves(state):
            raise error(f"Your rules do not allow slot {slot} now. See game.legal_moves.")
        return slot

    def read_move(self, state: State, move: object) -> Move:
        if state.phase == "flip":
            if isinstance(move, tuple | list):
                raise IllegalMove(f"It is time to flip one slot, such as 0, not {show(move)}.")
            return self.read_slot(state, move)
        held = self.legal_moves(state)
        kinds = (move, move) if isinstance(move, str) else move
        if isinstance(kinds, tuple | list) and len(kinds) == 2:
            pair = pair_of(read_kind(kinds[0], IllegalMove), read_kind(kinds[1], IllegalMove))
            if pair in held:
                return pair
        raise IllegalMove(
            f"A monster wants a pair back, and {show(move)} is not one that this player holds. "
            f"Give back {listing(held, 'or')}."
        )

    def move_of(self, event: Flip | GiveBack) -> Move:
        return event.slot if isinstance(event, Flip) else event.pair

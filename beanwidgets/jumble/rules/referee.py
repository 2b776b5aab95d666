"""Running a table of Jumble: reading moves and real dice, and waiting for a roll or a shout."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from ...core import random
from ...core.arguments import as_int, items_of
from ...core.errors import BeanError, IllegalMove, show
from ...core.game.dealer import Chances, RandomDealer
from ...core.game.events import Event
from ...core.game.rules import S
from ...core.game.table_referee import TableReferee
from ...core.text.words import listing, tr
from .dice import WILD, Die, in_order, read_color, read_face, spelt_face
from .events import Grab, Move, Roll, Shout
from .rules import Rules, State, rolls

#: A lopsided die can make a game last almost for ever, so playing out gives up after this many.
MAX_ROUNDS = 100_000


@lru_cache(maxsize=16)
def _running_weights(dice: tuple[Die, ...]) -> list[int]:
    return list(accumulate(weight for _, weight in rolls(dice)))


class QuickDealer(RandomDealer):
    """Draws what `RandomDealer` would from the usual rules, without adding up their weights."""

    def resolve(self, state: S, chances: Chances[S]) -> Event:
        assert isinstance(state, State)
        if state.finishers:
            shout: Shout = super().resolve(state, chances)
            return shout
        totals = _running_weights(state.rules.dice)
        place = bisect_right(totals, random.below(self.number, totals[-1]))
        return rolls(state.rules.dice)[place][0]


class JumbleReferee(TableReferee[State]):
    state_type = State
    call = "bw.Jumble"
    rules: Rules

    def legal_moves(self, state: State) -> Sequence[Move]:
        moves = super().legal_moves(state)
        if self.changed:
            cards = [(seat, color) for seat, hand in enumerate(state.hands) for color in hand]
            self.checked.only_from(
                "legal_moves", state, moves, cards, "a held card, (seat, colour)"
            )
        return moves

    def chances(self, state: State) -> Mapping[Event, int]:
        chances = super().chances(state)
        if self.changed:
            for event in chances:
                if not isinstance(event, Shout) and not self._is_roll(event):
                    problem = (
                        f"listed {show(event)}. An outcome here is bw.jumble.Roll(faces), with a "
                        "tuple of one face for each player."
                    )
                    self.checked.refuse("chances", (state,), problem)
        return chances

    def _is_roll(self, event: object) -> bool:
        return (
            isinstance(event, Roll)
            and len(event.faces) == self.players
            and set(event.faces) <= set(self.rules.faces)
        )

    def gives_up(self, state: State, events: int, rounds: int) -> bool:
        if self.changed:
            return super().gives_up(state, events, rounds)
        return rounds >= MAX_ROUNDS and not state.wilds and not state.finishers

    def not_ended(self, state: State) -> str:
        if self.changed:
            return super().not_ended(state)
        return (
            f"Nobody had won after {MAX_ROUNDS:,} more rounds, so the game is as it was. "
            "Give the colours more weight on the die."
        )

    def seldom_ends(self) -> str:
        if self.changed:
            return super().seldom_ends()
        return (
            f"With this die, games often last over {MAX_ROUNDS:,} rounds, which is too long to "
            "play out. Give the rarest colours more weight, or the wild face less."
        )

    def people_decide(self, state: State) -> bool:
        return bool(state.finishers)

    def waits(self, state: State, people: frozenset[int]) -> bool:
        race_to_shout = len(state.finishers) > 1 and people >= set(state.finishers)
        return race_to_shout or not state.finishers

    def dealer(self, seed: int, state: State | None = None) -> RandomDealer:
        return RandomDealer.from_seed(seed) if self.changed else QuickDealer.from_seed(seed)

    def read_move(self, state: State, move: object) -> Move:
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise IllegalMove(f'A grab is (seat, colour), such as (1, "red"), not {show(move)}.')
        seat, color = as_int(move[0]), read_color(move[1], self.rules.faces, IllegalMove)
        if seat is None or not 0 <= seat < self.players:
            raise IllegalMove(f"There is no seat {show(move[0])}: use 0 to {self.players - 1}.")
        if (seat, color) in self.legal_moves(state):
            return seat, color
        if seat == state.to_act and not self.rules.grab_own:
            raise IllegalMove("A Wild Hand takes an opponent's card, not its owner's.")
        if color not in state.hands[seat]:
            held = listing(in_order(state.hands[seat])) or "no cards"
            raise IllegalMove(f"That player has no {color} card to take: they hold {held}.")
        raise IllegalMove("Your rules do not allow that card to be taken. See game.legal_moves.")

    def read_roll(self, state: State, faces: object) -> Roll:
        """What real dice showed."""
        if self.players == 1 and spelt_face(faces, self.rules.faces):
            faces = [faces]
        try:
            typed = items_of(faces, "faces", '["green", "wild"]')
            shown = tuple(read_face(face, faces=self.rules.faces) for face in typed)
        except BeanError as error:
            raise IllegalMove(str(error)) from None
        if len(shown) != self.players:
            raise IllegalMove(
                f"Give one face for each of the {self.players} players, not {len(shown)}."
            )
        if self.changed and Roll(shown) not in self.chances(state):
            raise IllegalMove("Your rules give that roll no chance here. See game.outcomes().")
        for seat, face in enumerate(shown):
            if face == WILD and not self.rules.dice[seat][-1] and not self.changed:
                raise IllegalMove(
                    tr("Player {number}'s die has no wild face. Give a colour.", number=seat + 1)
                )
        return Roll(shown, typed=True)

    def read_given(self, state: State, saved: list[object]) -> Event | None:
        if len(saved) != 3 or saved[2] is not True:
            return None
        if not state.finishers:
            return self.read_roll(state, saved[1])
        seat = as_int(saved[1])
        return Shout(seat, called=True) if seat is not None and seat in state.finishers else None

    def move_of(self, event: Grab) -> Move:
        return event.move

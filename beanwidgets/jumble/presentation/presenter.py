"""Jumble on a board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol, get_args

from ...core.definition import presenter
from ...core.definition.accelerators import Solved
from ...core.definition.presenter import Advice, MoveValues, Prompt, Shown
from ...core.game.log import LogEntry
from ...core.game.players import seat_of
from ...core.game.playthrough import Playthrough
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, sentences, tr
from ..accelerators import SolvedTable
from ..probability.questions import between_rounds
from ..rules.dice import in_order
from ..rules.events import Grab, Roll, Shout
from ..rules.names import NUMBERS
from ..rules.rules import PILE, State
from .views import JumbleCommand, JumbleFixed, JumbleTable

_BEATS = {Roll: "roll", Grab: "grab", Shout: "shout"}


class _Playable(Protocol):
    """What a board's commands need of `bw.Jumble`."""

    def roll(self, faces: Sequence[str] | None) -> None: ...

    def shout(self, player: int) -> None: ...


class _LastRoll(NamedTuple):
    faces: list[str] | None = None
    results: list[str] | None = None


def _note_roll(last: _LastRoll, before: State, event: object) -> _LastRoll:
    if not isinstance(event, Roll):
        return last
    return _LastRoll(list(event.faces), before.rules.results(before, event))


class Presenter(presenter.Presenter[State]):
    look = "jumble"
    commands = get_args(JumbleCommand)

    def fixed(self, record: Playthrough[State]) -> JumbleFixed:
        rules = record.state.rules
        colors = list(rules.faces[:-1])
        return JumbleFixed(colors=colors, full_set=NUMBERS[rules.colors], keep=rules.keep)

    def table(
        self, record: Playthrough[State], moment: LogEntry[State], *, in_passing: bool = False
    ) -> JumbleTable:
        state, event, ending = moment.state, moment.event, record.referee.ending(moment.state)
        last_roll = moment.fold(_note_roll, _LastRoll())
        grabbed = taker = keeper = None
        if isinstance(event, Grab) and moment.before is not None:
            grabbed, taker = event.move, event.seat
            gained = state.hands[event.seat] - moment.before.state.hands[event.seat]
            keeper = event.seat if event.move[1] in gained else None
        colors = state.rules.faces[:-1]
        return JumbleTable(
            hands=[in_order(hand) for hand in state.hands],
            piles=[PILE - sum(color in hand for hand in state.hands) for color in colors],
            faces=last_roll.faces,
            results=last_roll.results,
            round=moment.rounds,
            caller=state.caller,
            seat=None if ending else state.to_act,
            grabbed=grabbed,
            taker=taker,
            keeper=keeper,
            winners=None if ending is None else list(ending.winners),
        )

    def beat(self, record: Playthrough[State], moment: LogEntry[State]) -> str:
        return _BEATS.get(type(moment.event), "")

    def prompt(self, record: Playthrough[State], seats: frozenset[int]) -> Prompt | None:
        if record.state.finishers:
            shouters = [seat for seat in record.state.finishers if seat in seats]
            return Prompt("shout", shouters) if shouters else None
        if record.to_act is None:
            return Prompt("roll")
        return Prompt("grab", record.legal_moves) if record.to_act in seats else None

    def advice(
        self, record: Playthrough[State], table: Solved[State], values: MoveValues
    ) -> Advice:
        worth = values()
        hints = {
            f"{seat} {color}": numeric(Rounded(win), ".1%") for (seat, color), win in worth.items()
        }
        player = record.names[record.state.wilds[0]]
        said = [tr("Each card shows {player}'s chance to win if it is taken.", player=player)]
        all_equal = max(worth.values()) - min(worth.values()) < 1e-9
        by_size = isinstance(table, SolvedTable) and table.model.space.detail == "sizes"
        if all_equal and by_size and len(record.players) == 2:
            said.append(
                tr(
                    "With two players only the number of cards matters, so all grabs are equally "
                    "good."
                )
            )
        elif all_equal and len(worth) > 1:
            said.append(tr("These are all equally good."))
        return Advice(hints, sentences(*said))

    def seats_needed(self, record: Playthrough[State], command: JumbleCommand) -> frozenset[int]:
        if command["action"] == "shout":
            return frozenset([seat_of(command["seat"], record.names)])
        # Anybody at the table may start a roll. Real dice speak for every seat.
        return record.people if "faces" in command else frozenset()

    def joint_command(self, record: Playthrough[State]) -> Shown | None:
        return {"action": "roll"} if between_rounds(record) else None

    def perform(self, game: _Playable, command: JumbleCommand) -> None:
        if command["action"] == "shout":
            game.shout(command["seat"])
        else:
            game.roll(command.get("faces"))

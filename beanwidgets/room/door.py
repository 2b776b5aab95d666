"""The screen for a device that has not joined: the code, then a name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, get_args

from ..core.activity import Refused, Viewer
from ..core.errors import BeanError
from . import limits
from .limits import Allowance, ByAddress
from .roster import NameTaken, read_name
from .screen import Screen
from .settings import Settings, same
from .state import RoomState
from .views import AskToJoin, DoorCommand, DoorView, GiveCode, StopKnocking

_WRONG_CODE = "That is not this room's code. Check it against your teacher's screen."
_WRONG_TOKEN = "That is not the token. It is in the address that “beanwidgets play” printed."
_TOO_MANY = "There have been too many wrong tries. Use the link or the QR code, or wait a minute."


class Porter:
    """Checks codes, and slows down whoever guesses them or floods the room with names."""

    def __init__(self) -> None:
        self._guesses = ByAddress(*limits.GUESSES_FROM_ONE_ADDRESS)
        self._all_guesses = Allowance(*limits.GUESSES_IN_ALL)
        self._joins = ByAddress(*limits.JOINS_FROM_ONE_ADDRESS)

    def check(self, settings: Settings, typed: str, address: str) -> None:
        token = settings.token
        if token is None:
            unguessable = same(typed, settings.link_code)
            letters = "".join(filter(str.isalnum, typed)).upper()
            right = same(letters, settings.code)
        else:
            right = not token or same(typed.strip(), token)
            unguessable = right and len(token) not in range(1, 16)
        if unguessable:
            return
        allowances = self._guesses.of(address), self._all_guesses
        # A right code is refused too, or guessing could go on at full speed.
        if not all(allowance.has_any() for allowance in allowances):
            raise Refused(_TOO_MANY)
        if not right:
            for allowance in allowances:
                allowance.spend()
            raise Refused(_WRONG_CODE if token is None else _WRONG_TOKEN)

    def count_a_join(self, address: str) -> None:
        if not self._joins.of(address).take():
            raise Refused("Too many names have come from this network. Try again in a minute.")


class Door(Screen):
    commands = get_args(DoorCommand)

    def __init__(
        self, room: Callable[[], RoomState], porter: Porter, secret: str, address: str
    ) -> None:
        super().__init__()
        self._room, self._porter, self._secret, self._address = room, porter, secret, address
        #: The code has been given.
        self.admitted = False
        self.note = self._taken = ""

    def try_code(self, code: str) -> None:
        """One that came with the link. If it is wrong, the screen says so and asks for another."""
        try:
            if code or self._room().settings.token == "":
                self._admit(code)
        except BeanError as error:
            self.note = str(error)

    def view(self, viewer: Viewer) -> DoorView:
        room = self._room()
        knock, title = room.knocks.get(self._secret), ""
        needs: Literal["code", "token", "name"] = "token" if room.is_for_play else "code"
        if self.admitted and not room.is_for_play:
            needs, title = "name", room.course.source.title if room.course else ""
        return DoorView(
            kind="door",
            title=title,
            needs=needs,
            note=self.note,
            taken=self._taken,
            knock=knock.number if knock else "",
        )

    def _admit(self, code: str) -> None:
        room = self._room()
        self._porter.check(room.settings, code, self._address)
        if room.is_for_play and room.roster.with_secret(self._secret) is None:
            self._add_a_browser(room)
        self.admitted, self.note = True, ""

    def _add_a_browser(self, room: RoomState) -> None:
        self._porter.count_a_join(self._address)
        if len(room.roster) >= limits.MOST_STUDENTS:
            # Every private window counts as new, and there is no teacher to clear them away.
            absent = [student for student in room.roster if not student.here]
            if absent:
                room.remove(min(absent, key=lambda student: student.acted))
        room.roster.add(f"Browser {room.settings.students_ever + 1}", self._secret)

    def _on_code(self, viewer: Viewer, command: GiveCode) -> None:
        self._admit(command["code"])

    def _inside(self) -> RoomState:
        room = self._room()
        if not self.admitted or room.is_for_play:
            raise Refused("Type the room's code first.")
        return room

    def _on_join(self, viewer: Viewer, command: AskToJoin) -> None:
        room, self._taken, self.note = self._inside(), "", ""
        try:
            name = room.roster.free_name(command["name"])
        except NameTaken:
            self._taken = read_name(command["name"])
            return
        if room.settings.locked:
            raise Refused("This room is locked. Ask your teacher to unlock it.")
        self._porter.count_a_join(self._address)
        room.roster.add(name, self._secret)
        room.end_knock(self._secret)

    def _on_knock(self, viewer: Viewer, command: AskToJoin) -> None:
        room = self._inside()
        student = room.roster.named(command["name"])
        if student is None:
            raise BeanError("Nobody here has that name now. Press Join.")
        room.knock(self._secret, student)
        self._taken = ""

    def _on_stop_knocking(self, viewer: Viewer, command: StopKnocking) -> None:
        self._room().end_knock(self._secret)


class Shut(Screen):
    """For a teacher's page that was opened without its secret."""

    def view(self, viewer: Viewer) -> DoorView:
        return DoorView(kind="door", title="", needs="link", note="", taken="", knock="")

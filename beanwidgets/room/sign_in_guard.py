"""Checking codes, and slowing down whoever guesses them or floods the room with names."""

from __future__ import annotations

from typing import NamedTuple

from ..core.activity import Refused
from ..core.text.words import tr
from . import limits
from .limits import BySender, TokenBucket
from .roster import Roster, Student
from .server.addresses import LOOPBACK
from .storage.settings import Settings, as_room_code, as_sign_in_code, same

_WRONG_CODE = tr("That is not this room's code. Check it against your teacher's screen.")
_WRONG_TOKEN = tr("That is not the token. It is in the address that “beanwidgets play” printed.")
_TOO_MANY = tr(
    "There have been too many wrong tries. Use the link or the QR code, or wait a minute."
)
_NOT_A_CODE = tr(
    "A sign-in code has four letters and then three digits. Your teacher can look it up."
)


class Sender(NamedTuple):
    address: str
    #: What the browser calls itself. A program can make up any number of these.
    device: str


class _Guesses:
    def __init__(self) -> None:
        self._by_address = BySender(*limits.GUESSES_FROM_ONE_ADDRESS)
        self._in_all = TokenBucket(*limits.GUESSES_IN_ALL)

    def of(self, sender: Sender) -> list[TokenBucket]:
        return [self._by_address.of(sender.address), self._in_all]


class SignInGuard:
    def __init__(self) -> None:
        self._at_the_room, self._at_students = _Guesses(), _Guesses()
        # A child who guesses is stopped long before the class's own allowance is used up.
        self._guesses_by_device = BySender(*limits.GUESSES_FROM_ONE_DEVICE)
        self.allow_more_names()

    def allow_more_names(self) -> None:
        self._joins_by_device = BySender(*limits.JOINS_FROM_ONE_DEVICE)
        self._joins_by_address = BySender(*limits.JOINS_FROM_ONE_ADDRESS)
        self._joins_from_here = TokenBucket(*limits.JOINS_FROM_THIS_COMPUTER)
        self.has_refused_names = False

    def check(self, settings: Settings, typed: str, sender: Sender) -> None:
        """The room's code, or the token of the page with no code."""
        token = settings.token
        if token is None:
            unguessable = same(typed, settings.link_code)
            right = same(as_room_code(typed), settings.code)
        else:
            right = not token or same(typed.strip(), token)
            unguessable = right and len(token) not in range(1, 16)
        if unguessable:
            return
        _count_a_guess(self._at_the_room.of(sender), _TOO_MANY, right=right)
        if not right:
            raise Refused(_WRONG_CODE if token is None else _WRONG_TOKEN)

    def owner_of(self, roster: Roster, typed: str, sender: Sender) -> Student:
        """Of a sign-in code."""
        code = as_sign_in_code(typed)
        if code is None:
            raise Refused(_NOT_A_CODE)
        student = roster.with_code(code)
        buckets = [self._guesses_by_device.of(sender.device), *self._at_students.of(sender)]
        too_many = tr("There have been too many wrong tries. Wait a minute, and ask your teacher.")
        _count_a_guess(buckets, too_many, right=student is not None)
        if any(code in removed.codes for removed in roster.removed.values()):
            raise Refused(tr("You were removed from the room today. Your teacher can undo that."))
        if student is None:
            raise Refused(
                tr("Nobody here has that code. Check it, or ask your teacher to look it up.")
            )
        return student

    def check_may_guess(self, sender: Sender) -> None:
        """Before telling anybody that their code is another class's."""
        buckets = [*self._at_the_room.of(sender), *self._at_students.of(sender)]
        _count_a_guess([*buckets, self._guesses_by_device.of(sender.device)], _TOO_MANY, right=True)

    def count_a_join(self, sender: Sender) -> None:
        by_address = self._joins_by_address.of(sender.address)
        if sender.address == LOOPBACK:
            by_address = self._joins_from_here
        if not (self._joins_by_device.of(sender.device).take() and by_address.take()):
            self.has_refused_names = True
            raise Refused(
                tr("Too many new names have come from here. Your teacher can allow more.")
            )


def _count_a_guess(buckets: list[TokenBucket], too_many: str, *, right: bool) -> None:
    # A right code is refused too, or guessing could go on at full speed.
    if not all(bucket.has_any() for bucket in buckets):
        raise Refused(too_many)
    if not right:
        for bucket in buckets:
            bucket.spend()

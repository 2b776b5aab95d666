"""One open page: who is behind it, and what it has been sent."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple, Protocol, TypedDict

from ...core.text.languages import ENGLISH, Language, find_language, languages
from ...core.text.words import localized
from ...core.views import words_for
from .. import limits
from ..limits import TokenBucket
from ..screens.join import JoinScreen
from ..screens.screen import Screen
from ..storage.settings import Settings

_ENVELOPE = ("id", "page", "n")
_MOST_LANGUAGES = 20
_PAGE = re.compile(r"\w{1,32}", re.ASCII)
#: A view has no loops, and looking for them would take as long as writing it.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class _Hello(TypedDict):
    """A page's first message."""

    action: Literal["hello"]
    role: Literal["student", "teacher", "projector", "preview"]
    #: A student's browser makes its own up, so that joining twice is the same as joining once.
    secret: str
    code: str


class Hello(_Hello, total=False):
    #: It stays the same when one student signs out, and the next signs in.
    device: str
    #: A sign-in code that came with the link, and the secret that this browser had until then.
    card: str
    replaces: str
    #: The page was open already, and has only connected again.
    again: bool
    #: Those that the browser asks for, in its order.
    languages: list[str]
    #: The one that was picked with the switch on this page, if any.
    picked: str


class Number(NamedTuple):
    """A page numbers its commands, so that one which it sends twice is carried out once."""

    page: str
    n: int


def sender_of(message: Mapping[str, object]) -> dict[str, object]:
    """What a reply repeats, for the page to know it by."""
    return {key: message[key] for key in _ENVELOPE if isinstance(message.get(key), str | int)}


def command_in(message: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in message.items() if key not in _ENVELOPE}


def number_of(message: Mapping[str, object]) -> Number | None:
    page, n = message.get("page"), message.get("n")
    if isinstance(page, str) and _PAGE.fullmatch(page) and type(n) is int and 0 < n < 10**9:
        return Number(page, n)
    return None


class Socket(Protocol):
    """The connection."""

    def send(self, text: str) -> None: ...

    def hang_up(self, reason: str, *, for_good: bool) -> None: ...

    @property
    def is_behind(self) -> bool:
        """What was sent before has not all left yet."""


class Connection:
    def __init__(self, socket: Socket, address: str) -> None:
        self.socket, self.address = socket, address
        self.opened = time.monotonic()
        self.role: str | None = None
        #: A digest of a student's.
        self.secret = ""
        self.join_screen: JoinScreen | None = None
        #: A teacher's or a projector's.
        self.screen: Screen | None = None
        self.bucket = TokenBucket(*limits.COMMANDS)
        self.refusals = self.postponed = 0
        self.replies: list[Mapping[str, object]] = []
        self._browsers_language = ENGLISH
        self.picked_language: Language | None = None
        #: The one that it was last drawn in.
        self.language = ENGLISH
        self._sent: dict[str, str] = {}

    def note_languages(self, hello: Hello) -> None:
        wanted = filter(None, map(find_language, hello.get("languages", [])[:_MOST_LANGUAGES]))
        self._browsers_language = next(wanted, ENGLISH)
        self.picked_language = find_language(hello.get("picked"))

    def language_in(self, settings: Settings) -> Language:
        """The switch on the page comes first, then the teacher's choice, and then the browser's."""
        return self.picked_language or languages().get(settings.language) or self._browsers_language

    def as_json(self, traits: Mapping[str, object]) -> dict[str, str]:
        """Each trait in this page's language. English is sent as it stands, to save the copying."""
        said = traits if self.language is ENGLISH else localized(traits, self.language)
        encoded = {name: _ENCODER.encode(value) for name, value in said.items()}
        return {"words": _words_as_json(self.language), **encoded}

    def hang_up(self, reason: str, *, for_good: bool) -> None:
        self.socket.hang_up(localized(reason, self.language), for_good=for_good)

    def deliver(self, traits: Mapping[str, str]) -> None:
        """Send the replies, after whichever of these pieces of JSON the page does not have."""
        news = {name: text for name, text in traits.items() if self._sent.get(name) != text}
        if news or self.replies:
            self._sent |= news
            changes = ",".join(f'"{name}":{text}' for name, text in news.items())
            replies = json.dumps(localized(self.replies, self.language))
            self.socket.send(f'{{"set":{{{changes}}},"replies":{replies}}}')
            self.replies = []


@cache
def _words_as_json(language: Language) -> str:
    return _ENCODER.encode(words_for(language))

"""The room over HTTP: one page, its script, a WebSocket, and the teacher's endpoint."""

from __future__ import annotations

import asyncio
import gzip
import json
import logging
import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar
from urllib.parse import quote, unquote, urlsplit
from weakref import WeakSet

from tornado.http1connection import HTTP1Connection
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, HTTPError, RequestHandler, stream_request_body
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ...core.commands import fits
from ...core.display import art
from ...core.display.pages import render
from ...core.storage.files import JsonObject
from ...core.text.languages import ENGLISH, Language, find_language, languages, speaking
from ...core.text.words import localized, tr
from .. import limits
from ..storage.settings import same
from ..teacher_commands import ShowTab
from . import addresses
from .classes import Classes, HostedClass
from .connection import Connection

#: A page must say who it is this soon, and a phone that is silent for the longer time is asleep.
GREETING_SECONDS, SILENT_SECONDS = 10, 25
_PING_SECONDS = 8
#: The longest lesson, with every character escaped.
_MOST_FROM_PYTHON = 1_500_000
#: A page reconnects after the first of these, and shows the reason after the second.
TRY_AGAIN, FOR_GOOD = 4000, 4001

_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; "
    "connect-src {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_WRONG_HOST = tr(
    "This room does not answer to that name. Use the address on the teacher's screen. Behind "
    "a proxy, the room must be started with --address."
)


def _read_message(text: str | bytes) -> JsonObject:
    """Empty for anything that is not a JSON object."""
    try:
        message = json.loads(text, parse_constant=lambda name: None)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


class _Guarded(RequestHandler):
    def initialize(self, classes: Classes) -> None:
        self.classes = classes

    @property
    def public_address(self) -> str:
        return self.classes.first.room.settings.address

    def class_at(self, folder: str) -> HostedClass | None:
        """A proxy may leave its prefix on a path, or take it off."""
        prefix = unquote(urlsplit(self.public_address).path) or "/"
        return self.classes.at(folder.removeprefix(prefix if folder.startswith(prefix) else "/"))

    def refuse_as_missing(self) -> None:
        self.refuse(404, tr("There is no such page. Check the address."))

    @property
    def visitor(self) -> str:
        """Only a proxy on this computer is believed about whom it speaks for."""
        direct = self.request.remote_ip or ""
        if self.public_address and direct == addresses.LOOPBACK:
            forwarded = self.request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
            return forwarded.strip()[:45] or direct
        return direct

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        host, origin = self.request.headers.get("Host", ""), self.request.headers.get("Origin")
        if not addresses.is_our_host(host, self.public_address):
            self.refuse(403, _WRONG_HOST)
        elif origin is not None and not addresses.is_our_origin(origin, host, self.public_address):
            self.refuse(403, "Only the room's own page may do that.")
        else:
            self.admit()

    def admit(self) -> None:
        """A handler's own checks, once the request has passed everybody's."""

    def refuse(self, status: int, words: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(localized(words, self.language))

    @property
    def language(self) -> Language:
        """The first that the request asks for, of those that there are."""
        asked = self.request.headers.get("Accept-Language", "").split(",")
        return next(filter(None, (find_language(each.split(";")[0]) for each in asked)), ENGLISH)

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        # Tornado's own would write the address, which may hold a token.
        if not isinstance(error, HTTPError | asyncio.CancelledError):  # Stopping cancels them.
            logging.error("A request failed", exc_info=error)


class _Missing(_Guarded):
    def get(self) -> None:
        """Nobody types the slash at the end of a class's address, and some type its name."""
        above, _, last = unquote(self.request.path).rpartition("/")
        hosted = self.class_at(f"{above}/{last}/")
        if hosted is None and self.class_at(f"{above}/") is self.classes.first:
            hosted = self.classes.called(last)
        if hosted is None:
            self.refuse_as_missing()
        else:
            query = f"?{self.request.query}" if self.request.query else ""
            self.redirect(f"./{quote(hosted.room.settings.path)}{query}")


class _Page(_Guarded):
    def get(self, folder: str, role: str | None) -> None:
        hosted = self.class_at(folder)
        if hosted is None:
            if role == "teacher" and folder != "/":  # The bookmark of a class that was deleted.
                self.redirect("../teacher")
            else:
                self.refuse_as_missing()
            return
        nonce = secrets.token_urlsafe(16)
        # Older Safari does not take 'self' to cover WebSockets.
        hosts = {self.request.headers["Host"], urlsplit(self.public_address).netloc} - {""}
        sockets = [
            "'self'",
            *(f"{s}://{h}" for h in sorted(hosts) for s in ("ws", "wss") if "[" not in h),
        ]
        policy = _POLICY.format(nonce=nonce, sockets=" ".join(sockets))
        self.set_header("Content-Security-Policy", policy)
        room = hosted.room
        with speaking(languages().get(room.settings.language) or self.language):
            page = render(
                "room.html",
                title=room.settings.name or "beanwidgets",
                role=role or "student",
                room=room.settings.key("name", 12),
                nonce=nonce,
                is_a_class=not room.is_for_play,
            )
        self.finish(page)


@cache
def _script(name: str) -> tuple[bytes, bytes]:
    plain = art.bundle(name).encode()
    return plain, gzip.compress(plain, mtime=0)


class _Script(_Guarded):
    def get(self, name: str) -> None:
        plain, packed = _script(name)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(packed)
        else:
            self.finish(plain)


@stream_request_body
class _FromPython(_Guarded):
    """Only the teacher may send much, so the secret is checked before the body is read."""

    def admit(self) -> None:
        self._body = bytearray()
        given = self.request.headers.get("Authorization", "")
        theirs = [c for c in self.classes.all if same(given, f"Bearer {c.room.settings.secret}")]
        if not theirs:
            self.refuse(403, "That needs the teacher's secret.")
            return
        self.dispatcher = theirs[0].dispatcher
        if isinstance(self.request.connection, HTTP1Connection):
            self.request.connection.set_max_body_size(_MOST_FROM_PYTHON)

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        command = _read_message(bytes(self._body))
        showing = command.pop("showing", None)
        tab = showing if fits(showing, ShowTab) else None
        with speaking(self.language):
            self.finish(await self.dispatcher.request(command, tab))


class _Socket(_Guarded, WebSocketHandler):
    def admit(self) -> None:
        if hosted := self.class_at(self.path_args[0]):
            self.dispatcher = hosted.dispatcher
        else:
            self.refuse_as_missing()

    def check_origin(self, origin: str) -> bool:
        return True  # `prepare` has, and it knows the proxy's address.

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._heard = time.monotonic()
        self._writing: asyncio.Future[None] | None = None
        self._connection = Connection(self, self.visitor)
        self._timer = asyncio.get_running_loop().call_later(_PING_SECONDS, self._check)
        self.dispatcher.router.arrive(self._connection)

    def on_message(self, message: str | bytes) -> Awaitable[None]:
        self._heard = time.monotonic()
        size = len(message.encode() if isinstance(message, str) else message)
        self.dispatcher.receive(self._connection, _read_message(message), size)
        return asyncio.sleep(0)  # The others get a turn between two of one page's messages.

    def on_pong(self, data: bytes) -> None:
        self._heard = time.monotonic()

    def on_close(self) -> None:
        if "_connection" in vars(self):
            self._timer.cancel()
            self.dispatcher.router.depart(self._connection)

    def _check(self) -> None:
        now, connection = time.monotonic(), self._connection
        nameless = connection.role is None and now - connection.opened > GREETING_SECONDS
        if nameless or now - self._heard > SILENT_SECONDS:
            self.dispatcher.router.depart(connection)
            self.hang_up("Nothing was heard.", for_good=False)
            return
        with suppress(WebSocketClosedError):
            self.ping()
            self._timer = asyncio.get_running_loop().call_later(_PING_SECONDS, self._check)

    def send(self, text: str) -> None:
        if self.is_behind:
            self._unsent += len(text)
            if self._unsent > limits.MOST_UNSENT_BYTES:
                self.dispatcher.router.depart(self._connection)
                self.hang_up("This page is not keeping up.", for_good=False)
                return
        else:
            self._unsent: int = 0
        with suppress(WebSocketClosedError):
            self._writing = self.write_message(text)
            self._writing.add_done_callback(lambda done: done.cancelled() or done.exception())

    def hang_up(self, reason: str, *, for_good: bool) -> None:
        self.close(FOR_GOOD if for_good else TRY_AGAIN, reason)

    @property
    def is_behind(self) -> bool:
        return self._writing is not None and not self._writing.done()


class _LimitedServer(HTTPServer):
    """It closes at once a connection that there is no room for."""

    _streams: ClassVar[WeakSet[IOStream]] = WeakSet()

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if len(self._streams) >= limits.MOST_CONNECTIONS:
            self._streams.difference_update([old for old in self._streams if old.closed()])
        if len(self._streams) >= limits.MOST_CONNECTIONS:
            stream.close()
        else:
            self._streams.add(stream)
            super().handle_stream(stream, address)


def http_server(classes: Classes) -> HTTPServer:
    return _LimitedServer(
        _application(classes),
        max_body_size=limits.MOST_MESSAGE_BYTES,
        max_header_size=32_000,
        idle_connection_timeout=15,
        body_timeout=15,
    )


def _application(classes: Classes) -> Application:
    shared = {"classes": classes}
    return Application(
        [
            (r".*/((?:play|room|teacher)\.js)", _Script, shared),
            (r"(.*/)socket", _Socket, shared),
            (r".*/python", _FromPython, shared),
            (r"(.*/)(teacher|projector|preview)?", _Page, shared),
            (r".*", _Missing, shared),
        ],
        # Between the two limits, a message is refused in words. Past this one, the line is cut.
        websocket_max_message_size=4 * limits.MOST_MESSAGE_BYTES,
        log_function=lambda handler: None,
    )

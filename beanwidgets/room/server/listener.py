"""A server's port, and who can reach it."""

from __future__ import annotations

import errno
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ...core.errors import BeanError
from ...core.text.words import tr
from . import addresses

#: Systems hand out higher ports by themselves, so one of those may be taken tomorrow.
_PORTS = range(20_000, 32_768)
_NETWORK_SECONDS = 5


class Listener:
    """It takes the port that is `asked` for; or else the one it had `before`, or the `usual`."""

    def __init__(self, asked: int, before: int, usual: int, *, shared: bool) -> None:
        self._shared = shared
        self._network: tuple[float, list[str]] = (-_NETWORK_SECONDS, [])
        others = [secrets.choice(_PORTS) for _ in range(50)]
        choices = [asked] if asked else list(filter(None, [before or usual, *others]))
        self.port, self._bound = self._bind(choices, before)
        #: Something that the teacher should know.
        self.notice = ""
        if before and not asked and self.port != before:
            self.notice = tr(
                "Another program has this room's port, {before}, so its address has "
                "changed. Students come back with their sign-in codes.",
                before=before,
            )

    def _sockets(self, port: int) -> list[socket.socket]:
        if self._shared:
            # Some systems would let us share a port with a program that has it on loopback alone.
            for trial in bind_sockets(port, addresses.LOOPBACK):
                trial.close()
        where = addresses.EVERYWHERE if self._shared else addresses.LOOPBACK
        return bind_sockets(port, where, backlog=1024)

    def _patiently(self, port: int) -> list[socket.socket]:
        """A server that was killed just now lets go of its port a moment after its lock."""
        for _ in range(10):
            with suppress(OSError):
                return self._sockets(port)
            time.sleep(0.1)
        return self._sockets(port)

    def _bind(self, choices: list[int], before: int) -> tuple[int, list[socket.socket]]:
        problem: OSError | None = None
        for port in choices:
            try:
                return port, self._patiently(port) if port == before else self._sockets(port)
            except OSError as error:
                problem = error
        in_use = problem is not None and problem.errno == errno.EADDRINUSE
        why = "another program is using it" if in_use else str(problem).lower()
        raise BeanError(
            f"The room cannot have port {port}: {why}. Choose another, or leave it out."
        )

    def start(self, new_server: Callable[[], HTTPServer]) -> None:
        self._new_server = new_server
        self._listen(self._bound)

    def _listen(self, sockets: list[socket.socket]) -> None:
        self._http = self._new_server()
        self._http.add_sockets(sockets)

    def stop(self) -> None:
        self._http.stop()

    def share(self) -> None:
        """Pages that are open stay connected."""
        if self._shared:
            return
        self._http.stop()
        self._shared = True
        try:
            self._listen(self._sockets(self.port))
        except OSError as error:
            self._shared = False
            self._listen(self._sockets(self.port))
            raise BeanError(
                tr(
                    "The room cannot be shared on port {port}: {error}.",
                    port=self.port,
                    error=error,
                )
            ) from None

    def network(self) -> list[str] | None:
        """This computer's addresses. None unless it is shared."""
        if self._shared and time.monotonic() - self._network[0] > _NETWORK_SECONDS:
            self._network = time.monotonic(), addresses.on_the_network()
        return self._network[1] if self._shared else None

"""Makes Jupyter's server pass on each of a kernel's messages at once.

An answer to a click is several small messages. TCP holds the second until the browser has
acknowledged the first, which it may put off for 40 ms or more.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Undelayed(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        with suppress(AssertionError):  # Tornado's way of saying that the browser has gone.
            self.websocket_handler.set_nodelay(True)
        return super().connect()  # type: ignore[no-untyped-call, unused-ignore]

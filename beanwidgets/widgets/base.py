"""What all our widgets share: one bundle, one `view`, and clicks that are always answered."""

from __future__ import annotations

import threading
import time
from functools import cache
from typing import Any

import anywidget
import traitlets

from ..core import art
from ..core.errors import BeanError
from ..core.forecast import Work
from . import outputs

#: How long one slice of background work may keep a click waiting.
SLICE_SECONDS = 0.025

Message = dict[str, Any]


@cache
def bundle() -> str:
    return (art.STATIC / "widget.js").read_text(encoding="utf-8")


class BeanWidget(anywidget.AnyWidget):
    """A click arrives as {"action": name, ...} and is handled by the method `_on_<name>`."""

    _esm = traitlets.Unicode(bundle()).tag(sync=True)
    #: All that the browser may know.
    view: Any = traitlets.Dict(read_only=True).tag(sync=True)
    #: There is background work to do. The browser asks for a slice whenever it is idle.
    working = traitlets.Bool(read_only=True).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        #: The user holds this widget, so rerunning a cell must not close it.
        self.kept = True
        self._work: Work[None] | None = None
        self._slicing = threading.Lock()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        reply = {"id": message.get("id"), "error": "That was interrupted. Try again."}
        try:
            handler = getattr(self, f"_on_{message.get('action')}", None)
            if handler is None:
                raise BeanError("This page is older than the Python behind it. Reload the page.")
            reply = {"id": message.get("id"), **(handler(message) or {})}
        except BeanError as error:
            reply["error"] = str(error)[:800]
        except Exception as error:
            reply["error"] = f"Something went wrong in Python: {error!r:.300}"
            self.log.exception("A click failed")
        finally:
            self.send(reply)

    def _start(self, work: Work[None] | None) -> None:
        self._work = work
        self.set_trait("working", work is not None)

    def _on_think(self, message: Message) -> None:
        with self._slicing:
            work, until = self._work, time.perf_counter() + SLICE_SECONDS
            going = False
            try:
                for _ in work or ():
                    if time.perf_counter() > until or work is not self._work:
                        going = True
                        break
            finally:
                if not going and work is self._work:
                    self._start(None)

    def _on_resend(self, message: Message) -> None:
        self.send_state([key for key in self.keys if not key.startswith("_")])

    def _stand_in(self) -> dict[str, str]:
        """What to show, by MIME type, where the widget cannot run."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return outputs.shown(self, {**data, **self._stand_in()}, metadata)

    def close(self) -> None:
        if self.comm is not None:
            self._work = None
            self.layout.close()
        super().close()  # type: ignore[no-untyped-call, unused-ignore]

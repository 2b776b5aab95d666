"""Running a function as a cell would, and keeping its outputs."""

from __future__ import annotations

import base64
import io
import sys
from collections.abc import Callable
from typing import Any

from IPython.core.formatters import DisplayFormatter
from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output

from ..core.errors import BeanError, own_traceback
from ..core.storage.files import JsonObject


def outputs_of(call: Callable[[], object]) -> list[JsonObject]:
    """What it prints, displays, plots and returns. An error is one more output."""
    open_before, last = _open_figures(), []
    with capture_output() as captured:
        try:
            last = _result(call(), open_before)
        except (Exception, SystemExit) as error:
            last = [_failure(error)]
        finally:
            for number in _open_figures() - open_before:
                sys.modules["matplotlib.pyplot"].close(number)
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    return [
        *(_stream(name, text) for name, text in streams.items() if text),
        *(_display(each.data, each.metadata) for each in captured.outputs),
        *last,
    ]


def _failure(error: BaseException) -> JsonObject:
    """A game's refusal, as when it is over, is only words. A slip shows where it was made."""
    if isinstance(error, BeanError) and not isinstance(error, AttributeError | KeyError):
        return _display({"text/plain": str(error)})
    return _stream("stderr", own_traceback(error))


def _result(value: object, open_before: set[int]) -> list[JsonObject]:
    """The figures that were drawn, and the value unless it is only a part of one."""
    numbers = sorted(_open_figures() - open_before)
    figures = [sys.modules["matplotlib.pyplot"].figure(number) for number in numbers]
    first = value[0] if isinstance(value, list | tuple) and value else value
    if type(first).__module__.startswith("matplotlib."):
        own = getattr(first, "figure", None)
        figures += [own] if own is not None and own not in figures else []
        value = None
    found = [_display({"image/png": _png(each), "text/plain": "A plot"}) for each in figures]
    if value is not None:
        shell = get_ipython()
        formatter = (shell and shell.display_formatter) or DisplayFormatter()
        data, metadata = formatter.format(value)  # type: ignore[no-untyped-call, unused-ignore]
        found += [_display(data, metadata)] if data else []
    return found


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _png(figure: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", bbox_inches="tight")
    return file.getvalue()


def _stream(name: str, text: str) -> JsonObject:
    return {"output_type": "stream", "name": name, "text": text}


def _display(data: JsonObject, metadata: JsonObject | None = None) -> JsonObject:
    encoded = {
        kind: base64.b64encode(each).decode() if isinstance(each, bytes) else each
        for kind, each in data.items()
    }
    return {"output_type": "display_data", "data": encoded, "metadata": metadata or {}}

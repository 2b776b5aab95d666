"""How a widget lives in a notebook's outputs: closed when replaced, and still shown when dead."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from ..core.storage.files import JsonObject


class Closable(Protocol):
    """A widget of ours."""

    #: The user holds it, so rerunning a cell must not close it.
    kept: bool

    def close(self) -> None: ...


#: For each cell, the run that last showed something of ours, and what it showed.
_cells: dict[str, tuple[str, list[Closable]]] = {}
#: For each cell and kind of work: its latest run, what that began, and what earlier runs left.
_begun: dict[tuple[str, str], tuple[str, list[Any], list[Any]]] = {}

#: For each cell, what the run before that one showed.
_replaced: dict[str, list[Closable]] = {}
#: For each place in a cell: a box with its latest widget, and boxes under the earlier ones' ids.
_forwarding: dict[object, tuple[Any, list[Any]]] = {}
#: Jupyter saves every two minutes, which is less than this many runs of a cell take.
_MOST_RERUNS = 30

T = TypeVar("T")


def _request() -> JsonObject:
    """The message that is running the current cell, if the host says."""
    try:
        request: JsonObject = sys.modules["IPython"].get_ipython().kernel.get_parent()
        return request if request["header"]["msg_type"] == "execute_request" else {}
    except (AttributeError, KeyError, TypeError):
        return {}


def _cell_of(request: JsonObject) -> str | None:
    metadata = request.get("metadata", {})
    cell: str | None = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell


def succeed(kind: str, work: T) -> T | None:
    """Note the work that a cell has begun, and return what its last run left in that place."""
    request = _request()
    cell = _cell_of(request)
    if cell is None:
        return None
    run = request["header"]["msg_id"]
    last_run, new, old = _begun.get((cell, kind), (run, [], []))
    if last_run != run:
        new, old = [], [*new, *old]
    _begun[cell, kind] = run, [*new, work], old[1:]
    return old[0] if old else None


def after_each_cell(call: Callable[[], None]) -> Callable[[], None]:
    """Returns how to stop. Outside IPython there are no cells."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return lambda: None

    def heard(result: object) -> None:
        call()

    def stop() -> None:
        with suppress(ValueError):
            shell.events.unregister("post_run_cell", heard)

    shell.events.register("post_run_cell", heard)
    return stop


def shown(widget: Closable, data: JsonObject, given: JsonObject) -> Any:
    request = _request()
    if cell := _cell_of(request):
        _replace(cell, request["header"]["msg_id"], widget)
    elif request and not request["content"].get("allow_stdin") and not _in_voila():
        # nbconvert --execute keeps the widget, which is blank without a network. So add a picture.
        from IPython.display import publish_display_data

        picture = data["text/html"].replace("<img ", '<img class="beanwidgets-stand-in" ')
        publish_display_data({"text/html": picture, "text/plain": data["text/plain"]})  # type: ignore[no-untyped-call, unused-ignore]
    return data, {**given, **metadata()}


def _in_voila() -> bool:
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def metadata() -> JsonObject:
    """Lets launch/contents.py tell, when the notebook is reopened, whether this kernel is alive."""
    try:
        import psutil

        return {"beanwidgets": {"process": os.getpid(), "started": psutil.Process().create_time()}}
    except Exception:  # No psutil in a browser, and some sandboxes refuse it.
        return {}


def _replace(cell: str, run: str, widget: Closable) -> None:
    """Running a cell again wipes its output, so close the boards that were only there."""
    last_run, shown_so_far = _cells.get(cell, (run, []))
    if last_run != run:
        _replaced[cell], shown_so_far = shown_so_far, []
    _cells[cell] = run, [*shown_so_far, widget]
    # Each makes way for the one that takes its place in the cell. Any beyond those go to the last.
    for place, old in enumerate(_replaced.get(cell, [])):
        still_shown = any(old in widgets for _, widgets in _cells.values())
        if place >= len(shown_so_far) and not old.kept and not still_shown:
            retire(old, widget, (cell, place))


def retire(old: Any, new: Any, place: object) -> None:
    """Close a widget, and show the latest in its `place` wherever a saved notebook asks for it.

    A notebook that is reloaded is the one that was last saved, whose outputs name the widgets of
    that time. Without this, JupyterLab would print "model not found" for them.
    """
    from ipywidgets import Box

    if place not in _forwarding:
        _forwarding[place] = Box(layout={"display": "block"}), []
    latest, earlier = _forwarding[place]
    latest.children = [new]
    if old.comm is not None:
        name = old.model_id
        old.close()
        earlier.append(Box([latest], layout=latest.layout, model_id=name))
    if len(earlier) > _MOST_RERUNS:
        earlier.pop(0).close()

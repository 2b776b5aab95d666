"""Makes a reopened notebook show a still board where its kernel has gone.

JupyterLab prefers a widget to the picture saved beside it, even when the widget is dead, and then
prints "model not found". So the widget is taken out of such outputs as the notebook is opened.
"""

from __future__ import annotations

from typing import Any

import psutil
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET = "application/vnd.jupyter.widget-view+json"


def _alive(kernel: Any) -> bool:
    try:
        process = psutil.Process(kernel["process"])
        same = abs(process.create_time() - kernel["started"]) < 2
        return bool(same and process.status() != psutil.STATUS_ZOMBIE)
    except (psutil.Error, KeyError, TypeError, ValueError, OverflowError):
        return False


def drop_dead_widgets(notebook: object) -> None:
    for cell in _part(notebook, "cells", list):
        for output in _part(cell, "outputs", list):
            kernel = _part(output, "metadata", dict).get("beanwidgets")
            if kernel and not _alive(kernel):
                _part(output, "data", dict).pop(WIDGET, None)


def _part(whole: object, key: str, kind: type) -> Any:
    """Other tools leave nulls in notebooks that Jupyter still opens."""
    part = whole.get(key) if isinstance(whole, dict) else None
    return part if isinstance(part, kind) else kind()


class StillBoards(AsyncLargeFileManager):
    async def get(self, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(*args, **kwargs)  # type: ignore[no-untyped-call]
        if model.get("type") == "notebook" and model.get("content"):
            drop_dead_widgets(model["content"])
        return model

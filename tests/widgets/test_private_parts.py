"""What js/src/reconnect.ts takes for granted, in the code that the installed libraries ship."""

import re
import sys
from pathlib import Path

import anywidget

EXTENSIONS = Path(sys.prefix, "share", "jupyter", "labextensions")


def code_of(folder):
    files = folder.rglob("*.js")
    return re.sub(r"\s+", "", "".join(file.read_text(encoding="utf-8") for file in files))


def test_anywidget_holds_messages_until_a_widget_is_ready():
    waits = r"async_handle_comm_msg\(\.\.\.\w+\)\{[^}]*\.ready[^}]*super\._handle_comm_msg\("
    assert re.search(waits, code_of(Path(anywidget.__file__).parent / "nbextension"))


def test_ipywidgets_takes_messages_through_that_method():
    assert ".on_msg(this._handle_comm_msg.bind(this))" in code_of(EXTENSIONS / "@jupyter-widgets")

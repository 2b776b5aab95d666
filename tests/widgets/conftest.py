import itertools

import pytest

from beanwidgets.widgets import outputs


@pytest.fixture
def run_cell(monkeypatch):
    """Start a run of a cell, as Jupyter tells it to the kernel."""
    runs = itertools.count()
    monkeypatch.setattr(outputs, "_begun", {})

    def run(cell="one"):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": str(next(runs))}}
        monkeypatch.setattr(outputs, "_request", lambda: request)

    run()
    return run

import gc
import itertools
import os
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

os.environ["MPLBACKEND"] = "Agg"
# Otherwise every command that a test starts would load the compiler in the background.
os.environ["BEANWIDGETS_COMPILER"] = "off"
# With so many libraries loaded, collecting as often as usual takes a tenth of the time.
gc.set_threshold(50_000, 20, 100)

# The tests that js/pyodide-tests.mjs names also run under Pyodide, with pytest and chardet alone.
if find_spec("hypothesis"):
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "repeatable",
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=int(os.environ.get("EXAMPLES", "60")),
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path_factory, monkeypatch):
    """A quiz saves where it runs, and carries on from what it finds there."""
    monkeypatch.chdir(tmp_path_factory.mktemp("here"))


@pytest.fixture(autouse=True)
def rationed_by_steps_alone(monkeypatch):
    """The clock can cut a chance's work short, so a busy machine would get other answers."""
    if find_spec("numpy"):
        stopped = SimpleNamespace(monotonic=lambda: 0.0)
        monkeypatch.setattr("beanwidgets.lab.waiting.budget.time", stopped)


@pytest.fixture
def run_cell(monkeypatch):
    """Start a run of a cell, as Jupyter tells it to the kernel."""
    from beanwidgets.widgets import outputs

    runs = itertools.count()
    monkeypatch.setattr(outputs, "_begun", {})

    def run(cell="one"):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": str(next(runs))}}
        monkeypatch.setattr(outputs, "_request", lambda: request)

    run()
    return run

"""Nobody at a board waits for the compiler that our commands start."""

import os
import subprocess
import sys

import pytest

from beanwidgets.core import compiling_ahead
from beanwidgets.launch import cli

from ..room.classes import wait_until

AT_A_BOARD = """
import sys
import beanwidgets as bw
game = bw.MoonBeans(tokens="quick", seed=1)
assert game.record.definition.presenter.hint(game)["moves"]
for _ in game.play_out().review().refinement.work():
    pass
assert "numba" not in sys.modules
"""


def test_a_hint_and_a_review_do_without_the_compiler_while_it_is_at_work():
    command = [sys.executable, "-c", "input()", compiling_ahead.VARIABLE]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as compiler:
        environment = os.environ | {compiling_ahead.VARIABLE: str(compiler.pid)}
        subprocess.run([sys.executable, "-c", AT_A_BOARD], env=environment, check=True)
        compiler.communicate(b"\n")


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_lab_command_leaves_nothing_for_a_cell_to_compile(monkeypatch):
    monkeypatch.setenv(compiling_ahead.VARIABLE, "")
    monkeypatch.setattr(cli.server, "lab", lambda *arguments, **options: 0)
    cli.main(["lab"])
    wait_until(compiling_ahead.is_under_way)
    wait_until(lambda: not compiling_ahead.is_under_way(), seconds=280)
    cell = """
import beanwidgets as bw
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    bw.simulate(bw.MoonBeans([bw.moonbeans.Wizard(), bw.moonbeans.Expert()]), 31)
assert not compiled.buffer
"""
    subprocess.run([sys.executable, "-c", cell], check=True)


def test_a_cell_that_waits_for_the_compiler_says_why(tmp_path):
    cell = """
from beanwidgets.lab.simulation import compiled
compiled._QUIET_SECONDS = -1
import beanwidgets as bw
bw.simulate(bw.Game(bw.games.Pig(10), 2), 50_000)
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", cell], env=environment, capture_output=True)
    assert done.stderr.count(b"Compiling this game") == 1

"""An interrupt that lands while a big library loads must not break it for later cells."""

import subprocess
import sys

import pytest

# Each of a library's modules is interrupted once as it loads, and the cell is run again.
IMPATIENT = """
import signal, sys
import beanwidgets as bw

signal.signal(signal.SIGINT, signal.default_int_handler)
libraries, seen = ("numpy", "scipy", "pandas", "matplotlib", "numba", "openpyxl"), set()

def interrupt(event, details):
    if event == "import" and details[0].startswith(libraries) and details[0] not in seen:
        seen.add(details[0])
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
for attempt in range(12):
    try:
        if {cell}:
            break
    except KeyboardInterrupt:
        pass
else:
    sys.exit("The cell never finished")
assert attempt > 0
"""


@pytest.mark.parametrize(
    "cell",
    [
        "bw.Jumble(2).forecast().win == (0.5, 0.5)",
        "len(bw.Jumble(1).markov_chain().to_frame()) == 6",
        "len(bw.Jumble(2).outcomes().to_frame()) == 36",
        "bw.Jumble(2).outcomes().map(str).plot()",
        "bw.Tally(dict.fromkeys(bw.jumble.FACES, 50)).test().pvalue == 1",
        "bw.explore(bw.Jumble())",
        "bw.simulate(bw.Jumble(), 5000, progress=False).n == 5000",
        "bw.simulate(bw.MoonBeans(), 100, progress=False).n == 100",
    ],
)
def test_a_cell_interrupted_while_a_library_loads_works_when_run_again(cell):
    code = IMPATIENT.format(cell=cell)
    run = subprocess.run([sys.executable, "-c", code], text=True, capture_output=True)
    assert run.returncode == 0, run.stderr


def test_a_board_the_command_a_room_and_a_site_all_start_without_numpy():
    code = """
import sys
import beanwidgets.launch.cli, beanwidgets.room.server.process, beanwidgets.web.running.host
beanwidgets.MoonBeans().widget, beanwidgets.Game(beanwidgets.games.Pig()).widget
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)

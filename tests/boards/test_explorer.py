"""The explorer must run what it shows, and its line must run what the explorer did."""

from textwrap import dedent

import pytest
from IPython.core.interactiveshell import InteractiveShell

import beanwidgets as bw
from beanwidgets.boards.explorer.activity import Explorer
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.moonbeans import Forgetful, Perfect

from ..widgets.clicking import click, think

START = """
import random
import beanwidgets as bw
from beanwidgets.moonbeans import *

def lowest(state):
    return min(Perfect()(state))

def picking(choose):
    return lambda state: choose(Perfect()(state))

class Picker:
    def __call__(self, state):
        return max(Perfect()(state))

class Counting:
    calls = 0
    def __call__(self, state):
        self.calls += 1
        moves = Forgetful(2)(state)
        return moves[self.calls % len(moves)]

class OneRound(bw.jumble.Rules):
    pass

def table(bot, **options):
    return bw.MoonBeans([bot, Perfect()], tokens="quick", **options)
"""
MENDED = "def lowest(state):\n    return state.legal_moves"


@pytest.fixture
def notebook():
    """Runs a cell, and gives the variables."""
    shell = InteractiveShell.instance()

    def run(cell):
        shell.run_cell(dedent(cell)).raise_error()
        return shell.user_ns

    run(START)
    yield run
    InteractiveShell.clear_instance()


def played(notebook, cell, later=""):
    names = notebook(f"{cell}\n_shown = bw.explore(_game, seed=3)")
    explorer = names["_shown"]
    click(explorer, "more", n=12)
    think(explorer)
    notebook(later or "pass")
    think(explorer)
    return explorer, names


@pytest.mark.parametrize(
    ("cell", "later", "part"),
    [
        ("_game = table(lowest)", "", "[lowest, bw.moonbeans.Perfect()]"),
        ("_game = bw.Jumble(2, keep=True, colors=4)", "", "keep=True, colors=4)"),
        ("_game = bw.Jumble(rules=OneRound)", "", "rules=OneRound"),
        ("_game = bw.Game(bw.games.Pig(9), 2)", "", "bw.games.Pig("),
    ],
)
def test_the_line_gives_the_same_games(notebook, cell, later, part):
    explorer, names = played(notebook, cell, later)
    code = explorer.view["code"]
    assert part in code and explorer.code == code
    notebook(f"again = {code}")
    assert names["again"].to_frame().equals(explorer.runs.to_frame())


@pytest.mark.parametrize(
    ("cell", "later", "why"),
    [
        ("_game = table(lowest)", MENDED, "has been written again"),
        ("_game = table(picking(max))", "", "has no name"),
        ("_game = table(Picker())", "", "has no name"),
        ("_game = table(Perfect(), recipes=[Recipe('Jam', 'RB', 9)])", "", "too long to write out"),
        ("_game = bw.Jumble(rules=OneRound)", "OneRound = 5", "OneRound cannot be made again"),
        ("bot = picking(random.choice); _game = table(bot)", "", "answered differently"),
        ("bot = picking(random.Random(1).choice); _game = table(bot)", "", "answered differently"),
        ("bot = Counting(); _game = table(bot)", "", "answered differently"),
        ("k = 9; bot = lambda s: Forgetful(k)(s); _game = table(bot)", "k = 1", "press Reset"),
    ],
)
def test_where_no_line_can_repeat_it_the_explorer_says_so(notebook, cell, later, why):
    explorer, _ = played(notebook, cell, later)
    assert explorer.view["code"] == "" and why in explorer.view["notes"][0]
    assert explorer.code.startswith("# No line can repeat")


def test_changes_made_while_python_was_busy_all_count():
    explorer = bw.explore(bw.MoonBeans([Perfect()] * 2))
    click(explorer, "seat", place=0, bot="Random")
    click(explorer, "resize", more=True)
    click(explorer, "seat", place=1, bot="Forgetful")
    assert explorer.game.record.bots == (bw.moonbeans.Random(), Forgetful(), Perfect())


def test_a_bots_error_keeps_the_line_that_matters():
    def deep(n):
        return deep(n - 1) if n else {}["the line that matters"]

    def shallow(n):
        return [deep(3) for _ in range(n)]

    def bot(state):
        return shallow(1)

    explorer = bw.explore(bw.MoonBeans([bot, Perfect()]))
    click(explorer, "more", n=1)
    think(explorer)
    assert "KeyError: 'the line that matters'" in explorer.view["problem"]


def test_a_long_message_loses_its_middle():
    from beanwidgets.core.errors import abridged

    text = abridged(ValueError(f"The bot raised.\n{'frame ' * 900}\nKeyError\nThe position was x"))
    assert text.startswith("The bot raised.") and text.endswith("KeyError") and len(text) < 1510


def test_the_explorers_own_dice_start_as_the_shared_one():
    explorer = Explorer(bw.Jumble(2), seed=1)
    for settings in {"wild": 3}, {"own dice": True}, {"1 red": 2}:
        explorer.handle(AT_THE_KEYBOARD, {"action": "set", "settings": settings})
    assert explorer.game.state.rules.dice == ((1, 1, 1, 1, 1, 3), (1, 1, 2, 1, 1, 3))

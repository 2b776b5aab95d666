"""Activities with no widget: what each viewer sees, and what each may do."""

import subprocess
import sys

import pytest

import beanwidgets as bw
from beanwidgets.boards.board.activity import Board
from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.boards.explorer.activity import Explorer
from beanwidgets.classroom.dice_data.counter_activity import CounterActivity
from beanwidgets.classroom.dice_data.tally_file import TallyFile
from beanwidgets.core.activity import Refused, Viewer, answer
from beanwidgets.games import Beanstalk, Pig, hold_at
from beanwidgets.jumble import COLORS, Leader

from ..games.variants import AnyThree, Noughts

ADA, BEN, WATCHER = Viewer(frozenset([0])), Viewer(frozenset([1])), Viewer()
TEACHER = Viewer(teaches=True)


def send(activity, viewer, action, **details):
    command = {"action": action, "rev": activity.view(viewer).get("rev"), **details}
    return activity.handle(viewer, command)


def refused(activity, viewer, action, **details):
    before = activity.view(TEACHER)
    with pytest.raises(Refused) as caught:
        send(activity, viewer, action, **details)
    assert activity.view(TEACHER) == before
    return str(caught.value)


def think(activity):
    while activity.working:
        activity.think()


@pytest.mark.parametrize(
    "make",
    [
        lambda: bw.MoonBeans(["Ada", "Ben"], first=0, tokens="tiny"),
        lambda: bw.Game(Pig(), ["Ada", "Ben"]),
    ],
)
def test_only_the_seats_holder_is_offered_a_move_and_may_make_it(make):
    game = make()
    board, events = Board(game), len(game.history)
    assert board.view(ADA)["moves"]
    for other in (BEN, WATCHER, TEACHER):
        assert (board.view(other)["turn"], board.view(other)["moves"]) == ("wait", [])
        refused(board, other, "play", move=0)
    assert "for Ada to do" in refused(board, BEN, "play", move=0)
    send(board, ADA, "play", move=0)
    assert len(game.history) > events


def test_jumbles_own_commands_need_their_seats():
    game = bw.Jumble(["Ada", "Ben"], hands=[COLORS[:4]] * 2)
    board = Board(game)
    refused(board, ADA, "roll", faces=["purple", "red"])
    refused(board, Viewer(frozenset([5])), "roll")
    refused(board, BEN, "guess", text="1/2")
    send(board, ADA, "guess", text="1/2")
    game.roll(["purple", "purple"])
    assert [board.view(viewer)["moves"] for viewer in (ADA, BEN)] == [[0], [1]]
    refused(board, ADA, "shout", seat=1)
    send(board, BEN, "shout", seat=1)
    assert game.winners == (1,)


@pytest.mark.parametrize("action", ["undo", "again", "review", "close_review"])
def test_what_changes_the_game_for_everybody_is_not_one_players_to_do(action):
    game = bw.Jumble(["Ada", "Ben"], seed=1).play_out()
    board = Board(game)
    refused(board, ADA, action)
    assert not board.view(ADA)["undo"] and board.view(TEACHER)["undo"]


def test_one_person_among_bots_runs_the_table_and_bots_alone_need_a_teacher():
    game = bw.Jumble(["Ada", Leader()], seed=1).play_out()
    send(Board(game), ADA, "undo")
    assert not game.over
    bots = bw.Jumble([Leader()] * 2)
    board = Board(bots)
    refused(board, ADA, "step")
    send(board, TEACHER, "step")
    assert bots.round == 1


def test_a_doubled_command_counts_once_and_a_malformed_one_not_at_all():
    game = bw.Game(Beanstalk(), 2)
    board = Board(game)
    command = {"action": "step", "rev": board.view(ADA)["rev"]}
    for viewer in (ADA, BEN):
        board.handle(viewer, command)
    assert len(game.history) == 1
    rev = board.view(ADA)["rev"]
    for wrong in (
        {},
        {"action": "roll", "rev": rev},
        {"action": "step"},
        {"action": "carry_on", "rev": rev, "place": "0"},
    ):
        assert (
            "Reload the page" in answer(lambda wrong=wrong: board.handle(TEACHER, wrong))["error"]
        )
    assert len(game.history) == 1


def test_a_peek_is_for_the_teacher_alone():
    board = Board(bw.MoonBeans(2, layout="RBRB"))
    board.set_help(HelpSettings(peek=True))
    assert len(board.view(TEACHER)["extras"]["ghosts"]) == 4
    assert board.view(ADA)["extras"]["ghosts"] == {} and board.view(ADA)["aided"]


def test_a_review_is_played_on_from_and_exported():
    game = bw.Game(Pig(10), seed=1).play_out()
    board = Board(game)
    reports = []
    board.report = reports.append
    send(board, ADA, "review")
    assert board.view(WATCHER)["kind"] == "review" and reports
    assert "<!doctype html>" in send(board, ADA, "export")["file"]
    send(board, ADA, "branch", at=0)
    send(board, ADA, "play", move=0)
    assert board.branch.history[1] == "roll" and game.over


def test_house_rules_are_chosen_on_the_form_and_a_subclass_is_kept():
    game = bw.Jumble(rules=AnyThree)
    board = Board(game)
    players = [{"name": name, "bot": None} for name in "ABC"]
    settings = {"keep": True, "colors": 6, "own dice": True, "2 wild": 3, "2 blue": 2}
    send(board, TEACHER, "new", players=players, settings=settings)
    rules = game.rules
    assert (type(rules), rules.keep, rules.colors) == (AnyThree, True, 6)
    assert rules.dice == ((1,) * 7, (1,) * 7, (1, 1, 1, 1, 1, 2, 3))
    assert len(board.view(ADA)["house_rules"]) == 4
    send(board, TEACHER, "new", players=players, settings={})
    assert game.rules == rules


def test_a_die_too_fine_for_a_browser_survives_the_form():
    game = bw.Jumble(1, die=dict(enumerate((1, 1, 1, 1, 1 / 7 + 1e-17, 10**20 + 1), 1)))
    board, die = Board(game), game.rules.die
    rounded = {c["key"]: c["value"] for c in board.view(ADA)["setup"]["controls"]}
    rounded["wild"] = float(rounded["wild"])
    send(board, ADA, "new", players=[{"name": "A", "bot": None}], settings=rounded)
    assert game.rules.die == die


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (bw.Jumble(2), {"keep": True, "colors": 3, "own dice": True, "1 wild": 2}),
        (bw.Jumble(2, colors=4, rules=AnyThree), {"advanced": True}),
        (bw.Game(Noughts()), {}),
        (bw.Game(Pig(10), ["You", hold_at(4)]), {}),
    ],
    ids=["house rules", "subclass", "noughts", "pig"],
)
def test_the_explorer_solves_what_it_plays_and_its_code_repeats_it(game, settings):
    explorer = Explorer(game, seed=1)
    refused(explorer, WATCHER, "more", n=1)
    send(explorer, ADA, "set", settings=settings)
    send(explorer, ADA, "more", n=50)
    think(explorer)
    names = {
        "bw": bw,
        "Pig": Pig,
        "AnyThree": AnyThree,
        "Noughts": Noughts,
        "game": explorer.game,
    }
    code, why_not = explorer.code_or_why_not()
    if why_not:
        assert "hold_at_4 has no name" in why_not
        code = f"bw.simulate(game, {explorer.runs.n}, seed={explorer.seed})"
    runs = eval(code, names)
    assert runs.to_frame().equals(explorer.runs.to_frame())
    assert explorer.view(WATCHER)["exact"] == pytest.approx(runs.exact.win)


def test_a_tally_counts_and_tells_its_watchers():
    tally, changes = CounterActivity(TallyFile()), []
    tally.watchers.append(lambda: changes.append(tally.view(WATCHER)["counts"][2]))
    refused(tally, WATCHER, "add", face="red")
    for action in ("add", "add", "undo"):
        send(tally, ADA, action, face="red")
    assert changes == [("red", 1), ("red", 2), ("red", 1)]


def test_activities_run_where_no_widget_library_can_be_imported():
    code = (
        "import sys; sys.modules.update(anywidget=None, ipywidgets=None, traitlets=None)\n"
        "import beanwidgets as bw\n"
        "from beanwidgets.boards.board import activity as board\n"
        "import beanwidgets.boards.explorer.activity\n"
        "import beanwidgets.classroom.marking.exercise_activity\n"
        "import beanwidgets.classroom.dice_data.counter_activity\n"
        "from beanwidgets.core.activity import Viewer\n"
        "game = bw.Jumble(seed=1).play_out()\n"
        "print(board.Board(game, game.review()).view(Viewer())['kind'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "review"

"""A game that is replaced, in any way, can be gone back to."""

import warnings

import pytest

import beanwidgets as bw

from ..widgets.clicking import click, reply_to

pytestmark = pytest.mark.filterwarnings("ignore::beanwidgets.BeanWarning")
FORM = {
    "players": [{"name": "Al", "bot": None}],
    "settings": {"advanced": True},
}


def played(rounds=2, players=1, **options):
    game = bw.Jumble(players, **options)
    for face in bw.jumble.COLORS[:rounds]:
        game.roll([face] * len(game.players))
    return game


def offer(game):
    earlier = game.widget.view["earlier"]
    return None if earlier["last"] is None else earlier["games"][earlier["last"]]


def carry_on(game):
    return click(game.widget, "carry_on", place=game.widget.view["earlier"]["last"])


@pytest.mark.parametrize(("action", "form"), [("again", {}), ("new", FORM)])
def test_a_game_replaced_on_the_board_comes_back_still_autosaving(action, form, tmp_path):
    game = played(autosave=tmp_path / "x.json")
    history = game.history
    assert offer(game) is None
    for _ in range(3):  # Games that nobody played do not push it away.
        click(game.widget, action, **form)
    assert (game.round, offer(game)) == (0, "Player 1: 2 rounds played")
    assert carry_on(game) is None
    assert (game.history, game.players, offer(game)) == (history, ("Player 1",), None)
    game.roll()
    assert bw.load(tmp_path / "x.json").history == game.history
    assert [file for file in tmp_path.iterdir() if bw.load(file).round] == [tmp_path / "x.json"]


def test_carrying_on_keeps_the_game_that_it_replaces():
    game = played(5)
    finished = game.history
    click(game.widget, "again")
    game.roll()
    begun = game.history
    assert offer(game) == "Player 1: finished after 5 rounds"
    carry_on(game)
    assert game.history == finished
    carry_on(game)
    assert game.history == begun


def test_rerunning_a_cell_offers_each_of_its_games(run_cell):
    before = [played(1), bw.MoonBeans(1, layout="RBRB"), played(3)]
    assert [offer(game) for game in before] == [None] * 3
    before[1].flip(0, 1)
    run_cell("another")
    assert offer(bw.Jumble(1)) is None
    for _ in range(2):
        run_cell()
        after = [bw.Jumble(1), bw.MoonBeans(), bw.Jumble(1)]
        assert all(map(offer, after))
    for old, new in zip(before, after, strict=True):
        carry_on(new)
        assert new.history == old.history


def test_a_cell_that_plays_the_same_game_again_offers_nothing(run_cell):
    for _ in range(2):
        run_cell()
        assert offer(played(seed=1)) is None


def test_after_a_restart_the_game_comes_from_its_file_with_the_users_bot(tmp_path):
    def mine(state):
        return state.legal_moves

    def cell():
        return bw.Jumble(["Ada", mine], autosave=tmp_path / "x.json")

    old = played(players=["Ada", mine], autosave=tmp_path / "x.json")
    cell()
    game = cell()
    assert carry_on(game) is None and game.history == old.history
    game.play_out()
    assert bw.load(tmp_path / "x.json", [mine]).history == game.history
    stranger = bw.Jumble(1, autosave=tmp_path / "x.json")
    assert "Pass it again" in carry_on(stranger) and stranger.round == 0


def test_a_new_game_that_cannot_be_saved_replaces_nothing(tmp_path):
    (tmp_path / "gone").mkdir()
    game = played(autosave=tmp_path / "gone" / "x.json")
    (tmp_path / "gone").rename(tmp_path / "elsewhere")
    assert "cannot be written" in click(game.widget, "again")
    assert (game.round, offer(game)) == (2, None)


def test_the_board_says_when_its_game_moves_to_another_file(tmp_path):
    first = played(autosave=tmp_path / "x.json")
    played(autosave=tmp_path / "x.json")
    with warnings.catch_warnings(record=True):
        reply = reply_to(first.widget, "roll")
    assert "now saves to x-1.json" in reply["notice"]


def test_playing_on_from_the_review_twice_keeps_the_first_try():
    board = played(5).widget
    click(board, "review")
    click(board, "branch", at=1)
    click(board, "roll")
    first_try = board.branch.history
    click(board, "review_again")
    click(board, "branch", at=2)
    assert click(board, "carry_on", place=board.view["earlier"]["last"]) is None
    assert board.branch.history == first_try


@pytest.mark.parametrize(
    "game",
    [
        bw.MoonBeans(3, tokens="tiny", first=2, go_again=True, recipes=[]),
        bw.Jumble(2, hands=[["red"], []], advanced=True, die=dict(enumerate(range(1, 7), 1))),
    ],
    ids=lambda game: game.key,
)
def test_play_again_keeps_every_setting(game):
    rules, seed = game.state.rules, game.seed
    assert click(game.widget, "again") is None
    assert game.state.rules == rules and game.seed != seed


def test_a_rerun_that_defines_the_rules_anew_offers_the_game_only_if_it_still_fits(run_cell):
    def cell(target):
        run_cell()
        return bw.Game(type("Mine", (bw.games.Pig,), {})(target), 2, seed=1)

    first = cell(20)
    assert offer(first) is None
    first.play("roll")
    second = cell(20)
    assert carry_on(second) is None and second.history == first.history
    assert type(second.rules) is not type(first.rules)
    assert offer(cell(30)) is None

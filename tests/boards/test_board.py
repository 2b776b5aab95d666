"""The board's side of the conversation, on the messages that are really sent."""

import json
import threading

import comm
import ipywidgets
import pytest
from ipywidgets import IntText, VBox, dlink

import beanwidgets as bw

from ..widgets.clicking import click, think


@pytest.fixture
def wire(monkeypatch):
    """Everything that widgets send, as JSON."""
    sent = []

    def record(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        sent.append(json.dumps([msg_type, data], sort_keys=True))

    if ipywidgets.__version__.startswith("7."):
        from ipykernel.comm import Comm

        recorder = type("Recorder", (Comm,), {"publish_msg": record, "kernel": "pretend"})
        monkeypatch.setattr("ipywidgets.widgets.widget.Comm", recorder)
    else:
        recorder = type("Recorder", (comm.DummyComm,), {"publish_msg": record})
        monkeypatch.setattr(comm, "create_comm", recorder)
    return sent


@pytest.mark.parametrize("memory_aid", [False, True])
def test_games_that_differ_only_in_secrets_send_the_same_messages(wire, memory_aid):
    recipes, runs = bw.moonbeans.read_recipes(), []
    red_or_dots = [r for r in recipes if set(r.beans) <= {"red", "dots", "black", "green", "blue"}]
    for seed, hidden, order in ((111222333, "KGBBDM", 1), (444555666, "MDBGKB", -1)):
        deck = red_or_dots[:3] + red_or_dots[3:][::order]
        game = bw.MoonBeans(2, layout="RDRKG" + hidden, recipes=deck, first=0, seed=seed)
        wire.clear()
        board = game.widget
        board.memory_aid = memory_aid
        for slot in (1, 3, 0, 2, 4):
            assert click(board, "play", move=slot) is None
        click(board, "resend")
        shown = json.dumps(game._repr_mimebundle_())
        runs.append(
            "\n".join([*wire, shown]).replace(board.model_id, "").replace(board.layout.model_id, "")
        )
        assert str(seed) not in runs[-1]
    assert runs[0] == runs[1] and '[4, "green"]' in runs[0]


def test_the_view_is_no_memory_aid_but_shows_every_flip_of_a_bot():
    game = bw.MoonBeans(["You", bw.moonbeans.Random()], first=1, seed=4)
    board = game.widget

    def shown():
        return {slot for f in board.view["frames"] for slot, _ in f["change"].get("up", ())}

    assert shown() == set(game.seen) != set()
    fresh = next(slot for slot in game.slots if slot not in game.seen)
    game.flip(fresh)
    assert (shown(), board.view["extras"]["ghosts"], game.aided) == ({fresh}, {}, False)
    board.memory_aid = True
    assert board.view["extras"]["ghosts"] == {str(slot): kind for slot, kind in game.seen.items()}
    assert game.aided
    game.undo()
    assert shown() == set()


def test_only_python_can_turn_on_peek():
    board = bw.MoonBeans(1, layout="RBRB").widget
    board.set_state({"peek": True})
    assert board.view["extras"]["ghosts"] == {}
    board.peek = True
    assert list(board.view["extras"]["ghosts"].values()) == ["red", "blue"] * 2


def test_stale_clicks_are_dropped_and_illegal_ones_explained():
    game = bw.MoonBeans(1, layout="RBRB")
    board, rev = game.widget, game.widget.view["rev"]
    click(board, "play", move=0)
    assert click(board, "play", move=1, rev=rev) is None
    assert "already face up" in click(board, "play", move=0)
    game.undo()
    assert click(board, "play", move=1, rev=rev) is None
    assert game.seen == {}


def test_a_click_on_another_thread_cannot_slip_into_a_cells_move():
    thinking, clicks = threading.Event(), []

    def slow(state):
        clicks.append(threading.Thread(target=click, args=(board, "roll"), kwargs={"rev": rev}))
        clicks[0].start()
        thinking.wait(0.2)
        return state.legal_moves

    game = bw.Jumble(["You", slow], hands=[["red"], []])
    board = game.widget
    rev = board.view["rev"]
    game.roll(["red", "wild"])
    clicks[0].join()
    assert game.round == 1


def test_traits_compose_with_ipywidgets():
    game, box, seen = bw.Jumble(seed=1), IntText(), []
    dlink((game.widget, "round"), (box, "value"))
    game.widget.observe(lambda change: seen.append(change["new"]), "over")
    assert VBox([game.widget, box]).children[0] is game.widget
    game.play_out()
    assert (box.value, seen, game.widget.scores) == (game.round, [True], game.scores)
    for name, value, words in (
        ("round", 3, "read-only"),
        ("sped", 2, "'speed'"),
        ("speed", 0, "speed"),
    ):
        with pytest.raises(bw.BeanError, match=words):
            setattr(game.widget, name, value)


def test_a_move_is_sent_before_its_forecast():
    game = bw.Jumble(3, hands=[["red"], ["red", "green"], ["red"]])
    board = game.widget
    click(board, "roll", faces=["wild", "red", "red"])
    assert board.view["turn"] == "grab" and board.working and not board.forecast
    think(board)
    assert board.forecast["values"] == pytest.approx(game.forecast().win)
    assert board.forecast["hints"]["1 red"] == f"{game.grab_values()[1, 'red']:.1%}"


def test_two_players_are_told_that_all_grabs_are_equal():
    game = bw.Jumble(hands=[[], ["red", "green"]])
    game.roll(["wild", "red"])
    think(game.widget)
    assert "equally good" in game.widget.forecast["note"]


def test_guess_first_sends_no_answer_until_the_guess():
    game = bw.MoonBeans(2)
    board = game.widget
    board.show_chances = "guess"
    assert "365" not in json.dumps(board.view) and not board.working
    assert "cannot be read" in click(board, "guess", text="lots")
    click(board, "guess", text="1 in 4")
    assert board.view["chances"]["rows"][0]["fraction"] == "365/3003"
    assert game.guesses[0].estimate == 0.25


def test_observed_counts_stand_beside_expected_ones():
    game = bw.Jumble(1)
    for face in ("red", "red", "wild"):
        game.roll([face])
    rows = {row: numbers for row, *numbers in game.widget.view["chances"]["counts"]}
    assert (rows["red"], rows["new card"]) == ([2, 0.5], [1, round(13 / 6, 9)])


def test_the_message_for_a_move_does_not_grow(wire):
    game = bw.MoonBeans(1, layout="RYOGBVK" * 2, recipes=[])
    board, sizes = game.widget, []
    for _ in range(150):
        wire.clear()
        click(board, "play", move=0)
        click(board, "play", move=1)
        sizes.append(sum(map(len, wire)))
    assert max(sizes) < 1.02 * sizes[3]


def test_new_game_keeps_the_variable_the_die_and_a_users_bot():
    def mine(state):
        return state.legal_moves

    game = bw.Jumble(["You", mine], die=dict(enumerate((1, 1, 1, 1, 1, 0), 1))).play_out()
    seats = [{"name": "", "bot": "mine (yours)"}, {"name": "Al", "bot": None}]
    form = {"settings": {"advanced": True}}
    assert "different name" in click(game.widget, "new", players=seats[1:] * 2, **form)
    assert click(game.widget, "new", players=seats, **form) is None
    assert (game.players, game.round, game.chance("wild")) == (("mine", "Al"), 0, 0)


@pytest.mark.parametrize("game", [bw.Jumble(3), bw.MoonBeans(tokens="quick")], ids=lambda g: g.key)
def test_the_explorers_code_repeats_its_experiment(game):
    explorer = bw.explore(game)
    sliders = {"wild": 3} if game.key == "jumble" else {"monsters": 5, "memory 1": 2}
    assert click(explorer, "set", settings=sliders) is None
    for n in (1, 10, 1000):
        click(explorer, "more", n=n)
    think(explorer)
    assert explorer.runs.n == 1011
    assert eval(explorer.view["code"]).to_frame().equals(explorer.runs.to_frame())
    assert (explorer.view["exact"] is None) == (game.key == "moonbeans")


def test_a_review_that_fails_leaves_the_board_working(monkeypatch):
    game = bw.Jumble(seed=1).play_out()
    monkeypatch.setattr("beanwidgets.lab.review.words.turning_point", lambda *given: 1 / 0)
    assert "ZeroDivisionError" in click(game.widget, "review")
    assert click(game.widget, "undo") is None
    assert (game.widget.view["kind"], game.over) == ("board", False)

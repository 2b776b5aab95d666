"""A student's rules are wrong at first. Each fault is named, with its method and its position."""

import random

import pytest

import beanwidgets as bw
from beanwidgets.boards.board.activity import Board
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.core.game import referee
from beanwidgets.games import Pig, hold_at
from beanwidgets.lab.solver_limits import Limits


class Climb(bw.Rules):
    """Chance acts on the odd steps."""

    def start(self, players):
        return 0

    def to_act(self, s):
        return None if s % 2 else 0

    def legal_moves(self, s):
        return ["up"]

    def chances(self, s):
        return {"heads": 1, "tails": 1}

    def apply(self, s, event):
        return s + 1

    def winners(self, s):
        return [0] if s == 4000 else []


def faulty(method, answer, at):
    def wrong(self, s, *event):
        return answer() if s == at else getattr(Climb, method)(self, s, *event)

    return type("Faulty", (Climb,), {method: wrong})()


FAULTS = [
    ("apply", lambda: [1, 2], 0, "Use a tuple in place of a list"),
    ("apply", lambda: None, 1, "returned None"),
    ("apply", lambda: 1 / 0, 0, "raised ZeroDivisionError"),
    ("chances", lambda: {"heads": 2, "tails": -1}, 1, "weight -1"),
    ("chances", lambda: {"heads": float("nan")}, 1, "weight nan"),
    ("chances", lambda: {"heads": "1"}, 1, "weight '1'"),
    ("chances", lambda: {"heads": 0}, 1, "no outcome a weight above 0"),
    ("chances", lambda: ["heads", "tails"], 1, "{outcome: weight}"),
    ("legal_moves", list, 0, "gave no move"),
    ("legal_moves", lambda: "up", 0, "Return a list"),
    ("legal_moves", lambda: [["up"]], 0, "Use a tuple"),
    ("to_act", lambda: 1, 0, "no such seat"),
    ("to_act", lambda: -1, 0, "no such seat"),
    ("winners", lambda: [7], 0, "no such seat"),
    ("winners", lambda: 0, 0, "Return a list"),
    ("winners", lambda: None, 0, "Return a list"),
]
WAYS = {
    "play": lambda game: game.play_out(),
    "forecast": lambda game: game.forecast(),
    "solve": bw.solve,
    "simulate": lambda game: bw.simulate(game, 2),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("method", "answer", "parity", "words"), FAULTS)
def test_a_fault_deep_in_a_game_names_its_method_and_position(method, answer, parity, words, way):
    at = 3000 + parity  # Past the positions that the solver checks as a matter of course.
    game = bw.Game(faulty(method, answer, at), 1)
    with pytest.raises(bw.RulesError) as caught:
        WAYS[way](game)
    message = str(caught.value)
    assert message.startswith(f"Faulty.{method} ") and words in message
    assert f"position was {at}" in message and caught.value.state == at
    assert game.history == ()


def test_a_move_into_a_faulty_position_is_not_made_and_the_board_goes_on():
    game = bw.Game(faulty("legal_moves", list, 2), 1)
    board = Board(game)
    with pytest.raises(bw.RulesError, match="gave no move"):
        board.handle(AT_THE_KEYBOARD, {"action": "play", "move": 0, "rev": 1})
    while board.working:
        board.think()
    assert game.history == () and board.view(AT_THE_KEYBOARD)["turn"] == "move"
    assert "Faulty.legal_moves" in board.side_values(AT_THE_KEYBOARD)["forecast"]["method"]


def test_an_exception_shows_the_students_own_line():
    with pytest.raises(bw.RulesError, match=r"(?s)test_faults\.py.*1 / 0") as caught:
        bw.Game(faulty("apply", lambda: 1 / 0, 0), 1).play("up")
    assert "checked.py" not in str(caught.value) and "The event was 'up'" in str(caught.value)


class Plain:
    pass


DICE = random.Random(1)


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"start": lambda self, players: [0]}, r"Mine\.start returned the position \[0\]"),
        ({"start": lambda self, players: Plain()}, "Make it a NamedTuple"),
        ({"start": lambda self: 0}, r"(?s)Mine\.start raised TypeError.*players=2"),
        ({"apply": lambda self, s, e: s + DICE.randint(1, 6)}, r"Mine\.apply gave two different"),
        ({"apply": bw.Rules.apply}, r"Mine\.apply is missing"),
        ({"winners": bw.Rules.winners}, r"Mine\.winners is missing"),
        ({"to_act": bw.Rules.to_act}, r"Mine\.to_act is missing"),
        ({"chances": bw.Rules.chances}, "to_act gave None"),
        ({"scores": lambda self, s: [s]}, "one number for each seat"),
        ({"seats": [0, 9]}, r"Mine\.seats"),
        ({"seats": [3, 5]}, "is for 3 or 5 players, not 2"),
    ],
)
def test_other_beginners_mistakes(methods, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.Game(type("Mine", (Climb,), methods)(), 2).play_out()


@pytest.mark.parametrize(
    ("rules", "words"),
    [(Pig, r"Pig\(\)"), ("pig", r"bw\.Rules"), (bw.Jumble().rules, "rules=Rules")],
)
def test_what_is_not_rules_is_explained(rules, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.Game(rules)


def test_a_game_that_never_ends_is_reported(monkeypatch):
    monkeypatch.setattr(referee, "MAX_EVENTS", 500)
    game = bw.Game(Pig(10), [hold_at(0)] * 2)
    for ask in (game.play_out, lambda: bw.simulate(game, 10**6)):
        with pytest.raises(bw.BeanError, match="may never end"):
            ask()
    assert game.history == () and bw.simulate(game, 2).unfinished == 2
    forecast = game.forecast()
    assert forecast.win == (0, 0) and "can never end" in forecast.method

    class Spin(Climb):
        def to_act(self, s):
            return None

    with pytest.raises(bw.BeanError, match=r"may never end(.|\n)*position was 500"):
        bw.Game(Spin())


@pytest.mark.parametrize(
    ("shown", "words"),
    [(None, "returned None"), ("<svg><g></svg>", "cannot be read"), ("x" * 10**6, "Draw less")],
    ids=["nothing", "broken", "huge"],
)
def test_a_fault_in_show_does_not_stop_the_game(shown, words):
    game = bw.Game(type("Mine", (Pig,), {"show": lambda self, s: shown})())
    game.play("hold")
    assert words in Board(game).view(AT_THE_KEYBOARD)["table"]["problem"]
    assert "<img" in game.picture()


def test_a_users_text_and_drawing_never_become_markup():
    class Sly(Pig):
        title = "<b>Pig</b>"

        def legal_moves(self, s):
            return ["roll", "hold"]

        def show(self, s):
            return "<svg><script>alert(1)</script></svg>" if s.seat else "</script><b>"

    game = bw.Game(Sly(6), 2, seed=1)
    game.play("hold")
    page = game.play_out().review().to_html()
    assert page.count("</script>") == 1 and "<b>" not in page and "alert(1)" not in page
    assert "<b>" not in game.picture() and "<b>" not in bw.solve(game.at(0))._repr_html_()


def test_a_pile_that_runs_past_zero_is_shown_to_have_done_so(monkeypatch):
    class Sticks(Climb):
        def winners(self, s):
            return [0] if s == 0.5 else []

    monkeypatch.setattr(referee, "MAX_EVENTS", 500)
    monkeypatch.setattr("beanwidgets.lab.solver_limits.SOLVE", Limits(100, 10**6))
    with pytest.raises(bw.BeanError, match="One game had got to 500"):
        bw.simulate(bw.Game(Sticks()), 10)
    with pytest.raises(bw.BeanError, match=r"The last one found was \d+\. If that should be"):
        bw.solve(bw.Game(Sticks()))


def test_a_bot_solved_for_other_rules_is_warned_of(recwarn):
    bot = bw.solve(bw.Game(Pig(6), 2)).bot
    bw.Game(Pig(6), ["You", bot])
    assert len(recwarn) == 0
    with pytest.warns(bw.BeanWarning, match="solved for other rules"):
        bw.Game(Pig(7), ["You", bot])

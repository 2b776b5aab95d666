"""The workshop in a notebook."""

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.moonbeans import Perfect, Rated

STRONG = {"pairs": 10, "recipes": 10, "menu": 5, "curiosity": 1, "luck": 3, "fear": 2}


def press(workshop, action, **details):
    return workshop.activity.handle(AT_THE_KEYBOARD, {"action": action, **details})


@pytest.mark.parametrize("tokens", ["quick", "standard"])
def test_some_setting_beats_perfect_and_the_first_does_not(tokens):
    workshop = bw.workshop()
    bots = {"first": workshop.bot, "perfect": Perfect()}
    workshop.set(**STRONG, secrecy=3, memory=30)
    bots["strong"] = workshop.bot
    result = bw.tournament(bw.MoonBeans(2, tokens=tokens), bots, 3000, seed=9)
    for better, worse in (("strong", "perfect"), ("perfect", "first")):
        assert result.difference(better, worse).lead > 0 and result.difference(better, worse).clear


def test_its_python_makes_the_same_bot_whatever_it_is_called():
    workshop, cell = bw.workshop(), {}
    workshop.set('"); 1/0 #\\', **STRONG)
    exec(workshop.code, cell)
    assert isinstance(workshop.bot, Rated) and cell["bot"].__name__ == workshop.bot.__name__
    ours, theirs = (
        bw.MoonBeans([bot] * 2, seed=1).play_out() for bot in (workshop.bot, cell["bot"])
    )
    assert ours.history == theirs.history


def test_no_extreme_setting_plays_for_ever():
    workshop = bw.workshop()
    for bits in range(256):
        tops = enumerate(zip(workshop.sliders, [10] * 7 + [30], strict=True))
        workshop.set(**{key: top * (bits >> place & 1) for place, (key, top) in tops})
        game = bw.MoonBeans([workshop.bot] * 2, tokens="quick")
        assert not bw.simulate(game, 40, seed=1).unfinished, workshop.sliders


def test_a_trial_is_a_tournament_and_is_marked_once_a_slider_moves(monkeypatch):
    monkeypatch.setattr("beanwidgets.boards.workshop.trials._DEALS", 50)
    monkeypatch.setattr("beanwidgets.boards.workshop.trials._SECONDS_A_RIVAL", 100)
    workshop = bw.workshop()
    press(workshop, "try_bot")
    tusk = next(each for each in workshop.view["rivals"] if each["character"]["name"] == "Tusk")
    result = bw.tournament(bw.MoonBeans(2, tokens="quick"), [workshop.bot, Perfect()], 50, seed=0)
    assert (tusk["trial"]["low"], tusk["trial"]["high"]) == pytest.approx(result.interval(0))
    assert tusk["trial"]["verdict"] == "Yours is worse" and not workshop.view["outdated"]
    press(workshop, "slide_to", key="fear", value=3)
    assert workshop.view["outdated"]


def test_it_gives_reasons_for_its_own_moves_only():
    workshop = bw.workshop()
    workshop.set("Sly", memory=30)
    press(workshop, "watch_bot", rival=0)
    watching = workshop.view["watching"]
    told = list(
        zip((frame["text"] for frame in watching["frames"]), watching["notes"], strict=True)
    )
    assert all(note for text, note in told if text.startswith("Sly flipped"))
    assert not any(note for text, note in told if text.startswith("Bubbles flipped"))
    assert any("“Pairs”" in note for _, note in told) and "forgotten" not in str(told)


@pytest.mark.parametrize(
    "command",
    [
        {"action": "slide_to", "key": "memory", "value": 31},
        {"action": "slide_to", "key": "rate", "value": 1},
        {"action": "slide_to", "key": "luck", "value": "1+1"},
        {"action": "name_bot", "name": "x" * 21},
        {"action": "watch_bot", "rival": -1},
        {"action": "enter_bot"},
    ],
)
def test_a_bad_command_changes_nothing(command):
    workshop = bw.workshop()
    before = workshop.view
    with pytest.raises(bw.BeanError):
        press(workshop, **command)
    assert workshop.view == before


def test_it_is_for_moon_beans():
    with pytest.raises(bw.BeanError, match="Moon Beans"):
        bw.workshop(bw.Jumble())

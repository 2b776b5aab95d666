"""Saves of house rules, changed rules and users' own games."""

import json
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig, hold_at

from ..games.variants import AnyThree, Butterfingers, HighCard, KindMonsters

SAMPLES = Path(__file__).parent.parent / "samples"
LOADED = {"orange": 1, "green": 3, "red": 1, "wild": 2}
#: Each sample of format 2, and how it was made.
RECORDED = {
    "house-rules": lambda: bw.Jumble(2, keep=True, colors=3, dice=[None, LOADED], seed=2026),
    "changed-jumble": lambda: bw.Jumble(colors=3, rules=Butterfingers, seed=2026),
    "changed-moonbeans": lambda: bw.MoonBeans(
        tokens="tiny", recipes=[], menus=bw.moonbeans.read_menus()[:2], rules=KindMonsters, seed=7
    ),
    "pig": lambda: bw.Game(Pig(20), seed=2026),
    "high-card": lambda: bw.Game(HighCard(), 4, seed=2026),
}


@pytest.mark.parametrize("name", RECORDED)
def test_a_sample_opens_and_its_seed_still_gives_it(name):
    again = RECORDED[name]().play_out()
    rules = None if name == "house-rules" else again.record.referee.as_given()
    recorded = bw.load(SAMPLES / "format-2" / f"{name}.json", rules=rules)
    assert (recorded.history, recorded.state) == (again.history, again.state)


def saved(game, path=Path("game.json")):
    path.unlink(missing_ok=True)
    game.save(path)
    return json.loads(path.read_text(encoding="utf-8"))


def test_an_old_save_is_written_again_in_the_current_version_with_nothing_lost():
    for name in ("jumble-v1.json", "moonbeans-v1.json"):
        old, new = json.loads((SAMPLES / name).read_bytes()), saved(bw.load(SAMPLES / name))
        assert new["version"] == 2
        for player in (*old["players"], *new["players"]):
            player.pop("version", None)
        assert new == {**old, "version": 2}
    data = saved(bw.Jumble(keep=True))
    assert data["version"] == 2 and data["settings"].keys() & {"keep", "colors", "dice"} == {"keep"}


class Loaded(Pig):
    def chances(self, s):
        return {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 2}


class Bonus(Pig):
    def apply(self, s, event):
        return super().apply(s._replace(pot=s.pot + (event == "hold")), event)


def as_pig(kind):
    return type("Pig", (kind,), {})(20)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (None, r"bw\.load\(path, rules=Pig\(\)\)"),
        (Pig, "brackets"),
        (Pig(21), "target was 20 and is now 21"),
        (Loaded(20), "by the rules Pig, and you passed Loaded"),
        (as_pig(Loaded), "Pig has changed since then. After event 1,"),
        (as_pig(Bonus), "Pig has changed since then. After event"),
    ],
)
def test_other_rules_are_noticed_and_the_file_is_not_called_damaged(rules, words):
    bw.Game(Pig(20), [hold_at(5)] * 2, seed=1).play_out().save("game.json")
    with pytest.raises(bw.BeanError, match=words) as caught:
        bw.load("game.json", [hold_at(5)], rules=rules)
    assert "damaged" not in str(caught.value)
    assert bw.load("game.json", [hold_at(5)], rules=as_pig(Pig)).over


@pytest.mark.parametrize(
    ("played", "given", "words"),
    [
        (AnyThree, None, r"rules=AnyThree\)"),
        (AnyThree, Butterfingers, "you passed Butterfingers"),
        (AnyThree, bw.jumble.Rules, "you passed Rules"),
        (AnyThree, Pig(), r"bw\.jumble\.Rules"),
        (None, AnyThree, "Leave rules= out"),
    ],
)
def test_a_changed_game_opens_only_with_its_own_class(played, given, words):
    bw.Jumble(rules=played, seed=1).save("game.json")
    with pytest.raises(bw.BeanError, match=words) as caught:
        bw.load("game.json", rules=given)
    assert "damaged" not in str(caught.value)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["events"][0].__setitem__(1, 99),
        lambda data: data["rules"].update(checks=data["rules"]["checks"][:8]),
        lambda data: data["rules"].update(settings=[1]),
        lambda data: data.pop("rules"),
    ],
)
def test_a_damaged_save_of_a_users_game_is_refused(damage):
    data = saved(bw.Game(Pig(20), seed=1).play_out())
    damage(data)
    Path("game.json").write_text(json.dumps(data))
    with pytest.raises(bw.BeanError, match="damaged"):
        bw.load("game.json", rules=Pig(20))


def test_autosave_follows_a_users_game():
    game = bw.Game(Pig(20), seed=1, autosave="auto.json")
    game.play("roll")
    assert bw.load("auto.json", rules=Pig(20)).history == game.history != ()


def test_autosave_keeps_a_game_that_was_played_by_earlier_rules():
    def game(rules):
        played = bw.Game(rules, 2, seed=1)
        played.play("hold")
        played.autosave = "auto.json"

    game(as_pig(Pig))
    with pytest.warns(bw.BeanWarning, match=r"auto-1\.json"):
        game(as_pig(Bonus))
    assert bw.load("auto-1.json", rules=Pig(20)).history == ("hold",)

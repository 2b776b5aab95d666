"""Expert and Wizard. benchmarks/strength.py measures their shares closely."""

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Expert, Forgetful, Perfect, Random, Wizard

from ..lab.test_simulate import same_on_both_paths

MONSTROUS = {"R": 3, "B": 3, "K": 1, "C": 3, "M": 6}


@pytest.mark.parametrize("bot", [Expert(), Wizard()], ids=repr)
@pytest.mark.parametrize(
    ("others", "settings", "n"),
    [
        ([Perfect()], {}, 3),
        ([Forgetful(3), Random(), Expert()], {"tokens": "sixty", "go_again": True}, 2),
        ([Wizard()], {"tokens": "quick", "go_again": True}, 12),
        ([Expert(), Wizard()], {"tokens": MONSTROUS}, 40),
        ([], {"tokens": "quick"}, 10),
    ],
)
def test_compiled_or_not_the_games_are_the_same(bot, others, settings, n):
    same_on_both_paths(bw.MoonBeans([bot, *others], **settings), n)


def test_wizard_beats_expert():
    result = bw.tournament(bw.MoonBeans(), [Wizard(), Expert()], 2000, seed=1)
    assert result.wins["Wizard"] >= 0.55


def test_wizard_beats_its_fair_share_at_a_table_of_four():
    swept = bw.sweep(bw.MoonBeans(4), lambda _: Wizard(), [0], 3000, against=Expert(), seed=1)
    assert swept.interval(0)[0] > 0.25


@pytest.mark.parametrize("go_again", [False, True])
@pytest.mark.parametrize("players", [1, 2, 3, 6])
def test_wizards_finish_their_games(players, go_again):
    for tokens, n in (("standard", 20), ("quick", 200), ("tiny", 500), (MONSTROUS, 300)):
        game = bw.MoonBeans([Wizard()] * players, tokens=tokens, go_again=go_again)
        runs = bw.simulate(game, n, seed=1)
        assert runs.unfinished == 0 and max(runs.length) < 300


def test_wizard_knows_nothing_of_hidden_tokens():
    games = [
        bw.MoonBeans([Wizard()] * 2, layout=f"RBGY{rest}", first=0, seed=1)
        for rest in ("RBGYMC", "CMYGBR")
    ]
    for game in games:
        for slot in range(3):
            game.play(slot)
    assert games[0].state == games[1].state
    assert Wizard()(games[0].state) == Wizard()(games[1].state)


def test_merging_positions_changes_nothing_for_wizard():
    game = bw.MoonBeans([Wizard(), Forgetful(2)], tokens={"R": 2, "B": 2, "G": 2, "M": 1}, seed=1)
    forecast, runs = game.forecast(), bw.simulate(game, 100_000, seed=1, from_here=True)
    assert forecast.exact and runs.wins == pytest.approx(forecast.win, abs=0.005)


def test_a_game_against_wizard_is_saved_and_opened(tmp_path):
    game = bw.MoonBeans(["Ada", Wizard()], tokens="quick", seed=1).play_out()
    game.save(tmp_path / "game.json")
    loaded = bw.load(tmp_path / "game.json")
    assert loaded.history == game.history and loaded.record.bots[1] == Wizard()

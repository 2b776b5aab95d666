"""Leagues: their tables, their figures, and entries that fail."""

import os
import random
import sys
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partialmethod
from itertools import combinations
from pathlib import Path

import numpy as np
import psutil
import pytest

import beanwidgets as bw
from beanwidgets.games import Pig, hold_at
from beanwidgets.lab.league import schedule
from beanwidgets.lab.league.worker import Worker
from beanwidgets.lab.standings import Match, Standings
from beanwidgets.moonbeans import Forgetful, Perfect, Rated

PIG = bw.Game(Pig(20), 2)
GOOD = {f"hold {n}": hold_at(n) for n in (4, 10, 20)}
BOT = "def bot(s):\n    return 'hold' if s.pot >= {} else 'roll'\n"


@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (30, 2), (5, 3), (13, 3), (30, 6), (2, 3)])
def test_everybody_meets_and_sits_in_every_seat_equally_often(entrants, seats):
    tables = schedule.tables(range(entrants), seats)
    sittings = Counter(p for t in tables for each in schedule.seatings(t) for p in enumerate(each))
    assert len(sittings) == entrants * seats and len(set(sittings.values())) == 1
    met = Counter(pair for table in tables for pair in combinations(sorted(set(table)), 2))
    assert len(met) == entrants * (entrants - 1) / 2 and max(met.values()) <= 2 * min(met.values())


def test_intervals_cover_the_truth_and_equals_are_seldom_told_apart():
    rng, covered, told_apart = np.random.default_rng(1), 0, 0
    for _ in range(300):
        luck, matches = rng.random(60), []  # Each deal favours entrant 0, or does not.
        for table in combinations(range(4), 2):
            chance = luck if 0 in table else 0.5
            first_wins = rng.random((2, 60)) < chance
            ends = np.array([2 - first_wins[0], 1 + first_wins[1]], np.uint8)
            matches.append(Match(schedule.seatings(table), ends[:, : 30 if 3 in table else 60]))
        standings = Standings(dict(enumerate("abcd")), matches)
        low, high = standings.sampled_interval("a")
        covered += low < 0.5 < high
        told_apart += any(len(close) < 3 for close in standings.within_the_noise().values())
    assert 0.92 < covered / 300 < 0.99 and told_apart / 300 < 0.07


def test_it_agrees_with_a_tournament_and_is_exact_where_it_can_be():
    league = bw.league(PIG, {**GOOD, "twin": hold_at(20)}, 100, seed=1)
    tournament = bw.tournament(PIG, {**GOOD, "twin": hold_at(20)}, 100, seed=1)
    assert league.sampled == pytest.approx(tournament.wins)
    assert league.wins == pytest.approx(tournament.exact, abs=1e-9) and not league.partial
    assert league.too_close["twin"] == ["hold 20"] and league.ranks["twin"] == (1, 2)
    assert list(league.to_frame()["games"]) == [600] * 4
    seated = bw.Game(Pig(20), [GOOD["hold 4"], GOOD["hold 10"]])
    expected = bw.simulate(seated, 8, seed=1).replay(7)
    assert league.replay("hold 4", "hold 10", 7).history == expected.history


def loops(s):
    while s.pot > 8:
        pass
    return "roll"


def eats(s):
    hoard = []
    while True:
        hoard.append(b"x" * 10**7)


def seldom_raises(s):
    return [][0] if (s.scores, s.pot) == ((0, 12), 13) else hold_at(18)(s)


def test_whoever_fails_forfeits_and_everybody_elses_results_stand(capfd, monkeypatch):
    # A busy computer may take seconds to fill the usual limit in one move.
    monkeypatch.setattr("beanwidgets.lab.league.worker.MOST_BYTES", 50_000_000)
    leaked = []
    bad = {
        "loops": (loops, "too long over a move"),
        "dawdles": (lambda s: time.sleep(0.6) or "hold", "too long over a move"),
        "eats": (eats, "MB of memory"),
        "leaks": (lambda s: leaked.append(b"x" * 10**7) or hold_at(20)(s), "MB of memory"),
        "raises": (seldom_raises, "IndexError"),
        "illegal": (lambda s: print("x" * 10**6) or "pass", "not a move here"),
        "asks": (lambda s: input(), "EOFError"),
        "exits": (lambda s: sys.exit(), "stopped Python"),
        "dies": (lambda s: os._exit(1), "stopped Python"),
        "array": (lambda s: (np.zeros(2),), "not a move here"),
        "no bot": (3, "could not be loaded"),
    }
    entries = {name: bot for name, (bot, _) in bad.items()} | GOOD
    children = set(psutil.Process().children())
    league = bw.league(PIG, entries, 300, seed=1, seconds_a_move=0.5, exact=False)
    assert league.wins == bw.league(PIG, GOOD, 300, seed=1, exact=False).wins
    for name, (_, words) in bad.items():
        assert words in league.problems[name], name
    assert league.position("loops").state.pot > 8
    assert league.position("raises").state[:2] == ((0, 12), 13)
    assert "pot=13" in league._repr_html_() and "xxx" not in capfd.readouterr().out
    assert set(psutil.Process().children()) <= children
    with pytest.raises(bw.BeanError, match="exits has no results"):
        league.interval("exits")


def test_a_table_of_three_is_drawn_up_again_without_a_forfeit():
    game, entries = bw.Game(Pig(20), 3), {**GOOD, "seven": hold_at(7)}
    with ThreadPoolExecutor(2) as threads:
        spoilt = {"bad": lambda s: [][0] if s.pot == 17 else "roll", **entries}
        league = bw.league(game, spoilt, 40, seed=1, exact=False, executor=threads)
    assert league.wins == bw.league(game, entries, 40, seed=1, exact=False).wins
    assert np.mean(list(league.wins.values())) == pytest.approx(1 / 3)


def test_a_fault_that_only_solving_finds_leaves_a_whole_league():
    def rare(s):
        return [][0] if s.scores == (2, 2, 2) else hold_at(2)(s)

    entries = {"rare": rare, "two": hold_at(2), "twin": hold_at(2)}
    league = bw.league(bw.Game(Pig(8), 3), entries, 1, seed=1, exact=True)
    assert "(2, 2, 2)" in league.problems["rare"] and not league.partial
    assert league.exact == pytest.approx({"two": 1 / 3, "twin": 1 / 3})


def test_bots_that_use_random_repeat_and_bots_that_never_finish_spoil_nothing():
    entries = {"dice": lambda s: random.choice(["roll", "hold"]), "ten": hold_at(10)}
    entries |= dict.fromkeys(("idle", "idler"), lambda s: "hold")
    first, again = (bw.league(PIG, entries, 30, seed=1) for _ in range(2))
    assert first.wins == again.wins and first.exact is None and not first.problems
    assert first.ranking[:2] == ["ten", "dice"] and first.unfinished == 8
    assert first.replay("dice", "ten", 29).over


def test_a_slow_bot_starves_nobody():
    entries = {"slow": lambda s: time.sleep(0.1) or hold_at(20)(s), **GOOD}
    league = bw.league(PIG, entries, 200, seed=1, max_seconds=6)
    assert league.partial and league.n == 200 and league.games("hold 4") == 800
    assert "too few games" in league.problems["slow"] and "slow" not in league.ranking


def test_a_league_with_a_lucky_bot_does_not_offer_to_be_solved(monkeypatch):
    monkeypatch.setattr(Worker, "carry_out", partialmethod(never_solving, Worker.carry_out))
    entries = {**GOOD, "coin": lambda s: random.choice(["roll", "hold"])}
    league = bw.league(PIG, entries, 4, seed=1)
    assert league.exact is None and "exact=True" not in league.method


def never_solving(worker, carry_out, order):
    assert order.task != "solve"
    return carry_out(worker, order)


def test_an_interrupt_keeps_even_matches(monkeypatch):
    real = Worker.carry_out

    def interrupted(self, order):
        if order.deals.start >= 4 and order.seatings[0] == (1, 2):
            raise KeyboardInterrupt
        return real(self, order)

    monkeypatch.setattr(Worker, "carry_out", interrupted)
    league = bw.league(PIG, GOOD, 10**5, seed=1)
    assert league.partial and set(league.to_frame()["games"]) == {4 * league.n}
    assert league.wins == pytest.approx(bw.tournament(PIG, GOOD, league.n, seed=1).wins)


def test_a_compiled_bot_that_loops_is_found_among_compiled_bots():
    def stuck(flip):
        n = 0
        while flip.left == 4 and flip.lead == -7 and n >= 0:
            n = (n + 1) % 1000
        return 10 * flip.pair - flip.seen + n

    game = bw.MoonBeans(2, tokens="quick")
    entries = {"stuck": Rated(stuck), "perfect": Perfect(), "eight": Forgetful(8)}
    league = bw.league(game, entries, 500, seed=1, seconds_a_move=0.5)
    assert league.ranking == ["perfect", "eight"] and len(league.position("stuck").state.table) == 4


def test_files_as_students_and_platforms_hand_them_in(tmp_path):
    moodle = "{}_12_assignsubmission_file_/{}".format
    files = {
        moodle("Ada Ó", "bot.py"): BOT.format(20).replace("\n", "\r\n").encode("utf-8-sig"),
        moodle("Ben", "bot.py"): f"# Año, café y corazón\n{BOT.format(9)}".encode("cp1252"),
        moodle("Cy", "my_bot.py"): f"open('notes', 'w')\n{BOT.format(5)}".encode("utf-16"),
        moodle("Di", "typo.py"): b"def Bot(s): return 'roll'",
        moodle("Ed", "broken.py"): b"def bot(s)\n  pass",
        moodle("Flo", "bot.py.txt"): BOT.format(3).encode(),
        moodle("Hal", "essay.docx"): b"PK",
        moodle("Hal", "photo.png"): b"PNG",
        "leegus_34_56_bot.py": b"raise SystemExit",
        "__MACOSX/._bot.py": b"\0\5",
        "README.txt": b"Made-up entries.",
    }
    with zipfile.ZipFile(tmp_path / "bots.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    league = bw.league(PIG, tmp_path / "bots.zip", 10, seed=1)
    assert league.ranking == ["Ada Ó", "Ben", "Cy"] and not list(Path().iterdir())
    assert league.files["Cy"] == moodle("Cy", "my_bot.py")
    said = {"typo": "mean 'Bot'", "broken": "SyntaxError", "Flo": "not a .py", "leegus": "stopped"}
    said["Hal"] = "not a .py"
    assert league.problems.keys() == said.keys()
    assert all(words in league.problems[name] for name, words in said.items())
    league.save("league.html")


def test_the_folder_that_holds_the_class_names_nobody(tmp_path):
    folder = tmp_path / "unzipped" / "bots"
    folder.mkdir(parents=True)
    for name in ("ada.py", "main.py", "cy.ipynb"):
        (folder / name).write_text(BOT.format(len(name)))
    (folder / "di.py").write_text("class bot: pass")
    league = bw.league(PIG, folder.parent, 4, seed=1, exact=False)
    assert set(league.ranking) == {"ada", "main"} and league.problems.keys() == {"cy", "di"}
    assert "is a class" in league.problems["di"]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"one": hold_at(1)}, "2 to 200"),
        (dict.fromkeys(map(str, range(201)), hold_at(1)), "not 201"),
        (7, "entries must be"),
        ("nowhere", "no folder or zip"),
        (".", "no .py file"),
    ],
)
def test_bad_entries_are_refused(entries, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.league(PIG, entries, 10)


def test_a_check_finds_forgotten_give_backs_and_passes_a_sound_file(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("beanwidgets.classroom.league.checking._DEALS", 20)
    monkeypatch.setattr("beanwidgets.classroom.league.checking._SECONDS", 200)
    assert bw.check_bot(bw.MoonBeans(2), lambda state: list(state.slots)) is False
    assert "A monster wants a pair back" in capsys.readouterr().out
    (tmp_path / "ada.py").write_text(BOT.format(20))
    assert bw.check_bot(PIG, tmp_path / "ada.py") is True
    assert "ada passed: it played 40 games" in capsys.readouterr().out

"""Testing a tally against any die, and comparing its groups. All the rolls here are made up."""

import itertools
import math
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import beanwidgets as bw
from beanwidgets.classroom.lessons import fairness
from beanwidgets.launch import cli

LOADED = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 3}
TWO_DICE = "Face,Normal dice,Adjusted dice\n1,21,9\n2,19,11\n3,20,10\n4,22,12\n5,18,8\n6,20,70\n"


def tally(*counts):
    return bw.Tally(dict(enumerate(counts, 1)))


def sizes(text, **hints):
    return {name: group.n for name, group in bw.read_rolls(text, **hints).groups.items()}


def test_against_a_loaded_die_as_scipy_has_it():
    counts = (9, 11, 10, 12, 8, 30)
    wanted = stats.chisquare(counts, np.array([*LOADED.values()]) * 10)
    forms = (LOADED, bw.Distribution(LOADED), [*LOADED.values()], bw.Tally(LOADED).die)
    for test in (tally(*counts).test(die) for die in forms):
        assert (test.statistic, test.pvalue) == pytest.approx(tuple(wanted))
        assert test.df == 5 and "the given die" in test.sentence and not test.exact
    assert tally(*counts).test(bw.Distribution.die()).sentence == tally(*counts).test().sentence


@pytest.mark.parametrize(
    "die", [(1, 1, 1, 1, 1, 3), (1, 2, 3, 4, 5, 6), (5, 0, 1, 0, 2, 0), (1, 9, 0, 0, 0, 0)]
)
def test_few_rolls_are_counted_as_brute_force_counts_them(die):
    faces, n = [face for face in range(6) if die[face]], 5
    chances = [Fraction(weight, sum(die)) for weight in die]

    def distance(rolls):
        return sum((rolls.count(f) - n * chances[f]) ** 2 / (n * chances[f]) for f in faces)

    spread = {}
    for rolls in itertools.product(faces, repeat=n):
        key = tuple(sorted(rolls))
        spread[key] = spread.get(key, 0) + math.prod(chances[f] for f in rolls)
    distances = {rolls: distance(rolls) for rolls in spread}
    for rolls in list(spread)[:: 1 + len(spread) // 12]:
        wanted = sum(p for other, p in spread.items() if distances[other] >= distances[rolls])
        test = tally(*map(rolls.count, range(6))).test(die)
        assert test.exact and test.pvalue == pytest.approx(float(wanted), rel=1e-9)


def test_a_rare_face_in_many_rolls_is_simulated_and_says_so():
    test = tally(996, 4).test({1: 999, 2: 1})
    assert test.pvalue == pytest.approx(stats.binom.sf(3, 1000, 0.001), abs=0.002)
    assert (
        "simulated" in test.sentence
        and not test.exact
        and test == tally(996, 4).test([999, 1, 0, 0, 0, 0])
    )


def test_a_face_that_the_die_never_shows():
    test = tally(3, 3, 1).test({1: 1, 2: 1})
    assert test.pvalue == 0 and "never shows" in test.sentence
    assert tally(4).test({1: 1}).pvalue == 1


@pytest.mark.parametrize(
    ("die", "words"),
    [
        ({7: 1}, "no face 7"),
        ({1: -1}, "0 or more"),
        ({1: 0}, "above 0"),
        ({1: 1, "orange": 1}, "twice"),
        ([1, 2], "six numbers"),
        ("fair", "must be a list"),
        (bw.Tally({1: 1}), "compare"),
    ],
)
def test_a_bad_die(die, words):
    with pytest.raises(bw.BeanError, match=words):
        tally(1, 2).test(die)


def test_two_columns_are_compared_and_pooling_them_is_warned_of():
    both = bw.read_rolls(TWO_DICE)
    wanted = stats.chi2_contingency([[*g.counts.values()] for g in both.groups.values()])
    found = both.compare()
    assert (found.statistic, found.pvalue, found.df) == pytest.approx(wanted[:3])
    assert list(both.groups) == ["Normal dice", "Adjusted dice"]
    assert "Face 6 in 'Adjusted dice' stands out most: it came up 70" in found.sentence
    assert "2 groups that clearly differ" in both.test().sentence
    assert "differ" not in both.groups["Normal dice"].test().sentence
    assert pickle.loads(pickle.dumps(both.test())).sentence == both.test().sentence
    assert len(both.test()) == 5


def test_groups_that_agree_are_not_warned_of():
    alike = bw.Tally.of_groups({"A": tally(9, 9, 9, 9, 9, 9), "B": tally(8, 10, 9, 9, 9, 9)})
    assert "differ" not in alike.test().sentence and "no clear evidence" in repr(alike.compare())


def test_small_groups_are_compared_by_shuffling():
    found = bw.Tally.of_groups({"A": {1: 4, 2: 1}, "B": {1: 1, 2: 4}}).compare()
    assert found.pvalue == pytest.approx(stats.fisher_exact([[4, 1], [1, 4]]).pvalue, abs=0.005)
    assert "1 degree of" in found.sentence and "simulated" in found.sentence
    assert bw.Tally.of_groups({"A": {1: 4}, "B": {1: 2}}).compare().pvalue == 1


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Normal dice,Adjusted dice\n4,6\n2,6\n3,\n", {"Normal dice": 3, "Adjusted dice": 2}),
        ("student,roll,face\nAda,1,red\nada ,2,red\nBen,1,wild\n", {"Ada": 2, "Ben": 1}),
        ("Name,Roll 1,Roll 2\nAda,1,2\nBen,3,\n", {"Ada": 2, "Ben": 1}),
        ("Ada,Ben\nred,green\nred,\n", {"Ada": 2, "Ben": 1}),
        ("Group,Orange,Green,Red\n1,3,4,5\n2,1,1,0\nTotal,4,5,5\n", {"Group 1": 12, "Group 2": 2}),
        ("Team,Colour,Count\nA,red,3\nA,green,1\nB,red,2\n", {"A": 4, "B": 2}),
        ("Name,Face\nAda,1\n,2\n,3\nBen,4\n,5\n", {"Ada": 3, "Ben": 2}),
        ("Name,Face\nAda,1\n,2\nBen,4\n", {"Ada": 1, "No name": 1, "Ben": 1}),
        ("First name,Last name,Face\nAda,L,1\nAda,M,2\n", {"Ada L": 1, "Ada M": 1}),
        ("Class,Student,Face\n7B,Ada,1\n7B,Ben,2\n", {"Ada": 1, "Ben": 1}),
        ("Timestamp,What did you roll?\n9:01,red\n9:02,wild\n", {"What did you roll?": 2}),
        (",Ada,Ben\nRoll 1,1,2\nRoll 2,3,4\nRoll 3,5,\n", {"Ada": 3, "Ben": 2}),
        (",Orange,Green,Red\nNormal,3,4,5\nLoaded,1,1,0\n", {"Normal": 12, "Loaded": 2}),
        ("Orange,Green,Red\n3,4,5\n1,1,0\n", {"Row 2": 12, "Row 3": 2}),
        ("1 2 3\n4 5 6\n6 6 1\n", {"The text": 9}),
    ],
)
def test_whose_rolls_they_are(text, wanted):
    assert sizes(text) == wanted


def test_by_names_the_groups():
    text = "Student,Normal dice,Adjusted dice\nAda,4,6\nBen,2,6\nCy,3,6\n"
    assert sizes(text) == {"Ada": 2, "Ben": 2, "Cy": 2}
    assert sizes(text, by="columns") == {"Normal dice": 3, "Adjusted dice": 3}
    long = "Student,Die,Face\nAda,Normal,1\nAda,Loaded,6\nBen,Loaded,6\n"
    assert sizes(long, by="Die") == {"Normal": 1, "Loaded": 2}
    with pytest.raises(bw.BeanError, match="no column 'Team'"):
        sizes(long, by="Team")
    with pytest.raises(bw.BeanError, match="by names the column of rolls"):
        sizes(long, by="Face", columns="Face")


def test_files_and_sums_keep_their_groups(tmp_path, capsys):
    for name, rolls in (("normal", "1\n2\n3"), ("loaded", "6\n6")):
        (tmp_path / f"{name}.csv").write_text(f"face\n{rolls}\n")
    files = [tmp_path / "normal.csv", tmp_path / "loaded.csv"]
    assert sizes(files) == {"normal.csv": 3, "loaded.csv": 2}
    total = bw.read_rolls(TWO_DICE) + bw.read_rolls(TWO_DICE.lower()) + tally(5)
    wanted = {"Normal dice": 240, "Adjusted dice": 240, "Other rolls": 5}
    assert {name: group.n for name, group in total.groups.items()} == wanted
    assert cli.main(["rolls", *map(str, files)]) == 0
    assert "'normal.csv' and 'loaded.csv' had the same die" in capsys.readouterr().out
    with pytest.raises(bw.BeanError, match="needs two groups"):
        tally(1, 2).compare()


def test_too_many_groups_are_pooled_with_a_note():
    many = bw.read_rolls("name,face\n" + "".join(f"s{i},3\n" for i in range(2001)))
    assert many.n == 2001 and not many.groups and "not kept" in many.notes[0]


def test_a_groups_name_stays_text():
    found = bw.read_rolls("<b>x</b>,Ben\n" + "1,6\n" * 30)
    assert "<b>x" not in found.groups._repr_html_() + found.test()._repr_html_()


@pytest.mark.parametrize(
    ("text", "numbered"),
    [
        (TWO_DICE, True),
        ("face\n1\n6\n6\n", True),
        ("Group,Ones,Twos,Sixes\nA,1,2,3\n", True),
        ('Name,Rolls\nAda,"1, 2, 6"\n', True),
        ("face\n1\nred\n6\n", False),
        ("Group,Reds,Greens\nA,1,2\n", False),
        ("Face,Count\nRed (3),2\nGreen (2),5\n", False),
    ],
)
def test_a_class_that_rolled_numbers_is_shown_numbers(text, numbered):
    rolls = bw.read_rolls(text)
    ticks = [label.get_text() for label in rolls.plot().get_xticklabels()]
    group = next(iter(rolls.groups.values()))
    for shown in (repr(rolls).split("total")[0], repr(group), group._repr_html_(), " ".join(ticks)):
        assert ("orange" not in shown) == numbered
    assert list(rolls.counts) == list(rolls.to_frame()["face"]) == list(bw.jumble.FACES)


NORMAL = "Name,1,2,3,4,5,6\nAda,5,5,5,6,2,7\nBen,4,6,6,2,5,7\n"
ADJUSTED = "Name,1,2,3,4,5,6\nAda,2,1,2,3,2,20\nBen,2,0,1,3,1,23\n"


@pytest.mark.parametrize(
    ("sources", "by"),
    [
        ([NORMAL, ADJUSTED], "files"),
        ([f"Normal dice\n{NORMAL}\nAdjusted dice\n{ADJUSTED}"], "blocks"),
        (["Name,Normal die,Adjusted die\n" + "Ada,4,6\nBen,4,6\n" * 9], "columns"),
        (["Name,Die,Face\n" + "Ada,A1,4\nAda,B1,6\nBen,A1,4\nBen,B1,6\n" * 5], "Die"),
    ],
)
def test_comparing_students_says_who_they_are_and_how_to_compare_the_dice(sources, by):
    students = bw.read_rolls(*sources).compare()
    assert students.pvalue > 0.05 and "If 'Ada' and 'Ben' had" in students.sentence
    assert students.sentence.endswith(f"read them with by={by!r}.")
    dice = bw.read_rolls(*sources, by=by)
    assert len(dice.groups) == 2 and dice.compare().pvalue < 0.001 and dice.n == students.n
    assert "by=" not in dice.compare().sentence


def test_the_next_things_that_a_teacher_tries():
    normal, adjusted = bw.read_rolls(NORMAL), bw.read_rolls(ADJUSTED)
    listed = bw.Tally.of_groups({"N": [9, 11, 11, 8, 7, 14], "A": [4, 1, 3, 6, 3, 43]})
    assert normal.compare(adjusted) == listed.compare() and listed.groups["n"] == normal
    with pytest.raises(KeyError, match=r"^There is no group 'Bem'\. Did you mean 'Ben'"):
        normal.groups["Bem"]
    with pytest.raises(bw.BeanError, match="say by='Die'"):
        bw.read_rolls("Student,Die,Roll\nAda,Normal,3\nAda,Adjusted,6\n")
    with pytest.raises(bw.BeanError, match="has no blocks"):
        bw.read_rolls(NORMAL, by="blocks")


def test_a_block_of_predictions_is_not_taken_for_more_rolls():
    with pytest.raises(bw.BeanError, match="says 'Expected'"):
        bw.read_rolls(f"Our rolls\n{NORMAL}\nExpected\n{ADJUSTED}")


@pytest.mark.parametrize(
    ("rolled", "missing"),
    [
        (tally(16, 14, 13, 17, 0, 0), "5 or 6"),
        (tally(3, 3, 3, 3, 0, 0), "5 or 6"),
        (tally(7, 1, 1, 1, 0, 0), "5 or 6"),
        (tally(20, 21, 19, 0, 0, 0), "4, 5 or 6"),
        (tally(0, 12, 11, 13, 12, 12), "1"),
        (bw.Tally({"orange": 15, "green": 14, "red": 16, "yellow": 15}), "purple or wild"),
    ],
)
def test_a_die_that_may_lack_faces_is_asked_about_and_not_called_unfair(rolled, missing):
    sentence = rolled.test().sentence
    assert f"No {missing} came up. Does the die have six sides" in sentence
    assert "not fair" not in sentence and "no clear evidence" not in sentence


def test_the_advice_for_a_four_sided_die_works(tmp_path, capsys):
    (tmp_path / "rolls.txt").write_text("1 2 3 4 4 2 1 3 " * 8)
    assert cli.main(["rolls", str(tmp_path / "rolls.txt")]) == 0
    assert "test(die=[1, 1, 1, 1, 0, 0])" in capsys.readouterr().out
    test = bw.read_rolls(tmp_path / "rolls.txt").test(die=[1, 1, 1, 1, 0, 0])
    assert (test.df, test.pvalue) == (3, 1) and "sides" not in test.sentence
    assert "No 5 (purple) or 6 (wild) came up" in fairness.tested([15, 15, 15, 15, 0, 0], "these")


def test_a_missing_face_is_ordinary_in_a_few_rolls_and_does_not_excuse_a_loaded_die():
    for few in ([2, 1, 2, 1, 0, 0], [4, 4, 4, 4, 4, 0], [1, 0, 0, 0, 0, 0]):
        assert "sides" not in tally(*few).test().sentence + fairness.tested(few, "these")
    for loaded in (tally(0, 2, 1, 3, 2, 52), tally(0, 0, 0, 0, 0, 30)):
        assert "not fair. No 1" in loaded.test().sentence


ODD_NAMES = [
    "Total",
    "Mean",
    "Expected",
    "1",
    "=cmd",
    "'=x",
    "-",
    "NA",
    "# a",
    "red",
    'a;b,"c"',
    "Zoë",
]


@pytest.mark.parametrize("names", [ODD_NAMES, *([name] for name in ODD_NAMES), ["1", "2", "3"]])
def test_a_saved_tally_keeps_its_groups_whatever_they_are_called(names, tmp_path):
    saved = bw.Tally.of_groups({name: [i + 1, 0, 0, 0, 0, i + 1] for i, name in enumerate(names)})
    saved.save(tmp_path / "rolls.csv")
    again = bw.read_rolls(tmp_path / "rolls.csv")
    assert again == saved and list(again.groups.items()) == list(saved.groups.items())
    assert bw.read_rolls(tmp_path / "rolls.csv", by="files").groups == {"rolls.csv": saved}
    assert '"=' not in (tmp_path / "rolls.csv").read_text(encoding="utf-8")


def test_a_counter_carries_on_from_saved_groups_and_keeps_a_copy_of_them(tmp_path):
    bw.read_rolls(TWO_DICE).save(tmp_path / "rolls.csv")
    bw.TallyCounter(autosave=tmp_path / "rolls.csv").add(6)
    assert bw.read_rolls(tmp_path / "rolls.csv").n == 241
    assert sizes(tmp_path / "rolls-1.csv") == {"Normal dice": 120, "Adjusted dice": 120}


def test_a_tally_with_no_groups_is_saved_as_its_counts(tmp_path):
    tally(0, 0, 2).save(tmp_path / "rolls.csv")
    assert (tmp_path / "rolls.csv").read_text().startswith("face,count\norange,0\ngreen,0\nred,2\n")


def test_the_sample_of_a_saved_tally_opens():
    assert sizes(Path(__file__).parent.parent / "samples" / "tally-v1.csv") == {
        "Begoña": 21,
        "Total": 7,
    }

"""What classes put beside their rolls is never counted as rolls. Every table here is made up."""

import re
import zipfile

import openpyxl
import pytest

import beanwidgets as bw
from beanwidgets.launch.cli import main

from .test_rolls import counts, read_in_every_dress

FACES = "Orange,Green,Red,Yellow,Purple,Wild"
SEEN = [14, 3, 11, 12, 9, 11]
ACROSS = f",{FACES}\nObserved,14,3,11,12,9,11\n"
ROLLS = "Name,Roll 1,Roll 2,Roll 3\nA,1,2,3\nB,1,5,3\nC,6,2,4\n"
ROLLED = [2, 2, 2, 1, 1, 1]
TEAMS = f"Team,{FACES}\nOwls,1,2,3,4,5,6\nFoxes,2,1,0,1,2,1\n"


def down(heads, *columns):
    rows = zip(FACES.split(","), SEEN, *columns, strict=True)
    return "\n".join([heads, *(",".join(map(str, row)) for row in rows)])


def beside(heading, values, rolls="What did you roll?"):
    """Five rolls, with another column on their left."""
    rows = zip("ABCDE", values.split(), "44164", strict=True)
    return "\n".join([f"Name,{heading},{rolls}", *map(",".join, rows)])


FIVE = [1, 0, 0, 3, 0, 1]
NUMBERS, COLOURS = "2 5 5 3 1", "Red Green Red Yellow Red"

PLAIN = [
    *(
        (f"{ACROSS}{label},10,10,10,10,10,10", SEEN)
        for label in ("Expected", "Expected (fair die)", "Our prediction", "Theoretical frequency")
    ),
    (f"{ACROSS}Ada's guess,5,5,5,5,20,20\n%,23,5,18,20,15,18\nDifference,4,7,1,2,1,1", SEEN),
    (f"{ACROSS}Percentage of rolls,23%,5%,18%,20%,15%,18%\nO - E,4,-7,1,2,-1,1", SEEN),
    (f"Group,Type,{FACES}\n1,Predicted,9,9,9,9,9,9\n1,Actual,14,3,11,12,9,11", SEEN),
    (f",{FACES}\nCount,14,3,11,12,9,11\nCumulative count,14,17,28,40,49,60", SEEN),
    (down("Colour,Observed,Expected", [10] * 6), SEEN),
    (down("Colour,Actual frequency,Predicted frequency", [10] * 6), SEEN),
    (down("Colour,Ours,My guess,Rank,Difference", [5] * 6, range(1, 7), [2] * 6), SEEN),
    *(
        (f"{ROLLS}{row}", ROLLED)
        for row in (
            "Mode,1,2,3",
            "Median,1,2,3\nRange,5,3,1",
            "Most common,1,2,3",
            "Class average,3,3,3",
            "Min,1,2,3\nMax,6,5,4",
            "Highest roll,6,5,4",
            "Count,3,3,3",
            "How many twos,1,2,1",
            "Period 3 total,8,9,10",
            "Example,1,1,1",
        )
    ),
    (f"{ROLLS}Max,1,1,1", [5, 2, 2, 1, 1, 1]),
    (f"{ROLLS}Max,6,5,4\nMin Park,2,2,2\nD,1,1,1", [5, 5, 2, 2, 2, 2]),
    ("Name,Roll\nMax,6\nMax,6\nSum Lee,1\nMax,6", [1, 0, 0, 0, 0, 3]),
    *(
        (f"{TEAMS}{name},1,1,1,1,0,1", [4, 4, 4, 6, 7, 8])
        for name in ("All Stars", "All In", "Total Eclipse", "Mean Machines", "The Predictors")
    ),
    (f"{TEAMS}All teams,3,3,3,5,7,7", [3, 3, 3, 5, 7, 7]),
    (f"{TEAMS}All the kids,3,3,3,5,7,7\nBats,0,0,0,0,0,0", [3, 3, 3, 5, 7, 7]),
    (down("Colour,Owls,All Stars,Dream Team", range(6), range(6)), [14, 5, 15, 18, 17, 21]),
    ("Ann,Max,Bo\n1,2,3\n4,4,6\n5,1,1", [3, 1, 1, 2, 1, 1]),
    ("Roll,Red Team,Blue Team\n1,red,wild\n2,green,red", [0, 1, 2, 0, 0, 1]),
    *(
        (beside(heading, NUMBERS), FIVE)
        for heading in (
            "What table are you on?",
            "Which table did you roll at?",
            "What year are you in?",
            "What did you predict?",
            "What do you think you will roll?",
            "What is your lucky number?",
            "How confident are you (1-5)?",
            "How many siblings do you have?",
            "Which die did you use?",
            "Prediction",
            "Die number",
        )
    ),
    *(
        (beside(heading, COLOURS, "Result"), FIVE)
        for heading in (
            "Die colour",
            "Colour of your die",
            "What colour is your die?",
            "Favourite colour",
            "Team colour",
            "Guess",
        )
    ),
    (beside("Did you roll a six?", "No No No Yes No"), FIVE),
    (beside("Which face is most common?", "All All All 6 6"), FIVE),
    (beside("Die colour", COLOURS, "Roll"), FIVE),
    ("Name,Face,Number of siblings\nA,red,2\nB,red,0\nC,wild,3", [0, 0, 2, 0, 0, 1]),
    ("Name,Die colour\nA,red\nB,red\nC,wild", [0, 0, 2, 0, 0, 1]),
    ("Die colour,Roll 1,Roll 2\nRed,1,2\nGreen,6,6", [1, 1, 0, 0, 0, 2]),
    ("Name,First roll,Second roll,Max,Best roll\nA,1,2,2,2\nB,6,3,6,6", [1, 1, 1, 0, 0, 1]),
    ("Name,Roll 1,Roll 2,Number of sixes\nA,1,6,1\nB,6,6,2", [1, 0, 0, 0, 0, 3]),
    ("Name,Roll,,Face,Count\nA,2,,1,1\nB,1,,2,2\nC,2,,3,0", [1, 2, 0, 0, 0, 0]),
    ("Roll 1,Roll 2,Roll 3,Name\n1,2,3,A\n1,5,3,B\n6,2,4,C\n1,2,3,Mode", ROLLED),
    ("Name,Ones,Twos,Threes,Fours,Fives,Sixes\nA,1,2,2,3,1,3\nB,2,1,1,1,1,1", [3, 3, 3, 4, 2, 4]),
    ("Name,Roll 1,Roll 2,Ones,Sixes\nA,1,6,1,1\nB,6,6,0,2", [1, 0, 0, 0, 0, 3]),
    (f"Group,{FACES}\n1,14,3,11,12,9,11\nShould be,10,10,10,10,10,10", SEEN),
    (f"{ROLLS}e.g. a teacher,1,1,1", ROLLED),
    (",A,B,C\nTable,1,1,2\nRoll 1,1,2,3\nRoll 2,1,5,3\nRoll 3,6,2,4", ROLLED),
    ("Roll,A,B,C\n1,1,2,3\n2,1,5,3\n3,6,2,4\nSixes,1,0,0", ROLLED),
    ("Roll,A,B,C\nRoll 1,1,2,3\nRoll 2,1,5,3\nRoll 3,6,2,4\nSixes,1,0,0", ROLLED),
    (down("Colour,O,E", [10] * 6), SEEN),
    (down("Colour,Obs,Exp,Degrees", [10] * 6, [6 * n for n in SEEN]), SEEN),
    ("Name,Red die,Blue die\nA,1,2\nB,6,3", [1, 1, 1, 0, 0, 1]),
    ("Normal dice,Adjusted dice\n1,6\n4,6\n2,3", [1, 1, 1, 1, 0, 2]),
]


@pytest.mark.parametrize(("text", "expected"), PLAIN, ids=range(len(PLAIN)))
def test_plain_cases_are_read_right(text, expected, tmp_path):
    read_in_every_dress(text, expected, tmp_path)


TWO_READINGS = [
    (f"{ROLLS}Max,6,5,4", r"row 5 \('Max'\).*keep=\[5\].*skip=\[5\]", {"skip": 5}, ROLLED),
    (f"{ROLLS}Max,6,5,4", "row 5", {"keep": ["max"]}, [2, 2, 2, 2, 2, 2]),
    (f"{TEAMS}Guess Who,1,1,1,1,0,1", "row 4", {"keep": [4]}, [4, 4, 4, 6, 7, 8]),
    (f"{TEAMS}Total goals,3,3,3,5,7,8", "row 4", {"skip": "Total goals"}, [3, 3, 3, 5, 7, 7]),
    (f"{ACROSS}Erwartet,10,10,10,10,10,10", r"row 3 \('Erwartet'\)", {"skip": [3]}, SEEN),
    (f"{ACROSS}Expected\nAll,9,9,9,9,9,9\nA,9,9,9,9,9,8", "row 3", {"skip": range(3, 6)}, SEEN),
    (f"{ACROSS}Frequency,14,3,11,12,9,11", "row 3", {"skip": 3}, SEEN),
    (f"{ACROSS}Class,114,93,111,112,99,111", "row 3", {"skip": "class"}, SEEN),
    (down("Colour,Our die,Computer simulation", range(6)), "column 3", {"columns": "B"}, SEEN),
    (down("Colour,After 60 rolls,After 6 rolls", [1] * 6), "column 2", {"columns": "B"}, SEEN),
    (f"{TEAMS}Last year,1,1,1,1,0,1", "row 4", {"skip": 4}, [3, 3, 3, 5, 7, 7]),
    ("Name,Set,1st,2nd\nA,2,1,6\nB,2,6,6", "column 2", {"columns": ["C", "D"]}, [1, 0, 0, 0, 0, 3]),
    (
        "Roll 1,Roll 2,Rolls until first 6\n1,6,2\n6,6,1",
        "column 3",
        {"columns": ["A", "B"]},
        [1, 0, 0, 0, 0, 3],
    ),
    (down("Colour,Ours,Fair", [10] * 6), r"column 3 \('Fair'\)", {"columns": "Ours"}, SEEN),
    (down("Colour,Observed,Model", range(6)), "column 3", {"columns": "Observed"}, SEEN),
    (down("Colour,Owls,Count Dracula", range(6)), "column 3", {"columns": "Owls"}, SEEN),
    (down("Colour,Percent"), "does not say how often", {"columns": "Percent"}, SEEN),
    (
        f"Observed,,,,,,Expected\n{FACES},{FACES}\n14,3,11,12,9,11,10,10,10,10,10,10",
        "row 1, says 'Expected'",
        {"columns": list("ABCDEF")},
        SEEN,
    ),
    (beside("House", COLOURS, "Roll"), "columns=", {"columns": "Roll"}, FIVE),
    (beside("Roll", NUMBERS, "Score"), r"column 2 \('Roll'\)", {"columns": "Score"}, FIVE),
    (beside("Q1", NUMBERS, "Roll 1"), r"column 2 \('Q1'\)", {"columns": "Roll 1"}, FIVE),
    ("Colour,Result\nred,wild\nred,red", "columns=", {"columns": "Result"}, [0, 0, 1, 0, 0, 1]),
    (
        "Name,Face,How many times did you roll?\nA,red,3\nB,red,1",
        "column 3",
        {"columns": "Face"},
        [0, 0, 2, 0, 0, 0],
    ),
    ("Ann,Bo,Max\n1,2,2\n4,3,4\n5,5,5", "column 3", {"columns": ["A", "B"]}, [1, 1, 1, 1, 2, 0]),
]


@pytest.mark.parametrize(
    ("text", "words", "argument", "expected"), TWO_READINGS, ids=range(len(TWO_READINGS))
)
def test_two_readings_name_the_place_and_the_argument(text, words, argument, expected):
    with pytest.raises(bw.BeanError, match=words):
        bw.read_rolls(text)
    assert counts(text, **argument) == expected


def test_an_unfair_die_does_not_pass_thanks_to_its_expected_row():
    tally = bw.read_rolls(f",{FACES}\nObserved,20,4,10,10,10,6\nExpected,10,10,10,10,10,10")
    assert tally.test().pvalue < 0.01 and "row 3 ('Expected')" in tally.notes[-1]
    assert "'All Stars', was taken as a name" in repr(bw.read_rolls(f"{TEAMS}All Stars,1,1"))


def test_rows_are_named_on_the_command_line_and_must_exist(tmp_path, capsys):
    (tmp_path / "rolls.csv").write_text(f"{ROLLS}Max,6,5,4")
    assert main(["rolls", str(tmp_path / "rolls.csv"), "--skip", "5", "--skip", "A"]) == 0
    assert re.search(r"total +6\n", capsys.readouterr().out)
    with pytest.raises(bw.BeanError, match="no row 'Maxx'"):
        bw.read_rolls(ROLLS, skip="Maxx")


def workbook(path, *rows, stored=None):
    """`stored` is what a spreadsheet program would have put after each formula."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    if stored:
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in parts.items():
                archive.writestr(name, stored(re.sub(rb"</f><v ?(/>|></v>)", b"</f>VALUE", data)))
    return path


TALLY = [["Colour", "Count"], ["red", 3], ["green", "=1+1"]]


def test_a_formula_with_no_stored_value_is_never_read_as_zero(tmp_path):
    path = tmp_path / "rolls.xlsx"
    for rows, stored in (
        (TALLY, None),
        (TALLY, lambda data: data.replace(b"VALUE", b"<v>0</v>")),
        ([["Name", "Roll"], ["A", 2], ["B", "=1+1"]], None),
        ([["Colour", "Count"], ["red", "=1"], ["green", "=1+1"]], None),
    ):
        with pytest.raises(bw.BeanError, match=r"row [23], column 2 .* formula with no stored"):
            bw.read_rolls(workbook(path, *rows, stored=stored))


def test_formulas_that_were_worked_out_or_are_not_counted_do_no_harm(tmp_path):
    def saved_by_a_spreadsheet(value, kind=b""):
        return lambda data: (
            data.replace(b"VALUE", b"<v>%s</v>" % value)
            .replace(b'fullCalcOnLoad="1"', b"")
            .replace(b'<c r="B3"', b'<c r="B3"' + kind)
        )

    path = tmp_path / "rolls.xlsx"
    for value, kind, greens in ((b"2", b"", 2), (b"0", b"", 0), (b"", b' t="str"', 0)):
        stored = saved_by_a_spreadsheet(value, kind)
        assert counts(workbook(path, *TALLY, stored=stored))[1:3] == [greens, 3]
    rows = [
        ["Colour", "Count", "%"],
        ["red", 3, "=B2/5"],
        ["wild", 2, "=B3/5"],
        ["Total", "=B2+B3"],
    ]
    assert counts(workbook(path, *rows)) == [0, 0, 3, 0, 0, 2]


def test_hidden_sheets_are_left_out_unless_named(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "rolls.xlsx"
    book.active.append(["red"])
    book.create_sheet("Lists").append(["green"])
    book["Lists"].sheet_state = "hidden"
    book.save(path)
    assert counts(path) == counts(path, sheet="*") == [0, 0, 1, 0, 0, 0]
    assert "Hidden sheets were left out: 'Lists'" in repr(bw.read_rolls(path))
    assert counts(path, sheet="Lists") == [0, 1, 0, 0, 0, 0]

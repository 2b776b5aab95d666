"""Class data. Every table here is made up."""

import io
import zipfile
from collections import Counter
from itertools import product

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import beanwidgets as bw
from beanwidgets.jumble import FACES
from beanwidgets.launch.cli import main


def counts(source, **options):
    return list(bw.read_rolls(source, **options).counts.values())


SHAPES = [
    ("pupil,roll,face\nA,1,red\nA,2,Wild Hand\nB,1,GREEN\nB,2,r", [0, 1, 2, 0, 0, 1]),
    ("Student,Roll,Result\n1,1,3\n1,2,3\n2,1,6\n2,2,2", [0, 1, 2, 0, 0, 1]),
    ("Roll #,Die\n1,4\n2,4\n3,1\n4,2\n5,6\n6,6", [1, 1, 0, 2, 0, 2]),
    ("Name,Roll\nA,4\nB,4\nC,1", [1, 0, 0, 2, 0, 0]),
    ("Nom,Lancer,Couleur\nA,1,red\nA,2,red\nA,3,green\nB,1,wild\nB,2,red", [0, 1, 3, 0, 0, 1]),
    ("Name,Roll 1,Roll 2,Roll 3,Total\nStudent 1,1,2,3,6\nStudent 2,6,6,,12", [1, 1, 1, 0, 0, 2]),
    ("Name,1,2,3\nA,1,2,3\nB,6,6,5", [1, 1, 1, 0, 1, 2]),
    ("Name,1,2,3,4,5,6,7\nA,1,1,1,1,1,1,2\nB,6,6,6,6,6,6,6", [6, 1, 0, 0, 0, 7]),
    ("Name,1,2,3,4,5,6\nA,r,r,g,g,w,w", [0, 2, 2, 0, 0, 2]),
    ("Roll,Ann,Bo\n1,red,green\n2,red,wild\n3,purple,red", [0, 1, 3, 0, 1, 1]),
    ("Student 1,Student 2\n3,4\n3,5\n1,1", [2, 0, 2, 1, 1, 0]),
    ("Ann,1,2,2\nBo,6,5,2", [1, 3, 0, 0, 1, 1]),
    ("Face,Count\n1,5\n2,4\n3,3\n4,2\n5,1\n6,6\nTotal,21", [5, 4, 3, 2, 1, 6]),
    (
        "Colour,Tally,Frequency,Relative frequency\nred,|||,3,0.6\ngreen,||,2,0.4",
        [0, 2, 3, 0, 0, 0],
    ),
    ("orange,9\ngreen,8\nred,7\nwild,0", [9, 8, 7, 0, 0, 0]),
    ("Colour,Group 1,Group 2,Total\nred,3,4,7\nwild,1,1,2\nSum,4,5,9", [0, 0, 7, 0, 0, 2]),
    ("Group,Face,Count\n1,red,3\n1,green,2\n2,red,4", [0, 2, 7, 0, 0, 0]),
    (
        "Group,Orange,Green,Red,Yellow,Purple,Wild Hand,Total\n"
        "1,1,2,3,4,5,6,21\n2,1,1,1,1,1,1,6\nTOTAL,2,3,4,5,6,7,27",
        [2, 3, 4, 5, 6, 7],
    ),
    ("Team,O,G,R,Y,P,W\nA,1,2,3,4,5,6\nB,1,0,0,0,0,0\n,2,2,3,4,5,6", [2, 2, 3, 4, 5, 6]),
    ("Group,1,2,3,4,5,6\nA,10,12,9,8,11,10\nB,1,1,1,1,1,1", [11, 13, 10, 9, 12, 11]),
    ("Timestamp,Number of reds,Number of greens\n1/2/2026 9:00,3,4", [0, 4, 3, 0, 0, 0]),
    (
        "Timestamp,Your table number,What did you roll?\n1/2/2026 9:00,1,Red\n1/2/2026 9:01,2,Wild",
        [0, 0, 1, 0, 0, 1],
    ),
    (
        "Timestamp,Which table are you at?,What did you roll?\n"
        "1/2/2026 9:00,1,3\n1/2/2026 9:01,2,6",
        [0, 0, 1, 0, 0, 1],
    ),
    (
        "Timestamp,Name,Your rolls\n1/2/2026 9:00,A,1 2 2\n1/2/2026 9:01,B,red wild hand",
        [1, 2, 1, 0, 0, 1],
    ),
]


@pytest.mark.parametrize(("text", "expected"), SHAPES)
def test_shapes_in_every_dress(text, expected, tmp_path):
    read_in_every_dress(text, expected, tmp_path)


def read_in_every_dress(text, expected, tmp_path):
    width = text.split("\n")[0].count(",")
    titled = f"Élèves, dice experiment{';' * width}\n\n{text.replace(',', ';')}\n\n"
    path = tmp_path / "rolls.csv"
    for content in (
        text.encode(),
        text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        text.replace(",", "\t").encode("utf-16"),
        text.replace(",", "\t").encode("utf-16-be"),
        titled.encode("cp1252"),
        text.upper().replace(",", " , ").encode(),
    ):
        path.write_bytes(content)
        assert counts(path) == expected, content
    book = openpyxl.Workbook()
    book.active.append(["Our dice"])
    for line in text.split("\n"):
        book.active.append([int(c) if c.isdigit() else c or None for c in line.split(",")])
    book.create_sheet("Empty")
    book.save(tmp_path / "rolls.xlsx")
    assert counts(tmp_path / "rolls.xlsx") == counts(text) == expected
    if not text.startswith(("Ann,1", "orange")):
        assert counts(pd.read_csv(io.StringIO(text))) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("O W P\nw o 3", [2, 0, 1, 0, 1, 2]),
        ("red, green, wild hand", [0, 1, 1, 0, 0, 1]),
        ("Period 3 dice\n1 2 3\n4 4", [1, 1, 1, 2, 0, 0]),
        ("Student 1: 2 3\nStudent 2: 4 4", [0, 1, 1, 2, 0, 0]),
        ("red 5\ngreen 13\nwild hand 2", [0, 13, 5, 0, 0, 2]),
        ("What did you roll?\nred\nred", [0, 0, 2, 0, 0, 0]),
        ("Period,3\nName,Face\nA,red", [0, 0, 1, 0, 0, 0]),
        ("Name,Roll 1,Roll 2\nunit,unit,unit\nA,1,2", [1, 1, 0, 0, 0, 0]),
        (["red", 1, "W"], [1, 0, 1, 0, 0, 1]),
        (pd.DataFrame([[1, 2, 3, 4, 5, 6, 6], [2, 2, 2, 2, 2, 2, None]]), [1, 7, 1, 1, 1, 2]),
        (pd.Series(["red", "red", "green"]).value_counts(), [0, 1, 2, 0, 0, 0]),
    ],
)
def test_pasted_text_lists_and_frames(source, expected):
    assert counts(source) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("face\nred\ngreen\nblue\nwild", r"row 4, column 1 \('face'\): 'blue'"),
        ("blue\nred\ngreen", "row 1, column 1.*'blue'"),
        ("O W blue\nO O O", "row 1, column 3.*'blue'"),
        ("Name,Roll 1,Roll 2\nA,1,7", "row 2, column 3.*'7'"),
        ("Name,Roll 1,Roll 2\nA,1,blue\nB,2,blue", "row 2, column 3.*'blue'"),
        ("Face,Count\nred,3\npurpel,2\ngreen,1", "row 3.*Did you mean 'purple'"),
        ("Face,Count\nred,2.5", "row 2, column 2.*not a count"),
        ("Face,Count\nred,-2", "not a count"),
        ("Colour,Tally\nred,|||\ngreen,||", "not a count"),
        ("Group,Red,Green,Blue\n1,2,3,4", "'Blue' is not a face"),
        ("Group,Ornge,Green,Red\nA,2,3,4", "Did you mean 'orange'"),
        ("Name,Face\nA,\nB,", "no rolls"),
        ('Name,Face\n"A,red\nB,red\nC,red', "never closed"),
        ("Face,Count\nred,999999\ngreen,999999", "limit is 1,000,000"),
        ("1\n" * 1_100_000, "too big"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_dropped_in_silence(text, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.read_rolls(text)


def test_a_table_with_two_readings_names_both_and_the_argument():
    text = "Group,1,2,3,4,5,6\nA,1,1,1,1,1,2\nB,6,6,6,6,6,6"
    with pytest.raises(bw.BeanError, match=r'faces.*roll numbers.*cells="counts" or cells="rolls"'):
        bw.read_rolls(text)
    assert counts(text, cells="counts") == [7, 7, 7, 7, 7, 8]
    assert counts(text, cells="rolls") == [5, 1, 0, 0, 0, 6]
    unclear = "Desk,Face\n3,red\n1,green\n2,red"
    with pytest.raises(bw.BeanError, match="columns="):
        bw.read_rolls(unclear)
    assert counts(unclear, columns="face") == [0, 1, 2, 0, 0, 0]


def test_a_total_that_does_not_add_up_is_noted():
    assert "adds up to 5" in bw.read_rolls("Face,Count\nred,3\ngreen,2\nTotal,6").notes[0]


def test_several_files_and_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["red"])
    book.create_sheet("Later").append(["green"])
    book.save(tmp_path / "two.xlsx")
    bw.Tally({"red": 2}).save(tmp_path / "more.csv")
    with pytest.raises(bw.BeanError, match="sheet="):
        bw.read_rolls(tmp_path / "two.xlsx")
    assert counts([tmp_path / "two.xlsx", str(tmp_path / "more.csv")], sheet="*")[1:3] == [1, 3]
    with pytest.raises(bw.BeanError, match="twice"):
        bw.read_rolls(tmp_path / "more.csv", tmp_path / "more.csv")
    with pytest.raises(bw.BeanError, match="no file"):
        bw.read_rolls("missing.csv")


def test_a_workbook_that_unpacks_to_something_huge_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    with pytest.raises(bw.BeanError, match="once unpacked"):
        bw.read_rolls(tmp_path / "big.xlsx")


@given(
    st.lists(st.lists(st.integers(1, 6), min_size=1, max_size=8), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([str, lambda n: FACES[n - 1].title(), lambda n: FACES[n - 1][0]]),
    st.booleans(),
)
def test_any_class_reads_back_right(students, mark, spell, long):
    if long:
        rows = [
            [s, i, spell(n)] for s, rolls in enumerate(students, 1) for i, n in enumerate(rolls, 1)
        ]
        rows.insert(0, ["Student", "Roll", "Face"])
    else:
        rows = [["Student", *(f"Roll {i}" for i in range(1, 9))]]
        rows += [[s, *map(spell, rolls)] for s, rolls in enumerate(students, 1)]
    rolled = Counter(n for rolls in students for n in rolls)
    text = "\n".join(mark.join(map(str, row)) for row in rows)
    assert counts(text) == [rolled[n] for n in range(1, 7)]


words = st.sampled_from(
    [
        *FACES,
        "1",
        "2",
        "3",
        "0",
        "17",
        "",
        "",
        "Total",
        "Count",
        "Face",
        "Name",
        "Roll 1",
        '"',
        "x y",
    ]
)


@given(
    content=st.binary(max_size=60)
    | st.lists(st.lists(words, max_size=7).map(",".join), max_size=6).map(
        lambda rows: "\n".join(rows).encode()
    )
)
def test_any_file_gives_a_tally_or_a_bean_error(content, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(content)
    try:
        tally = bw.read_rolls(path)
    except bw.BeanError:
        return
    assert "Read as" in tally.notes[-1]


def test_the_test_agrees_with_scipy_and_never_claims_proof():
    for observed in ([27, 22, 22, 12, 17, 20], [20] * 6, [60, 10, 10, 10, 10, 10]):
        test = bw.Tally(dict(zip(FACES, observed, strict=True))).test()
        assert (test.statistic, test.pvalue) == pytest.approx(tuple(chisquare(observed)))
        assert test.df == 5 and "is fair" not in test.sentence
        assert ("not fair" in test.sentence) == (test.pvalue < 0.05)


def test_small_counts_get_an_exact_p_value():
    every = [sum(n * n for n in Counter(rolls).values()) for rolls in product(range(6), repeat=6)]
    test = bw.Tally({"red": 4, "green": 1, "wild": 1}).test()
    assert test.exact and test.pvalue == pytest.approx(sum(s >= 18 for s in every) / 6**6)


def test_playing_with_the_classs_die():
    tally = bw.read_rolls("1 1 2 3 4 5 6 6")
    assert bw.Jumble(die=tally.die).chance("wild") == 0.25
    assert [bar.get_height() for bar in tally.plot().patches] == [2, 1, 1, 1, 1, 2]
    with pytest.raises(bw.BeanError, match="Roll more"):
        bw.Jumble(die=bw.read_rolls("1 2 3").die)


def test_the_command_prints_counts_and_the_test(tmp_path, capsys):
    (tmp_path / "rolls.txt").write_text("red red wild")
    assert main(["rolls", str(tmp_path / "rolls.txt")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "red 2" in printed and "chi-square" in printed
    assert main(["rolls", str(tmp_path / "none.txt")]) == 1
    assert "no file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("red\nred\ngreen", [0, 1, 2, 0, 0, 0]),
        ("Dice, period 3\nO W P\nw o 3", [2, 0, 1, 0, 1, 2]),
        ("Dice, period 3\nName;R1;R2;R3\nAnn;1;2;3\nBo;4\nCy\nDi;1;2", [2, 2, 1, 1, 0, 0]),
        ("Colour;Count;Share\nred;3;0,75\nwild;1;0,25", [0, 0, 3, 0, 0, 1]),
        ("Name (last, first)\tRolls\nLee, Ann\t1, 2, 6\nNg, Bo\t2", [1, 2, 0, 0, 0, 1]),
        ("Name,Face,Notes\nO'Neil,red,a;b;c;d\nD'Arcy,red,a;b;c;d", [0, 0, 2, 0, 0, 0]),
        ("Colour,Tally,Count\nred,|||||,5\ngreen,||||,4", [0, 4, 5, 0, 0, 0]),
        ("Name|Face\nAnn|red\nBo|wild", [0, 0, 1, 0, 0, 1]),
        ("sep=;\nName;Face\nLee, Ann;red", [0, 0, 1, 0, 0, 0]),
        ("Name,Face\rAnn,red\rBo,wild\r\x1a", [0, 0, 1, 0, 0, 1]),
    ],
)
def test_the_separator_is_found_despite_titles_short_rows_and_other_marks(text, expected, tmp_path):
    (tmp_path / "rolls.csv").write_bytes(text.encode())
    assert counts(tmp_path / "rolls.csv") == expected

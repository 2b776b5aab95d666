"""A word settles a reading only where the figures agree. Every table here is made up."""

import pytest

import beanwidgets as bw

from .test_comparing import sizes
from .test_rolls import counts, read_in_every_dress

SMALL = "\nAna,3,4,2,5,3,3\nLuis,2,3,4,4,3,4\nEva,4,3,3,2,5,3\nJuan,3,3,4,3,4,3"
AS_COUNTS, AS_ROLLS = [12, 13, 13, 14, 15, 13], [0, 3, 12, 7, 2, 0]
LARGE = "\nAna,8,12,9,11,7,13\nLuis,10,9,11,10,12,8"


def table(heads, *columns):
    return "\n".join([heads, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.mark.parametrize("heads", ["Normal,Loaded", "Normal dice,Loaded dice"])
def test_a_die_that_runs_through_its_faces_is_still_a_die(heads):
    text = table(heads, [1, 2, 3, 4, 5, 6] * 15, [6, 2, 6, 5, 6, 1, 6, 3, 4] * 10)
    assert sizes(text) == dict.fromkeys(heads.split(","), 90)
    assert "was counted, though it runs 1, 2, 3" in bw.read_rolls(text).notes[0]


def test_a_column_that_numbers_the_rolls_is_left_out_in_any_language():
    rolled, twice = [6, 2, 6, 5, 6, 1] * 2, [1, 2, 3, 4, 5, 6] * 2
    for text in (
        table("Alumno,Tirada,Resultado", "AAAAAABBBBBB", twice, rolled),
        table("Tirada,Resultado", range(1, 13), rolled),
        table("Trial,Ours", twice, rolled),
    ):
        assert counts(text) == [2, 2, 0, 0, 2, 6]


@pytest.mark.parametrize("corner", ["Name", "Nombre", "Élève", "名前", "Class 7B", "A,B,C,D,E,F\n"])
def test_one_to_six_are_headings_whatever_stands_beside_them(corner):
    heads = f"{corner},1,2,3,4,5,6"
    with pytest.raises(bw.BeanError, match='cells="counts" or cells="rolls"'):
        bw.read_rolls(heads + SMALL)
    assert counts(heads + SMALL, cells="counts") == AS_COUNTS
    assert counts(heads + SMALL, cells="rolls") == AS_ROLLS
    assert counts(heads + LARGE) == [18, 21, 20, 21, 19, 21]


def test_a_first_row_that_counts_up_may_be_rolls():
    text = "Ann,1,2,3,4\nBo,6,6,5,1\nCy,2,2"
    with pytest.raises(bw.BeanError, match=r"or headings. Count it with keep=\[1\]"):
        bw.read_rolls(text)
    with pytest.raises(bw.BeanError, match="or headings"):
        bw.read_rolls("Nimi,1,2,3\nAino,3,4,2\nEero,6,6,1\nIda,2,5,5")
    assert counts(text, keep=1) == [2, 3, 1, 1, 1, 2]
    assert counts(text, skip=1) == [1, 2, 0, 0, 1, 2]
    assert counts("Group 1,1,2,3,4,5,6\nGroup 2,6,6,6,6,6,6") == [1, 1, 1, 1, 1, 7]
    assert "If it holds headings" in bw.read_rolls("Ann,1,2,3\nBo,6,6,5").notes[0]


@pytest.mark.parametrize(
    "faces",
    [
        "One,Two,Three,Four,Five,Six",
        "Uno,Dos,Tres,Cuatro,Cinco,Seis",
        "Un,Deux,Trois,Quatre,Cinq,Six",
    ],
)
def test_faces_in_words_head_a_tally(faces, tmp_path):
    read_in_every_dress(f"Group,{faces}{SMALL}", AS_COUNTS, tmp_path)
    assert counts(f"Group,{faces}{SMALL}", cells="rolls") == AS_ROLLS
    assert counts(table("Face,Count", faces.split(","), AS_COUNTS)) == AS_COUNTS


def test_other_numbers_in_words_head_rolls():
    assert counts("Name,One,Two,Three\nA,1,2,6\nB,6,6,3") == [1, 1, 1, 0, 0, 3]
    assert counts("Name,One,Two,Three,Four,Five,Six,Seven\nA,1,2,6,6,6,3,1") == [2, 1, 1, 0, 0, 3]
    assert counts("Name,1st,2nd,3rd,4th,5th,6th\nA,1,2,6,6,6,3") == [1, 1, 1, 0, 0, 3]


@pytest.mark.parametrize(
    "faces", ["I,II,III,IV,V,VI", "Oranssi,Vihreä,Punainen,Keltainen,Violetti,Käsi"]
)
def test_rows_that_add_up_alike_are_not_taken_for_rolls(faces):
    with pytest.raises(bw.BeanError, match="adds up to 20, as counts would"):
        bw.read_rolls(f"Grupo,{faces}{SMALL}")
    assert counts(f"Grupo,{faces}{SMALL}", cells="rolls") == AS_ROLLS


ONE, OTHER = [3, 1, 6, 4, 4, 2, 5, 1], [5, 1, 2, 6, 3, 6, 4, 2]
BOTH = [3, 3, 2, 3, 2, 3]


def test_two_dice_are_not_read_as_a_tally_for_their_names():
    for heads in ("Red,Green", "Ann,Amount"):
        with pytest.raises(bw.BeanError, match="two ways"):
            bw.read_rolls(table(heads, ONE, OTHER))
        assert counts(table(heads, ONE, OTHER), cells="rolls", columns=["A", "B"]) == BOTH
    assert counts(table("Red,Blue", ONE, OTHER)) == BOTH
    assert counts(table("red die", ONE + OTHER)) == BOTH


@pytest.mark.parametrize(
    "comment", ["# blue die", "#blue", "# red", "# Name: Ann", "# 1 2 3", "// die 2", "% blue, Ann"]
)
def test_a_comment_is_left_out_wherever_it_is(comment):
    rolls = [str(roll) for roll in ONE + OTHER]
    for at in (0, 5, 16):
        tally = bw.read_rolls("\n".join([*rolls[:at], comment, *rolls[at:]]))
        assert list(tally.counts.values()) == BOTH and "(a comment)" in tally.notes[-1]


def test_not_everything_after_a_hash_is_a_comment():
    for text in ("#,Face\n1,4\n2,4", "Team,Face\n#1,4\n#winning,4", "4 # Ann\n4 # Bo"):
        assert counts(text) == [0, 0, 0, 2, 0, 0]
    assert sizes("# Name Roll\n1 Ann 4\n2 Bo 4\n3 Ann 1") == {"Ann": 2, "Bo": 1}
    with pytest.raises(bw.BeanError, match="says '# Expected'"):
        bw.read_rolls("Face,Count\nred,3\nwild,1\n# Expected\nred,2\nwild,2")


@pytest.mark.parametrize("mark", ["absent", "n/a", "NA", "#N/A", "-", "?", "NaN", "Ausente"])
def test_a_missed_roll_is_left_out_and_noted(mark):
    for text in (
        f"Name,Roll 1,Roll 2\nA,{mark},{mark}\nB,4,{mark}\nC,4,6",
        f"Name,Face\nA,{mark}\nB,{mark}\nC,4\nD,4\nE,6",
        f"Ann,Bo\n4,{mark}\n4,{mark}\n{mark},6",
        f"{mark}\n4\n{mark}\n4\n6",
        f"Name,Yellow,Wild\nA,2,1\nB,{mark},{mark}",
    ):
        tally = bw.read_rolls(text)
        assert list(tally.counts.values()) == [0, 0, 0, 2, 0, 1], text
        assert "marked as missed" in tally.notes[-1]


def test_a_missed_roll_in_a_list_and_a_name_that_looks_like_one():
    assert sizes("Name,Rolls\nAl,1 2 NA 4\nNa,3 3") == {"Al": 3, "Na": 2}
    assert sizes("Our dice\nAl,Na\n1,2\n4,3") == {"Al": 2, "Na": 2}
    assert bw.read_rolls("1 2 n/a 4").n == 3


@pytest.mark.parametrize("heads", ["Die 1,Die 2,Result", "Dado 1,Dado 2,Ambos", "A,B,Pair"])
@pytest.mark.parametrize(
    "work_out",
    [
        '"{}, {}"'.format,
        '"({1},{0})"'.format,
        "{}-{}".format,
        lambda a, b: a + b,
        lambda a, b: a * b,
        lambda a, b: abs(a - b),
        max,
        min,
    ],
)
def test_a_column_worked_out_from_two_dice_is_left_out(heads, work_out):
    text = table(heads, ONE, OTHER, map(work_out, ONE, OTHER))
    assert counts(text) == BOTH and list(sizes(text)) == heads.split(",")[:2]


def test_a_third_die_is_counted_even_if_it_always_shows_six():
    assert bw.read_rolls(table("Ann,Bo,Cy", ONE, OTHER, reversed(ONE))).n == 24
    assert bw.read_rolls(table("Ann,Bo,Cy", ONE, [6] * 8, [6] * 8)).n == 24


@pytest.mark.parametrize("f", [[8, 12, 9, 11, 7, 13], [3, 4, 2, 5, 3, 3], [4, 6, 3, 7]])
def test_a_frequency_table_is_read_without_its_working(f, tmp_path):
    x = range(1, len(f) + 1)
    fx = [a * n for a, n in zip(x, f, strict=True)]
    fxx = [a * n for a, n in zip(x, fx, strict=True)]
    running, percent = [sum(f[:a]) for a in x], [round(100 * n / sum(f)) for n in f]
    for text in (
        table("x,f,fx", x, f, fx),
        table("x,f,fx", x, f, [*fx[:-1], 77]),
        table("x,f,fx", x, f, fx) + f"\nSuma,{sum(f)},{sum(fx)}",
        table("Score,Frequency,Score x frequency", x, f, fx) + f"\nTotal,{sum(f)},{sum(fx)}",
        table("Score,f,x²,fx,fx²,cf", x, f, [a * a for a in x], fx, fxx, running),
        table("Cara,Frecuencia,Porcentaje", x, f, percent),
    ):
        read_in_every_dress(text, [*f, 0, 0][:6], tmp_path)


def test_small_counts_that_fit_by_chance_are_a_groups_own():
    ann, bo = [2, 0, 2, 2, 0, 0], [1, 2, 0, 3, 0, 0]
    text = table("Face,Ann,Bo,Cy", range(1, 7), ann, bo, [1, 2, 2, 1, 0, 0])
    assert sizes(text) == {"Ann": 6, "Bo": 6, "Cy": 6}


def test_headings_between_spaces_need_not_be_english():
    assert counts("Alumno Tirada Cara\nAna 1 4\nAna 2 4\nEva 1 6\nEva 2 4") == [0, 0, 0, 3, 0, 1]


def test_a_name_is_one_group_however_its_accent_is_stored():
    assert sizes("Name,Face\nJos\u00e9,1\nJose\u0301,2") == {"José": 2}


@pytest.mark.parametrize(
    "labels", ["5" * 48, "5" * 24 + "6" * 24, "56" * 24, "12" * 12 + "34" * 12]
)
def test_a_class_number_beside_the_rolls_is_asked_about(labels):
    text = table("Name,Klasse,Augenzahl", ["Ann"] * 48, labels, (ONE + OTHER) * 3)
    with pytest.raises(bw.BeanError, match="may hold rolls, or may be a label"):
        bw.read_rolls(text)
    assert counts(text, columns="Augenzahl") == [3 * n for n in BOTH]


def test_a_die_that_always_shows_six_is_still_a_die():
    rolls = ONE + OTHER
    assert sizes(table("Loaded,Normal", "6" * 16, rolls)) == {"Loaded": 16, "Normal": 16}
    assert sizes(table("Normal,Loaded", rolls, "6" * 16)) == {"Loaded": 16, "Normal": 16}


def test_a_total_with_one_slip_is_a_total_in_any_language():
    tally = bw.read_rolls(f"Gruppe,1,2,3,4,5,6{LARGE}\nSumme,19,21,20,21,19,21")
    assert tally.n == 120 and "adds up to 18" in tally.notes[0]


def test_a_column_that_counts_the_sixes_is_left_out():
    third = [6, 2, 6, 6, 1, 3, 5, 2]
    sixes = [row.count(6) for row in zip(ONE, OTHER, third, strict=True)]
    text = table("Name,Wurf 1,Wurf 2,Wurf 3,Sechsen", ["Ann"] * 8, ONE, OTHER, third, sixes)
    assert bw.read_rolls(text, cells="rolls").n == 24

"""Answers and class data as Spanish speakers write them, and names in any script."""

import pytest

import beanwidgets as bw
from beanwidgets.core.text.languages import languages
from beanwidgets.core.text.words import listing, localized, numeric, tr_plural

SPANISH = languages()["es"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0,25", "1/4"),
        ("un sexto", "1/6"),
        ("Dos tercios", "2/3"),
        ("la mitad", "1/2"),
        ("1 de 6", "1/6"),
        ("uno de cada seis", "1/6"),
        ("25 por ciento", "1/4"),
        ("16,7\u00a0%", "1/6"),
        ("1\u00a0200", "1200"),
    ],
)
def test_an_answer_is_read(typed, meant):
    assert bw.Exercise("?", meant).check(typed).right
    assert not bw.Exercise("?", "1/7").check(typed).right


def test_class_data_is_read_as_its_english_is():
    english = (
        "Name,Orange,Green,Red,Yellow,Purple,Wild,Total\nAna,3,4,2,5,1,5,20\nLuis,6,6,1,2,3,2,20"
    )
    spanish = english.replace(
        english.split("\n")[0], "Nombre,Naranja,Verde,Rojo,Amarillo,Morado,Mano Loca,Total"
    )
    assert bw.read_rolls(spanish).counts == bw.read_rolls(english).counts
    assert list(bw.read_rolls(spanish).counts.values()) == [9, 10, 3, 7, 4, 7]
    assert (
        bw.read_rolls("rojo, VERDE, rojo, comodín").counts
        == bw.read_rolls("red, green, red, wild").counts
    )


def test_numbers_plurals_and_lists_are_the_readers():
    texts = [numeric(1234.5, ","), numeric(0.25, ".0%"), listing(["Ana", "Luis", "Inés"])]
    texts += [tr_plural("{n} student", "{n} students", n) for n in (0, 1, 2)]
    assert texts == [
        "1,234.5",
        "25%",
        "Ana, Luis and Inés",
        "0 students",
        "1 student",
        "2 students",
    ]
    assert localized(texts, SPANISH) == [
        "1\u00a0234,5",
        "25\u00a0%",
        "Ana, Luis e Inés",
        "0 estudiantes",
        "1 estudiante",
        "2 estudiantes",
    ]


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_name_that_runs_right_to_left_is_kept_apart_from_the_sentence(language):
    game = bw.Jumble(["ليلى", "נועה"])
    game.roll([1, 2])
    game.widget.language = language
    last = game.widget.view["last"]
    assert "\u2068ليلى\u2069 " in last and "\u2068נועה\u2069 " in last
    assert [player["name"] for player in game.widget.view["players"]] == ["ليلى", "נועה"]


def test_an_unknown_language_is_refused_with_those_that_there_are():
    with pytest.raises(bw.BeanError, match=r"'en' (or|and) 'es'"):
        bw.Lesson(1, folder=None, language="xx")

import pytest

import beanwidgets as bw
from beanwidgets.jumble import Optimal
from beanwidgets.moonbeans import Perfect
from beanwidgets.web.running.links import link_to_a_deal, read_link

from .tabs import Tab


def deal(link):
    return read_link(link, [], "Ada").deal


def dealt(record):
    return record.seed, record.rules, record.bots, record.layout


@pytest.mark.parametrize(
    ("link", "game"),
    [
        ("game=jumble&seed=7", lambda: bw.Jumble(seed=7)),
        ("Game=MoonBeans&seed=7B+week%201", lambda: bw.MoonBeans(seed="7B week 1")),
        (
            "seed=3&game=moonbeans&tokens=tiny&players=tusk,+person",
            lambda: bw.MoonBeans([Perfect(), "A"], tokens="tiny", seed=3),
        ),
        (
            "game=jumble&seed=-1&keep=yes&colors=3&players=person,person,Ginger",
            lambda: bw.Jumble(["A", "B", Optimal()], keep=True, colors=3, seed=-1),
        ),
    ],
)
def test_a_link_deals_the_game_that_python_does(link, game):
    assert dealt(deal(link)) == dealt(game().record)


@pytest.mark.parametrize(
    "settings",
    ["", "&wild=3&red=2", "&own dice=yes&wild=2&0 wild=1&1 green=4", "&advanced=1&colors=7"],
)
def test_the_link_to_a_deal_gives_it_again_and_names_nobody(settings):
    record = deal(f"game=jumble&players=person,Pip{settings}")
    link = link_to_a_deal(record)
    assert dealt(deal(link)) == dealt(record) and "Ada" not in link
    assert (record.rules == bw.Jumble().record.rules) == (not settings)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("lesson=2", "“2” where it needs 1 or 3"),
        ("leson=1", "“leson” where it needs"),
        ("lesson=1&name=Ada", "“name”, which means nothing"),
        ("lesson=1&lesson=3", "twice"),
        ("puzzle=0", "where it needs 1, 2, … or 23"),
        ("game=chess", "jumble or moonbeans"),
        ("game=jumble&players=Ada,Fudge", "“Ada” where it needs person, Pip"),
        ("game=jumble&players=" + "Pip," * 9 + "Pip", "“10” where it needs 1, 2, 3 or 4"),
        ("game=jumble&keep=maybe", "“maybe”"),
        ("game=jumble&wild=99999999999", "“99999999999”"),
        ("game=moonbeans&keep=yes", "“keep”, which means nothing"),
        ("game=jumble&seed=" + "9" * 5000, "too long"),
    ],
)
def test_a_bad_link_says_why_and_leaves_a_way_on(link, cause, tmp_path):
    tab = Tab(tmp_path, link)
    assert cause in tab.site["bad_link"] and tab.site["place"] in ("games", "lessons")
    tab.follow("puzzle=5")
    assert not tab.site["bad_link"] and tab.inner["board"]["heading"].startswith("Puzzle 5")
    assert tab.send("link")["link"] == "puzzle=5"


def test_a_bad_link_is_explained_in_spanish(tmp_path):
    tab = Tab(tmp_path)
    tab.language = "es"
    tab.follow("lesson=2")
    assert tab.site["bad_link"].startswith(
        "Ese enlace no funciona. Lleva «2» donde necesita 1 o 3."
    )

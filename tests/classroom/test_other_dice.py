"""Coins, and dice of other sizes."""

from pathlib import Path

import pytest
from scipy import stats

import beanwidgets as bw
from beanwidgets.launch import cli

from ..widgets.clicking import click

COIN = {"heads": 3, "tails": 2}


@pytest.mark.parametrize(
    "text",
    [
        "H\nT\nh\nHeads\ntail\n",
        "HTHHT\n",
        "H, T, H, H, T\n",
        "Toss,Result\n1,H\n2,T\n3,H\n4,H\n5,T\n",
        "Name,Flip 1,Flip 2\nAda,H,T\nBen,H,H\nCy,T,\n",
        "Student;Heads;Tails\nAda;1;2\nBen;2;0\nTotal;3;2\n",
        "side,count\nheads,3\ntails,2\n",
        "cara\ncruz\ncara\ncara\ncruz\n",
    ],
)
def test_a_coin_as_it_is_written(text):
    assert bw.read_rolls(text, faces="coin").counts == COIN


@pytest.mark.parametrize("sides", [2, 4, 8, 20])
def test_a_die_of_any_size_is_read_tested_and_saved(sides):
    rolls = bw.Distribution.die(sides).sample(400, seed=1)
    counts = [rolls.count(face) for face in range(1, sides + 1)]
    heads = ",".join(map(str, range(1, sides + 1)))
    for text in (
        "Trial,Roll\n" + "".join(f"{i},{roll}\n" for i, roll in enumerate(rolls, 1)),
        "Face,Frequency\n" + "".join(f"{i},{n}\n" for i, n in enumerate(counts, 1)),
        f"Group,{heads}\nAda,{','.join(map(str, counts))}\n",
        " ".join(map(str, rolls)),
    ):
        tally = bw.read_rolls(text, faces=sides)
        assert list(tally.counts.values()) == counts
    assert tally.test().df == sides - 1
    assert tally.test().pvalue == pytest.approx(stats.chisquare(counts).pvalue, abs=0.04)
    tally.save("rolls.csv")
    assert bw.read_rolls("rolls.csv", faces=f"d{sides}") == tally and tally.plot()


def test_it_is_never_guessed():
    with pytest.raises(bw.BeanError, match='faces="coin"'):
        bw.read_rolls("result\nH\nT\n")
    with pytest.raises(bw.BeanError, match="'9' is not a face"):
        bw.read_rolls("result\n8\n9\n1\n", faces=8)
    with pytest.raises(bw.BeanError, match="different faces"):
        bw.Tally(COIN, faces="coin") + bw.Tally({1: 2})
    with pytest.raises(bw.BeanError, match="six faces"):
        bw.Jumble(die=bw.Tally(COIN, faces="coin").die)


def test_labels_the_counter_and_the_command(capsys):
    assert bw.read_rolls("up\nUp\ndown\n", faces=["Up", "Down"]).counts == {"Up": 2, "Down": 1}
    counter = bw.TallyCounter("coin.csv", faces="coin")
    for face in ("heads", "tails", "heads"):
        click(counter, "add", face=face)
    click(counter, "undo")
    assert bw.TallyCounter("coin.csv", faces="coin").tally.counts == {"heads": 1, "tails": 1}
    Path("tosses.txt").write_text("H" * 30 + "T" * 5)
    assert cli.main(["rolls", "tosses.txt", "--faces", "coin"]) == 0
    assert "this coin is not fair" in capsys.readouterr().out

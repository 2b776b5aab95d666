from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

import beanwidgets as bw
from beanwidgets.core.display.html import percent
from beanwidgets.core.text.rounding import Rounded


def test_every_place_that_shows_a_sixteenth_shows_6_3_percent():
    game = bw.Jumble(1, die=dict(enumerate((3, 3, 3, 3, 3, 1), 1)))
    chance = game.chance("wild")
    assert (chance.percent, f"{chance:.1%}", f"{chance:.3f}") == ("6.3%", "6.3%", "0.063")
    for value in (chance, game.outcomes(), bw.Tally({"red": 15, "wild": 1})):
        assert "6.3%" in value._repr_html_() and "6.2%" not in value._repr_html_()


@pytest.mark.parametrize(
    ("value", "spec", "shown"),
    [
        (0.145, ".0%", "15%"),
        (0.06249999999999999, ".1%", "6.3%"),
        (-0.0625, "+.1%", "-6.3%"),
        (2.5, ".0f", "3"),
        (0.03125, ".3g", "0.0313"),
        (Fraction(1, 8000), ".1e", "1.3e-04"),
        (Fraction(1, 1000), ".2g", "0.001"),
        (1234.5, ">8,.0f", "   1,235"),
        (0, ".1f", "0.0"),
    ],
)
def test_a_half_rounds_up_in_every_format(value, spec, shown):
    assert format(Rounded(value), spec) == shown


def test_percentages_agree_with_decimal_arithmetic():
    for top in range(4, 3998):
        theirs = (Decimal(top) / 40).quantize(Decimal("0.1"), ROUND_HALF_UP)
        assert percent(Fraction(top, 4000)) == percent(top / 4000) == f"{theirs}%"
    assert percent(Fraction(3998, 4000)) == "over 99.9%"

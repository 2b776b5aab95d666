"""The sparse matrices of a site that has no SciPy, against SciPy's."""

import subprocess
import sys

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.lab.matrices import with_numpy, with_scipy

SIZES = [(1, 0), (1, 3), (7, 9), (60, 70), (400, 900)]
QUESTIONS = """[
    *bw.Jumble(3, seed=1).forecast().win,
    *bw.Jumble([bw.jumble.Optimal(), "A", "B"], seed=1).forecast().win,
    bw.Jumble(2, keep=True).forecast().length.mean(),
    bw.Jumble(2, keep=True).forecast().score(0).mean(),
    *(row.win for n in (19, 23) for row in bw.puzzle(n).game.flip_values()),
    *bw.solve(bw.Game(bw.games.Pig(target=15), 2)).win,
]"""


def both(size, entries, *, diagonal=0):
    """Random entries, some of them in one place. Each row adds up to under 1."""
    chance = np.random.default_rng(size + entries)
    rows, columns = chance.integers(size, size=(2, entries))
    values = -0.99 * chance.random(entries) / np.bincount(rows, minlength=size)[rows]
    if diagonal:
        rows, columns = (np.concatenate([each, np.arange(size)]) for each in (rows, columns))
        values = np.concatenate([values, np.full(size, diagonal)])
    return (
        way.from_entries(values, rows, columns, (size, size)) for way in (with_numpy, with_scipy)
    )


@pytest.mark.parametrize(("size", "entries"), SIZES)
def test_products_are_scipys(size, entries):
    ours, theirs = both(size, entries)
    table = np.random.default_rng(0).random((size, 2))
    assert np.allclose(ours @ table, theirs @ table, rtol=0, atol=1e-14)
    assert np.allclose(table[:, 0] @ ours, table[:, 0] @ theirs, rtol=0, atol=1e-14)
    assert np.allclose(with_numpy.stacked([ours, ours]) @ table, np.vstack([theirs @ table] * 2))


@pytest.mark.parametrize(("size", "entries"), SIZES)
def test_searches_find_what_scipys_do(size, entries):
    ours, theirs = both(size, entries)
    assert sorted(with_numpy.reachable(ours, 0)) == sorted(with_scipy.reachable(theirs, 0))
    (count, numbers), (wanted, others) = with_numpy.loops(ours), with_scipy.loops(theirs)
    assert count == wanted == len(set(zip(numbers, others, strict=True)))


@pytest.mark.parametrize(("size", "entries"), SIZES)
def test_solutions_are_scipys(size, entries):
    ours, theirs = both(size, entries, diagonal=1)
    known = np.random.default_rng(0).random(size)
    solved = with_numpy.factored(ours, in_order=False)(known)
    assert np.allclose(solved, with_scipy.factored(theirs, in_order=False)(known), rtol=1e-11)


def test_forecasts_are_the_same_with_no_scipy():
    code = f"import sys; sys.modules['scipy'] = None; import beanwidgets as bw; print(*{QUESTIONS})"
    found = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert list(map(float, found.split())) == pytest.approx(eval(QUESTIONS, {"bw": bw}), abs=1e-9)

"""Whatever a worker process may return comes back showing the same."""

import pickle

import pytest

import beanwidgets as bw
from beanwidgets.jumble import Leader, Random
from beanwidgets.moonbeans import Perfect


def broken(state):
    raise ValueError("no")


def caught(call):
    with pytest.raises(bw.BeanError) as found:
        call()
    return found.value


def moon():
    return bw.MoonBeans(tokens="quick", seed=1)


def shown(value):
    value._repr_mimebundle_()
    return value


def with_exact(result):
    assert result.exact
    return result


VALUES = {
    "exact forecast": lambda: bw.Jumble([lambda state: state.legal_moves, "Ada"]).forecast(),
    "sampled forecast": lambda: moon().forecast(),
    "finished forecast": lambda: moon().play_out().forecast(),
    "dice": lambda: bw.Jumble(2).outcomes(),
    "tokens": lambda: moon().outcomes().given(lambda kinds: "red" in kinds),
    "tree": lambda: bw.Jumble(1).outcomes().tree(),
    "chain": lambda: bw.Jumble([lambda state: state.legal_moves, "Ada"]).markov_chain(),
    "runs": lambda: with_exact(bw.simulate(bw.Jumble(2), 50, seed=1)),
    "tournament": lambda: with_exact(bw.tournament(bw.Jumble(2), [Leader(), Random()], 9, seed=1)),
    "balance": lambda: bw.balance(tokens="tiny", players=[2], n=20, seed=1),
    "review": lambda: shown(bw.Jumble(2, seed=1).play_out().review()),
    "long review": lambda: (
        bw.Jumble(2, die=dict(enumerate((1, 1, 1, 1, 1, 6), 1)), seed=3).play_out().review()
    ),
    "moon review": lambda: bw.MoonBeans([Perfect()], tokens="tiny", seed=1).play_out().review(),
    "shown game": lambda: shown(moon().copy(seed=1)),
    "scorecard": lambda: moon().play_out().scorecard(),
    "matches": lambda: moon().recipe_matches(),
    "tally": lambda: bw.Tally({"red": 2}),
    "test": lambda: bw.Tally({"red": 2}).test(),
    "exercise": lambda: shown(bw.Exercise.from_game(moon(), "pair")),
    "illegal move": lambda: caught(lambda: moon().flip(99)),
    "bot error in play": lambda: caught(bw.Jumble([broken] * 2, seed=1).play_out),
    "bot error in a forecast": lambda: caught(bw.Jumble([broken] * 2).forecast),
}


@pytest.mark.parametrize("name", VALUES)
def test_a_result_survives_pickling(name):
    value = VALUES[name]()
    back = pickle.loads(pickle.dumps(value))
    if type(back) is tuple:  # A game's table of plain values comes back as those values.
        assert back == value
        return
    assert isinstance(value, type(back)) and repr(back) == repr(value)
    for member in ("length", "ledger", "state", "states"):
        if hasattr(value, member):
            assert getattr(back, member) == getattr(value, member)
    if hasattr(value, "to_frame"):
        assert back.to_frame().equals(value.to_frame())


def test_a_sample_space_still_reads_and_checks_outcomes():
    back = pickle.loads(pickle.dumps(bw.Jumble(2).outcomes()))
    assert str(back.prob([3, "W"])) == "1/36"
    with pytest.raises(bw.BeanError, match="2 parts"):
        back.prob(["red"])


def test_a_forecast_whose_lengths_are_refused_still_travels():
    forecast = bw.Jumble(1, die=dict(enumerate((1, *[50_000] * 5), 1))).forecast()
    back = pickle.loads(pickle.dumps(forecast))
    assert back.win == (1,)
    with pytest.raises(bw.BeanError, match="too many lengths"):
        _ = back.length

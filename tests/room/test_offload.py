"""A command is broken off for slow work only while it has changed nothing."""

import pytest

import beanwidgets as bw
from beanwidgets.core.offload import NotesChanges, Postponed, postponing, run_offloaded
from beanwidgets.room.storage.database import Database


def doubled(number, report):
    return 2 * number


def slow_work():
    return run_offloaded(doubled, 21, key=21)


class Table(NotesChanges):
    lasting = ("state",)

    def __init__(self):
        self.state, self.cache = "waiting", None


def test_a_command_is_given_again_with_its_answer():
    with pytest.raises(Postponed) as postponed, postponing({}):
        slow_work()
    with postponing({postponed.value.call.key: "from a worker"}):
        assert slow_work() == "from a worker"
    assert slow_work() == 42


def test_a_handler_cannot_swallow_it_by_accident():
    assert not issubclass(Postponed, Exception)


@pytest.mark.parametrize("change", ["a move", "a field", "the database"])
def test_after_a_change_slow_work_is_done_on_the_spot(change, tmp_path):
    game, table, database = bw.Jumble(seed=1), Table(), Database(tmp_path / "room.sqlite")
    with postponing({}):
        if change == "a move":
            game.roll()
        elif change == "a field":
            table.state = "playing"
        else:
            database.write("DELETE FROM tables")
        assert slow_work() == 42
    database.close()


def test_filling_a_cache_is_no_change():
    table = Table()
    with pytest.raises(Postponed), postponing({}):
        table.state, table.cache = "waiting", [1]
        slow_work()

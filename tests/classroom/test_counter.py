import pytest

import beanwidgets as bw

from ..widgets.clicking import click


def press(counter, *faces):
    for face in faces:
        assert click(counter, "add", face=face) is None


def test_rerunning_the_cell_keeps_clicks_and_does_not_double_its_own_rolls(run_cell):
    def cell():
        run_cell()
        counter = bw.TallyCounter()
        counter.add("wild")
        return counter

    press(cell(), "red", "red", "green")
    cell()
    assert cell().tally == bw.Tally({"red": 2, "green": 1, "wild": 1})
    run_cell("another")
    assert bw.TallyCounter().tally.n == 0


def test_a_file_outlasts_the_kernel_and_two_counters_share_it(run_cell, tmp_path):
    path = tmp_path / "rolls.csv"
    first = bw.TallyCounter(autosave=path)
    press(first, "red", "red")
    run_cell()
    second = bw.TallyCounter(autosave=path)
    assert second.tally.n == 2
    press(second, "green")
    press(first, "wild", "wild")
    click(first, "undo")
    assert bw.read_rolls(path) == first.tally == bw.Tally({"red": 2, "green": 1, "wild": 1})


def test_starting_again_can_be_undone_and_keeps_a_copy(tmp_path):
    counter = bw.TallyCounter(tmp_path / "rolls.csv")
    press(counter, "red", "green")
    click(counter, "start_again")
    assert bw.TallyCounter(tmp_path / "rolls.csv").tally.n == 0
    assert bw.read_rolls(tmp_path / "rolls-1.csv").n == 2
    click(counter, "undo")
    assert bw.read_rolls(tmp_path / "rolls.csv").n == 2


def test_a_classs_own_sheet_is_carried_on_from_and_kept(tmp_path):
    path, sheet = tmp_path / "rolls.csv", "Name,Face\nA,red\nB,wild\n"
    path.write_text(sheet)
    press(bw.TallyCounter(path), "red")
    assert bw.read_rolls(path).counts["red"] == 2
    assert (tmp_path / "rolls-1.csv").read_text() == sheet
    path.write_text("Name,Face\nA,red\nB,blue\n")
    with pytest.raises(bw.BeanError, match="blue"):
        bw.TallyCounter(path)
    with pytest.raises(bw.BeanError, match="CSV"):
        bw.TallyCounter(tmp_path / "rolls.xlsx")


def test_rolls_that_cannot_be_saved_are_kept_until_they_can(tmp_path):
    counter = bw.TallyCounter(tmp_path / "stick" / "rolls.csv")
    press(counter, "red")
    assert "not saved" in counter.view["problem"] and counter.tally.n == 1
    (tmp_path / "stick").mkdir()
    press(counter, "red")
    assert counter.view["problem"] == "" and bw.read_rolls(counter.autosave).n == 2

"""No game is ever written over by another."""

import os
import re
import shutil
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.core.storage import work_files

pytestmark = pytest.mark.filterwarnings("error")


def saved(folder):
    return {file.name: bw.load(file).history for file in folder.iterdir()}


def started(**options):
    game = bw.Jumble(1, **options)
    game.roll(["red"])
    return game


def test_two_live_games_with_one_path_each_keep_a_file(tmp_path):
    first = started(autosave=tmp_path / "x.json")
    with pytest.warns(bw.BeanWarning, match=r"now in x-1\.json") as caught:
        second = started(autosave=tmp_path / "x.json")
    assert caught[0].filename == __file__
    with pytest.warns(bw.BeanWarning, match=r"now saves to x-1\.json"):
        first.roll(["green"])
    second.roll(["yellow"])
    first.roll(["purple"])
    assert saved(tmp_path) == {"x.json": second.history, "x-1.json": first.history}
    assert first.autosave == tmp_path / "x-1.json"


def test_two_kernels_that_opened_one_save_part_ways(tmp_path):
    path = tmp_path / "x.json"
    started().save(path)
    one, other = bw.load(path, autosave=path), bw.load(path, autosave=path)
    one.roll(["green"])
    with pytest.warns(bw.BeanWarning, match="Another game is using"):
        other.roll(["yellow"])
    assert saved(tmp_path) == {"x.json": one.history, "x-1.json": other.history}


def test_the_advice_in_the_warning_runs_and_keeps_autosaving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = started(autosave="x.json")
    with pytest.warns(bw.BeanWarning) as caught:
        bw.Jumble(1, autosave="x.json")
    names = {"bw": bw}
    exec(re.search("run: (.*)", str(caught[0].message))[1], names)
    names["game"].roll(["green"])
    assert bw.load("x.json").history[:-1] == before.history


def test_rerunning_a_cell_leaves_no_files_of_games_never_begun(tmp_path):
    for _ in range(3):
        bw.MoonBeans(tokens="tiny", autosave=tmp_path / "x.json")
    assert list(saved(tmp_path)) == ["x.json"]
    with pytest.warns(bw.BeanWarning):  # Other settings are somebody's work.
        bw.MoonBeans(tokens="quick", autosave=tmp_path / "x.json")


@pytest.mark.parametrize("fails_at", [0, 1])
def test_if_a_new_game_cannot_be_written_the_old_one_stays_put(fails_at, tmp_path, monkeypatch):
    old, writes = started(autosave=tmp_path / "x.json"), iter(range(2))

    def filling_up(file):
        if next(writes) == fails_at:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", filling_up)
    with pytest.raises(bw.BeanError, match="no space left"):
        bw.Jumble(1, autosave=tmp_path / "x.json")
    assert saved(tmp_path) == {"x.json": old.history}


def test_a_file_that_is_no_game_is_kept_too(tmp_path):
    (tmp_path / "x.json").write_text("[1, 2]")
    with pytest.warns(bw.BeanWarning, match="something else"):
        bw.Jumble(autosave=tmp_path / "x.json")
    assert (tmp_path / "x-1.json").read_text() == "[1, 2]"


def test_a_lock_left_by_a_dead_kernel_is_taken_over(tmp_path, monkeypatch):
    monkeypatch.setattr(work_files, "_ABANDONED", 0.02)
    with work_files.WorkFile(tmp_path / "x.json").locked():
        (lock,) = tmp_path.iterdir()
    lock.mkdir()
    game = started(autosave=tmp_path / "x.json")
    assert saved(tmp_path) == {"x.json": game.history}


def test_save_replaces_an_earlier_save_of_the_same_game_even_after_an_undo(tmp_path):
    game = bw.Jumble(1, seed=1)
    for change in (game.roll, game.roll, game.undo, lambda: game.roll(["wild"])):
        change()
        game.save(tmp_path / "x.json")
    later = bw.load(tmp_path / "x.json")
    later.roll()
    later.save(tmp_path / "x.json")
    assert [file.name for file in tmp_path.iterdir()] == ["x.json"]


def test_save_keeps_another_games_autosave_aside_and_that_game_goes_on_there(tmp_path):
    other = bw.Jumble(["Ada"], seed=1, autosave=tmp_path / "x.json")
    other.roll()
    with pytest.warns(bw.BeanWarning, match="now in x-1.json"):
        bw.Jumble(["Ben"], seed=2).save(tmp_path / "x.json")
    with pytest.warns(bw.BeanWarning, match="now saves to x-1.json"):
        other.roll()
    assert bw.load(tmp_path / "x.json").players == ("Ben",)
    assert bw.load(tmp_path / "x-1.json").round == 2


def test_what_a_kill_left_is_cleared_but_not_a_draft_that_is_being_written(tmp_path):
    old, new = tmp_path / ".beanwidgets-0a1b2c3d.tmp", tmp_path / ".beanwidgets-4e5f6a7b.tmp"
    theirs, lock = tmp_path / "notes.tmp", tmp_path / ".beanwidgets-0a1b2c3d.lock"
    lock.mkdir()
    for file in (old, new, theirs):
        file.write_text("{")
    for file in (old, theirs, lock):
        os.utime(file, (0, 0))
    bw.Jumble(1, autosave=tmp_path / "x.json")
    assert set(tmp_path.iterdir()) == {new, theirs, tmp_path / "x.json"}


def test_a_save_by_an_older_release_is_carried_on_in_place(tmp_path):
    file = tmp_path / "game.json"
    shutil.copy(Path(__file__).parents[1] / "samples" / "jumble-v1.json", file)
    bw.load(file, autosave=file)
    assert [each.name for each in tmp_path.iterdir()] == ["game.json"]

import pathlib

import pytest

import beanwidgets as bw
from beanwidgets.core import files


@pytest.fixture
def scanner(monkeypatch):
    """Holds a file for as many tries as it has items, as a virus scanner does on Windows."""
    holds, replace = [], pathlib.Path.replace

    def held(source, target):
        if holds:
            holds.pop()
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(pathlib.Path, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    return holds


def test_a_file_that_is_held_for_a_moment_is_still_saved(scanner, tmp_path):
    game = bw.Jumble(1, autosave=tmp_path / "game.json")
    scanner += [1] * 5
    game.roll()
    assert bw.load(tmp_path / "game.json").round == 1 and not scanner


def test_a_file_that_stays_held_is_reported_and_left_whole(scanner, tmp_path):
    game = bw.Jumble(1, autosave=tmp_path / "game.json")
    scanner += [1] * 100
    with pytest.raises(bw.BeanError, match="access is denied"):
        game.roll()
    assert bw.load(tmp_path / "game.json").round == game.round == 0
    assert [file.name for file in tmp_path.iterdir()] == ["game.json"]

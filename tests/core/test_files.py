import pathlib

import pytest

import beanwidgets as bw
from beanwidgets.core.storage import files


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


SHORT_FILES = ["{},3\n", "{}\n1\n2\n3\n", "Name;Face\r\n{};red\r\n", '{{"student": "{}"}}']


@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("name", ["Begoña", "Zoë", "José", "Íñigo", "O’Neil", "“Owls”", "Ann"])
def test_a_short_file_keeps_its_accents(name, encoding):
    for form in SHORT_FILES:
        assert files.decode(form.format(name).encode(encoding)) == form.format(name)


@pytest.mark.parametrize("text", ["", "1", "é", "🎲", "李明,3", "Дима;1;2", "+AGE-", "£5 – ½"])
def test_any_utf_8_is_read_as_that(text):
    assert files.decode(text.encode()) == files.decode(text.encode("utf-8-sig")) == text


def test_an_accent_in_the_last_row_of_a_long_file_is_noticed():
    text = "Al,3\n" * 60_000 + "José,2\n"
    assert files.decode(text.encode("cp1252")) == files.decode(text.encode()) == text


def test_a_file_that_is_not_text_is_refused_by_name(tmp_path):
    (tmp_path / "game.json").write_bytes(bytes(range(32)) * 4)
    with pytest.raises(bw.BeanError, match=r"game\.json is damaged or is not a text file"):
        bw.load(tmp_path / "game.json")

"""The file that a game rewrites after every move. It never writes over another game."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import BeanError
from ..text.words import tr
from . import saves, work_files
from .work_files import WorkFile

_TABLE = ("game", "settings", "layout")


class Autosave:
    """With `once_played`, a game leaves the file alone until somebody has made a move, and then
    takes it without a word: in a lesson, one game after another is expected.

    A method that moves a game to another file returns a sentence that says so.
    """

    def __init__(self, path: Path, *, once_played: bool = False) -> None:
        self._file, self._asked_for = WorkFile(path), path
        self.once_played = once_played
        #: The files in which this has kept other games, with what it put there.
        self.kept: dict[Path, bytes] = {}

    @property
    def path(self) -> Path:
        return self._file.path

    def files(self) -> list[Path]:
        """Its own file, then those that may hold earlier games, latest first."""
        return list(
            dict.fromkeys([self.path, self._asked_for, *work_files.numbered(self._asked_for)])
        )

    def begin(self, text: str, *, played: bool) -> str:
        """Take the file for a different game."""
        known, self._file.known = self._file.known, ()
        try:
            return self.write(text, played=played)
        except BaseException:
            self._file.known = known
            raise

    def write(self, text: str, *, played: bool) -> str:
        if self.once_played and not played:
            return ""
        data, file = text.encode("utf-8"), self._file
        with file.locked() as held:
            if not file.known:
                return self._take_over(held or b"", data)
            note = "" if held is None or held in (*file.known, data) else self._step_aside()
            file.write(data)
            return note

    def _take_over(self, held: bytes, data: bytes) -> str:
        kept = self._file.write(data, lambda held: self._loses_nothing(held, data))
        note = ""
        if kept is not None:
            self.kept[kept] = held
            name, old = work_files.short_name(self.path), work_files.short_name(kept)
            note = (
                f"{self.path.name} held another game, which is now in {kept.name}. To go on with "
                "that one, press “Carry on with the last game” on the board, or run: "
                f"game = bw.load({old!r}, autosave={name!r})"
            )
            if saves.FORMAT.encode() not in held:
                note = f"{self.path.name} held something else, which is now in {kept.name}."
        self._tidy(data)
        return "" if self.once_played else note

    def _loses_nothing(self, held: bytes, data: bytes) -> bool:
        return supersedes(data, held, any_unplayed=self.once_played)

    def _tidy(self, data: bytes) -> None:
        """A game that has come back to this file needs no numbered one."""
        for file in [file for file, held in self.kept.items() if held == data]:
            del self.kept[file]
            with suppress(BeanError, OSError):
                if work_files.contents(file) == data:
                    file.unlink()

    def _step_aside(self) -> str:
        """Follow this game to where the other one put it, or else start a file of its own."""
        taken, others = self.path, work_files.numbered(self._asked_for)
        moved = (file for file in others if work_files.contents(file) in self._file.known)
        self._file.path = next(moved, None) or work_files.next_numbered(self._asked_for)
        return moved_notice(taken, self.path)


def moved_notice(taken: Path, own: Path) -> str:
    return tr(
        "Another game is using {taken}, so this one now saves to {own}.",
        taken=taken.name,
        own=own.name,
    )


def supersedes(data: bytes, held: bytes, *, any_unplayed: bool = False) -> bool:
    """Whether `held` is an earlier moment of the game in `data`, or a like game never begun."""
    if not held:
        return True
    try:
        old, new = json.loads(held), json.loads(data)
        unplayed = not old["actions"] and not old["guesses"]
        if unplayed and any_unplayed:
            return True
        if any(old[key] != new[key] for key in _TABLE) or _seated(old) != _seated(new):
            return False
        if not unplayed and not _same_rules_so_far(old.get("rules"), new.get("rules")):
            return False
        return unplayed or (
            old["seed"] == new["seed"]
            and _starts_with(new["events"], old["events"])
            and _starts_with(new["guesses"], old["guesses"])
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return False


def _seated(save: Any) -> list[dict[str, object]]:
    """A save's players. A bot's version is left out, since an upgrade may have raised it."""
    return [{**player, "version": None} for player in save["players"]]


def _same_rules_so_far(old: Any, new: Any) -> bool:
    """A user's rules may have changed since, and then the same events make another game."""
    if old is None or new is None:
        return old is new
    return old["name"] == new["name"] and _starts_with(new["checks"].split(), old["checks"].split())


def _starts_with(items: list[object], first: list[object]) -> bool:
    return items[: len(first)] == first

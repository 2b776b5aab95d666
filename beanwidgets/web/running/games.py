"""The site's title screen, whose games are kept in a folder that other tabs write to as well."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...boards.board.help import HelpSettings
from ...core.errors import BeanError
from ...core.storage import work_files
from ...core.storage.files import write_text
from ...play.game_picker import GamePicker
from ...play.saved_games import SavedGames, opened

_ENDING = ".game"


class Games:
    picker: GamePicker

    def __init__(self, folder: Path) -> None:
        self._folder, self._help = folder, HelpSettings()
        self._open(self._read(), None)

    def _read(self) -> dict[str, str]:
        files = self._folder.glob(f"*{_ENDING}")
        return {file.stem: file.read_text(encoding="utf-8", errors="replace") for file in files}

    def _open(self, saves: dict[str, str], playing: str | None) -> None:
        self._known, self._saved = saves, SavedGames(saves, self._write)
        try:
            self.picker = self._saved.open_picker(playing)
        except (BeanError, ValueError):
            if not self._set_aside_damaged():
                raise
            self._open(self._read(), playing)
        self.picker.set_help(self._help)

    def _set_aside_damaged(self) -> bool:
        """One that cannot be opened must not shut the whole site."""
        damaged = dict(self._known)
        for place, save in self._known.items():
            with suppress(BeanError, ValueError):
                opened(save)
                del damaged[place]
        for place in damaged:
            kept = work_files.next_numbered(self._folder / "set aside.json")
            (self._folder / f"{place}{_ENDING}").rename(kept)
        return bool(damaged)

    def _write(self, place: str, save: str | None) -> None:
        file = self._folder / f"{place}{_ENDING}"
        if save is None:
            file.unlink(missing_ok=True)
            del self._known[place]
        else:
            write_text(file, save)
            self._known[place] = save

    def set_help(self, wanted: HelpSettings) -> None:
        self._help = wanted
        self.picker.set_help(wanted)

    def show(self, game: str) -> None:
        self._open(self._read(), game)

    def catch_up(self) -> None:
        """With another tab. A click that was made on an older position is then dropped."""
        if (saves := self._read()) != self._known:
            puzzle = self.picker.puzzle_id
            self._open(saves, self.picker.playing_key)
            if puzzle:
                self.picker.open_puzzle(puzzle)

    def keep(self) -> None:
        self._saved.keep_picker(self.picker)
        if (board := self.picker.playing) and (key := self.picker.playing_key):
            self._saved.resume_detour(key, board)
            self._saved.keep_detour(key, board)

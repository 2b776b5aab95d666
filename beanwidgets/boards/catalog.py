"""Opening a saved game, whichever game it is."""

from __future__ import annotations

from typing import Any

from ..core import loading, saves
from ..core.checks import entry, friendly, one_of
from ..core.errors import BeanError
from ..core.files import PathLike, path_of, read_json
from ..core.loading import OwnBots
from .game import GAMES, Game


@friendly
def load(path: PathLike, bots: OwnBots = (), *, autosave: PathLike | None = None) -> Any:
    """Open a saved game. `bots` are your own functions that played in it, or {name: function}."""
    found = read_game(path)
    game = found.of(loading.with_bots(found.record, bots))
    game.autosave = autosave
    return game


def read_game(path: PathLike) -> Game[Any]:
    return game_from(read_json(path, "a saved game", saves.MAX_BYTES), path_of(path).name)


def game_from(data: object, source: str) -> Game[Any]:
    """A game from a save's data, with an AbsentBot for each bot of the user's own."""
    loading.check_format(data, source)
    try:
        kind, box = GAMES[one_of(entry(data, "game"), "game", GAMES)]
        return kind.of(loading.record_from(data, box))
    except BeanError as error:
        raise BeanError(f"{source} is damaged. {error} Use another copy of the file.") from None

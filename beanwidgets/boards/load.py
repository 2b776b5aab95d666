"""Opening a saved game, whichever game it is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.arguments import entry, explain_bad_call, one_of
from ..core.errors import BeanError, RulesError, WrongRules
from ..core.storage import loading, saves
from ..core.storage.files import PathLike, path_of, read_json
from ..core.storage.loading import OwnBots
from ..core.storage.saved_rules import SavedRules
from .game import GAMES, Game
from .user_games import definition as own


@explain_bad_call
def load(
    path: PathLike, bots: OwnBots = (), *, rules: object = None, autosave: PathLike | None = None
) -> Any:
    """Open a saved game. A save holds no code, so pass again whatever you wrote for it.

    `bots` are your functions, as a list or {name: function}. `rules` is what the game was given.
    """
    found = game_from(read_json(path, "a saved game", saves.MAX_BYTES), path_of(path).name, rules)
    game = found.of(loading.with_bots(found.record, bots))
    game.autosave = autosave
    return game


def game_from(data: Any, source: str, rules: object = None) -> Game[Any]:
    """A game from a save's data, with an AbsentBot for each bot of the user's own."""
    loading.check_format(data, source)
    with _explaining(source):
        key = one_of(entry(data, "game"), "game", [*GAMES, own.KEY])
        saved = SavedRules(entry(data, "rules")) if key == own.KEY or "rules" in data else None
        if saved is not None and rules is None:
            name = saved.name
            how = f"{name}()" if key == own.KEY else name
            raise WrongRules(
                f"It was played by your own rules, and a save holds only their name. Run the cell "
                f"that defines {name}, then: bw.load(path, rules={how})."
            )
    if key == own.KEY:
        kind: type[Game[Any]] = Game
        definition = own.definition_for(rules)
    else:
        kind, definition = GAMES[key]
        if rules is not None:
            with _explaining(source, damaged=False):
                definition.referee(min(definition.seats), {}, rules)
    with _explaining(source):
        return kind.of(loading.record_from(data, definition, rules))


@contextmanager
def _explaining(source: str, *, damaged: bool = True) -> Iterator[None]:
    try:
        yield
    except RulesError:
        raise
    except BeanError as error:
        if damaged and not isinstance(error, WrongRules):
            raise BeanError(f"{source} is damaged. {error} Use another copy of the file.") from None
        raise WrongRules(f"{source} cannot be opened like this. {error}") from None

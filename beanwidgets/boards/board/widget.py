"""A board in a notebook: `game.widget`, with the traits that other widgets can follow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import traitlets

from ...core.errors import BadAttribute, BeanError, show, suggestion
from ...core.game.base_game import BaseGame
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from .activity import Board
from .help import HelpSettings

if TYPE_CHECKING:
    from ...lab.review import Review


_SETTINGS = (
    "speed",
    "show_chances",
    "within",
    "chances_for",
    "memory_aid",
    "peek",
    "hold_flips",
    "projector",
    "language",
)


class BadSetting(BeanError, traitlets.TraitError):
    """A value that one of the board's settings cannot take."""


class BoardWidget(ActivityWidget[Board]):
    """Shows one game, on any number of views. The front end reads and sets these traits."""

    forecast: Any = traitlets.Dict(None, allow_none=True, read_only=True).tag(sync=True)
    ahead: Any = traitlets.Dict(None, allow_none=True, read_only=True).tag(sync=True)

    speed = traitlets.Float(1.0, min=0.1, max=100).tag(sync=True)
    show_chances: Any = traitlets.Enum([True, False, "guess"], True).tag(sync=True)
    #: How many rounds ahead the chances look.
    within = traitlets.Int(1, min=1, max=100).tag(sync=True)
    #: The seat whose chances are shown. With None, the game chooses.
    chances_for = traitlets.Int(None, allow_none=True, min=0).tag(sync=True)
    memory_aid = traitlets.Bool(False).tag(sync=True)
    #: Show everything hidden, faintly. It is not synced, so only Python can turn it on.
    peek = traitlets.Bool(False)
    hold_flips = traitlets.Bool(False).tag(sync=True)
    projector = traitlets.Bool(False).tag(sync=True)

    scores: Any = traitlets.Tuple(read_only=True).tag(sync=True)
    round = traitlets.Int(read_only=True).tag(sync=True)
    turn = traitlets.Int(read_only=True).tag(sync=True)
    over = traitlets.Bool(read_only=True).tag(sync=True)
    winners: Any = traitlets.Tuple(read_only=True).tag(sync=True)

    def __init__(self, game: BaseGame, review: Review | None = None) -> None:
        board = Board(game, review)
        if review is None and (
            before := outputs.succeed(game.record.definition.title, board.earlier)
        ):
            board.earlier.inherit(before)
        super().__init__(board, kept=False)
        self.observe(self._pass_on_help, list(HelpSettings._fields))
        self.game = game

    def _pass_on_help(self, change: object) -> None:
        self.activity.set_help(
            HelpSettings(*(getattr(self, name) for name in HelpSettings._fields))
        )

    @property
    def branch(self) -> BaseGame | None:
        """The game that "Play on from here" last started."""
        return self.activity.branch

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if "game" in vars(self) and not name.startswith("_") and not hasattr(self, name):
                raise BadAttribute(
                    f"The board has no setting {name!r}.{suggestion(name, _SETTINGS)}"
                )
            try:
                super().__setattr__(name, value)
            except traitlets.TraitError as error:
                raise BadSetting(f"{name} cannot be set to {show(value)}. {error}") from None

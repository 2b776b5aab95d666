"""A board in a notebook: `game.widget`, with the traits that other widgets can follow."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import traitlets

from ...core.errors import BadAttribute, BeanError, own_traceback, show, suggestion, warn
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from . import followed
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


class _OnDemand(traitlets.TraitType):  # type: ignore[type-arg]  # Not generic in traitlets 5.7.
    """A read-only trait that costs nothing until it is read, or something observes it."""

    def __init__(self, find: Callable[[Record], object]) -> None:
        super().__init__(read_only=True)
        self.find = find

    def get(self, widget: Any, cls: object = None) -> Any:
        return widget.worked_out(self)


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
    chances = _OnDemand(followed.chances)
    recipe_matches = _OnDemand(followed.recipe_matches)

    def __init__(self, game: BaseGame, review: Review | None = None) -> None:
        board = Board(game, review)
        if review is None and (
            before := outputs.succeed(game.record.definition.title, board.earlier)
        ):
            board.earlier.inherit(before)
        super().__init__(board, kept=False)
        self.observe(self._pass_on_help, list(HelpSettings._fields))
        #: The last value of each trait that is worked out on demand, after its moment.
        self._worked_out: dict[_OnDemand, tuple[object, object]] = {}
        self._told_of = game.record.now
        self.game = game
        board.watchers.append(self._tell_observers)

    def worked_out(self, trait: _OnDemand) -> object:
        record = self.game.record
        moment, value = self._worked_out.get(trait, (None, None))
        if moment is not record.now:
            value = trait.find(record)
            self._worked_out[trait] = record.now, value
        return value

    def _tell_observers(self) -> None:
        before, self._told_of = self._told_of, self.game.record.now
        if before is self._told_of:
            return
        for trait in (BoardWidget.chances, BoardWidget.recipe_matches):
            observed = any(
                any(self._trait_notifiers.get(name, {}).values())
                for name in (trait.name, traitlets.All)
            )
            if not observed:
                continue
            _, old = self._worked_out.get(trait, (None, None))
            new = self.worked_out(trait)
            if new != old:
                try:
                    self._notify_trait(trait.name, old, new)
                except Exception as error:  # The move has been made, and must not seem to fail.
                    warn(f"An observer of {trait.name} failed.\n{own_traceback(error)}")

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

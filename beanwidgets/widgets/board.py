"""The live board."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import traitlets

from ..boards.game import Game
from ..core.autosave import MOVED
from ..core.display import tag
from ..core.errors import BadAttribute, BeanError, show, suggestion
from ..core.keeping import short_name
from ..core.reading.answers import read_chance
from ..core.rounding import Rounded
from ..jumble import Jumble
from ..moonbeans import MoonBeans
from . import outputs, panel, scenes, tables
from .base import BeanWidget, Message
from .earlier import EarlierGames
from .scenes import Data

if TYPE_CHECKING:
    from ..lab.review import Review

_SETTINGS = ("speed", "show_chances", "memory_aid", "peek", "hold_flips", "projector")


class BadSetting(BeanError, traitlets.TraitError):
    """A value that one of the board's settings cannot take."""


def move(handler: Callable[[Any, Any, Message], None]) -> Callable[[Board, Message], Message]:
    """A click that changes the game counts only on the position that it was made on."""

    @wraps(handler)
    def checked(board: Board, message: Message) -> Message:
        game = board._shown
        with game.journal.lock:
            file = game.autosave
            if message.get("rev") == board._revision and board._in_step():
                handler(board, game, message)
            elif not board._in_step():
                board.refresh()
            if file and game.autosave and game.autosave != file:
                return {"notice": MOVED.format(taken=file.name, own=game.autosave.name)}
            return {}

    return checked


class Board(BeanWidget):
    """Shows one game, on any number of views. Python owns the game; this only asks it to move."""

    scores: Any = traitlets.Tuple(read_only=True).tag(sync=True)
    round = traitlets.Int(read_only=True).tag(sync=True)
    turn = traitlets.Int(read_only=True).tag(sync=True)
    over = traitlets.Bool(read_only=True).tag(sync=True)
    winners: Any = traitlets.Tuple(read_only=True).tag(sync=True)
    forecast: Any = traitlets.Dict(None, allow_none=True, read_only=True).tag(sync=True)

    speed = traitlets.Float(1.0, min=0.1, max=100).tag(sync=True)
    show_chances: Any = traitlets.Enum([True, False, "guess"], True).tag(sync=True)
    memory_aid = traitlets.Bool(False).tag(sync=True)
    #: Show every token faintly. It is not synced, so only Python can turn it on.
    peek = traitlets.Bool(False)
    hold_flips = traitlets.Bool(False).tag(sync=True)
    projector = traitlets.Bool(False).tag(sync=True)

    def __init__(self, game: Game[Any], review: Review | None = None) -> None:
        super().__init__()
        self.kept = False
        #: The game that "Play on from here" last started.
        self.branch: Game[Any] | None = None
        self.game = self._shown = game
        self._review, self._reviewing, self._only_review = (
            review,
            review is not None,
            review is not None,
        )
        self._revision, self._epoch = 0, 0
        self._drawn: tuple[Game[Any], int, int] | None = None
        self._forecaster = panel.Forecaster()
        #: What the board's own game has replaced, and what a game played on from the review has.
        self._earlier, self._earlier_branches = EarlierGames(game), EarlierGames(game)
        if review is None and (before := outputs.succeed(game.key, self._earlier)):
            self._earlier.inherit(before)
        game.journal.watchers.append(self.refresh)
        self.refresh()
        self.observe(lambda _: self.refresh(), ["show_chances", "memory_aid", "peek"])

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

    def _in_step(self) -> bool:
        return self._drawn is not None and self._drawn[:2] == (
            self._shown,
            self._shown.journal.revision,
        )

    def refresh(self) -> None:
        game = self._shown
        with game.journal.lock:
            helped = isinstance(game, MoonBeans) and (self.memory_aid or self.peek)
            if helped and not game.record.aided and not game.over:
                return game.journal.mark_aided()  # That comes back here.
            if not self._in_step():
                self._revision += 1
                self._epoch += self._drawn is None or self._drawn[::2] != (game, game.journal.epoch)
            with self.hold_sync(), self.hold_trait_notifications():
                if self._reviewing and self._review is not None:
                    from .review import review_view

                    self.set_trait("view", review_view(self._review, back=not self._only_review))
                else:
                    self.set_trait("view", self._view(game))
                self._drawn = game, game.journal.revision, game.journal.epoch
                for name in ("scores", "over", "winners"):
                    self.set_trait(name, getattr(self.game, name))
                self.set_trait(self.game.unit, self.game.length)
                self._start_forecast(game)

    def _start_forecast(self, game: Game[Any]) -> None:
        revision, chances = self._revision, self.view.get("chances")
        wanted = chances is not None and not chances["ask"]
        if not wanted:
            self.set_trait("forecast", None)

        def publish(forecast: Data) -> None:
            if revision == self._revision:
                self.set_trait("forecast", {**forecast, "rev": revision})

        self._start(self._forecaster.work(game.copy(), publish) if wanted else None)

    def _view(self, game: Game[Any]) -> Data:
        now = game.record.now
        news = [(m, game.record.tell(m)) for m in now.line(game.journal.since)[1:]]
        frames = scenes.frames(
            game, [m for m, text in news if text], [text for _, text in news if text]
        )
        told = [frame["text"] for frame in frames if frame["beat"] not in ("", "first", "second")]
        turn, moves = _turn(game)
        chances = None
        if self.show_chances:
            guess_first = self.show_chances == "guess"
            chances = panel.chances(game, guess_first=guess_first, memory_aid=self.memory_aid)
        ghosts, cards = {}, []
        if isinstance(game, MoonBeans):
            ghosts = game.peek() if self.peek else game.seen if self.memory_aid else {}
            seats = range(len(game.players) if game.over else 0)
            cards = [scenes.final_scorecard(game.scorecard(seat)) for seat in seats]
        return {
            "kind": "board",
            **scenes.scene(game),
            "rev": self._revision,
            "epoch": self._epoch,
            "table": scenes.table(game, now),
            "frames": frames,
            "status": game.record.status,
            "last": " ".join(told[-3:]),
            "turn": turn,
            "moves": moves,
            "undo": game.record.last_action is not None,
            "branch": game is not self.game,
            "aided": game.record.aided,
            "autosave": game.autosave and short_name(game.autosave),
            "earlier": self._earlier_than(game).view(),
            "setup": tables.form(game),
            "chances": chances,
            "ghosts": {str(slot): kind for slot, kind in ghosts.items()},
            "scorecards": cards,
        }

    @move
    def _on_play(self, game: Game[Any], message: Message) -> None:
        game.play(message.get("move"))

    @move
    def _on_roll(self, game: Jumble, message: Message) -> None:
        game.roll(message.get("faces"))

    @move
    def _on_shout(self, game: Jumble, message: Message) -> None:
        game.shout(message["seat"])

    @move
    def _on_step(self, game: Game[Any], message: Message) -> None:
        game.step()

    @move
    def _on_undo(self, game: Game[Any], message: Message) -> None:
        game.undo()

    @move
    def _on_new(self, game: Game[Any], message: Message) -> None:
        chosen = message if message["action"] == "new" else None
        self._earlier_than(game).replace(tables.new_game(game, chosen).record)

    _on_again = _on_new

    @move
    def _on_carry_on(self, game: Game[Any], message: Message) -> None:
        self._earlier_than(game).carry_on(message["place"])

    def _earlier_than(self, game: Game[Any]) -> EarlierGames:
        return self._earlier if game is self.game else self._earlier_branches

    @move
    def _on_guess(self, game: Game[Any], message: Message) -> None:
        if asked := panel.question(game):
            game.guess(asked[0], read_chance(message.get("text")), asked[1])

    @move
    def _on_sharpen(self, game: Game[Any], message: Message) -> None:
        self.send({"id": message.get("id"), "progress": "Sampling. The first time takes longest…"})
        sharper = panel.sampled(game.forecast(), rough=False)
        self._start(None)
        self.set_trait("forecast", {**sharper, "rev": self._revision})

    @move
    def _on_review(self, game: Game[Any], message: Message) -> None:
        from ..lab.review import Review

        due = 0.0

        def progress(share: float) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + 0.3
                self.send(
                    {
                        "id": message.get("id"),
                        "progress": f"Reviewing the game: {Rounded(share):.0%}",
                    }
                )

        progress(0)
        self._review = Review(game, progress)
        self._show(self.game, reviewing=True)

    def _on_review_again(self, message: Message) -> None:
        self._show(self.game, reviewing=True)

    def _on_close_review(self, message: Message) -> None:
        self._show(self.game, reviewing=self._only_review)

    def _on_branch(self, message: Message) -> None:
        if self._review is not None and self._reviewing:
            branch = self._review.play_from(message["at"])
            earlier = EarlierGames(branch)
            if self.branch is not None:
                earlier.inherit(self._earlier_branches)
            self.branch, self._earlier_branches = branch, earlier
            self._show(branch, reviewing=False)

    def _on_export(self, message: Message) -> Message:
        return {"file": self._review.to_html()} if self._review else {}

    def _show(self, game: Game[Any], *, reviewing: bool) -> None:
        before = self._shown, self._reviewing
        self._turn_to(game, reviewing)
        try:
            self.refresh()
        except BaseException:  # A screen that cannot be drawn must not take the board with it.
            self._turn_to(*before)
            self.refresh()
            raise

    def _turn_to(self, game: Game[Any], reviewing: bool) -> None:
        if self._shown is not self.game:
            self._shown.journal.watchers.remove(self.refresh)
        if game is not self.game:
            game.journal.watchers.append(self.refresh)
        else:
            game.journal.since = game.record.now.index  # Coming back is no reason to replay a move.
        self._shown, self._reviewing = game, reviewing

    def _stand_in(self) -> dict[str, str]:
        if self._only_review:
            text = repr(self._review)
            return {"text/plain": text, "text/html": tag("pre", text, style="white-space:pre-wrap")}
        game = self.game
        return {
            "text/plain": repr(game),
            "text/html": game.picture(),
            "image/svg+xml": game.record.box.story.still(game.record),
        }

    def close(self) -> None:
        for game in {self.game, self._shown} if "game" in vars(self) else ():
            if self.refresh in game.journal.watchers:
                game.journal.watchers.remove(self.refresh)
            if game._board is self:
                game._board = None
        super().close()


def _turn(game: Game[Any]) -> tuple[str, list[Any]]:
    """What the people at the screen may do, and among what they choose."""
    if game.over:
        return "over", []
    if not game.record.people:
        return "step", []
    if isinstance(game, MoonBeans):
        return game.state.phase, [] if game.state.phase == "flip" else game.legal_moves
    if game.state.finishers:
        return "shout", list(game.state.finishers)
    return ("roll", []) if game.to_act is None else ("grab", game.legal_moves)

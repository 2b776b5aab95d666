"""The live board. Python owns the game, and a viewer can only ask it to move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from ...core.activity import Activity, Refused, View, Viewer
from ...core.commands import fits
from ...core.definition.presenter import Aids, Prompt
from ...core.game.base_game import BaseGame
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.offload import OffloadedCall, Report, run_offloaded
from ...core.storage.autosave import moved_notice
from ...core.storage.work_files import short_name
from ...core.text.reading.answers import read_chance
from ...core.text.words import numeric, tr, tr_plural
from ...core.views import Hint, Reply
from .. import setup_forms
from ..character_names import as_told
from ..views import (
    BoardCommand,
    BoardView,
    CarryOn,
    ChangeScreen,
    MakeGuess,
    NewGame,
    Play,
    Press,
    ReviewCommand,
    ReviewView,
)
from . import chances_panel, permissions
from .background_forecasts import BackgroundForecasts, ForecastRequest, sharper
from .earlier_games import EarlierGames
from .help import HelpSettings
from .reviews import Reviews
from .shared_view import SharedView

if TYPE_CHECKING:
    from ...lab.review import Review
    from ..review.activity import ReviewActivity

#: A server writes the whole game at every move, while the others wait.
MOST_EVENTS = 10_000
_REVIEW_SLICE_SECONDS = 0.2
_STARTS_AFRESH = ("new", "again", "carry_on")


class _Drawn(NamedTuple):
    game: BaseGame
    revision: int
    epoch: int


class Board(Activity):
    """Shows one game, its review, or a game played on from that. `review` opens on the review.

    With `set_for`, somebody else has chosen the table and that help. The player cannot change
    them, and is not shown the table's settings, which may be a secret. With `no_review`, they
    cannot work those out from a review either.
    """

    def __init__(
        self,
        game: BaseGame,
        review: Review | None = None,
        *,
        set_for: HelpSettings | None = None,
        no_review: bool = False,
    ) -> None:
        super().__init__()
        self.game = self._shown = game
        self._locked, self._no_review = set_for is not None, no_review
        own_commands = game.record.definition.presenter.commands
        self.commands = (*get_args(BoardCommand | ReviewCommand), ChangeScreen, *own_commands)
        #: What the board's own game has replaced.
        self.earlier = EarlierGames(game)
        self.help = set_for or HelpSettings()
        self._reviews = Reviews(game, self.play_on, self.changed)
        self._only_review = review is not None
        #: The review that is on show.
        self._review = None if review is None else self._reviews.adopt(review)
        #: The latest hint, after the moment that it is for.
        self._hint: tuple[LogEntry[Position], Hint] | None = None
        self._revision, self._epoch = 0, 0
        self._by_position = False
        self._drawn: _Drawn | None = None
        self.background = BackgroundForecasts(self.changed)
        # First, so that a slow `game.watch` never holds up the move on screen.
        game.session.watchers.insert(0, self._refresh)
        self._refresh()

    def set_help(self, wanted: HelpSettings) -> None:
        with self._shown.session.lock:
            self.help = wanted
            self._start_forecast()
            self._refresh()

    def go_by_position(self) -> None:
        """From now on a revision is the number of events, as it must be on a server.

        A click then stays good across a restart, and across whatever else people do meanwhile.
        """
        self._by_position, self._drawn = True, None
        self._refresh()

    @property
    def branch(self) -> BaseGame | None:
        """The game that "Play on from here" last started."""
        return self._reviews.branch

    @property
    def question(self) -> object:
        """What `background_calls` would work on. It is a new object whenever they change."""
        return self._review or self.background.question

    @property
    def slice_seconds(self) -> float:
        """Moving through a review asks Python nothing, so its work can come in longer slices."""
        return _REVIEW_SLICE_SECONDS if self._review else super().slice_seconds

    def background_calls(self) -> list[tuple[OffloadedCall, Report]]:
        """The background work, for a host that has it done in another process."""
        return (self._review or self.background).background_calls()

    @property
    def detour(self) -> BaseGame | None:
        """The game played on from the review, while that is on show."""
        return None if self._shown is self.game else self._shown

    def start(self, first: Record) -> None:
        """Go to a new game, from whatever was on show."""
        with self.game.session.lock:
            self._replace_with(first)
            if self._review is not None:
                self._show(self.game, news=True)

    def view(self, viewer: Viewer) -> BoardView | ReviewView:
        with self._shown.session.lock:
            self._catch_up()
            if self._review is not None:
                ways = self._reviews.ways_out(self._review, has_a_board=not self._only_review)
                return {**self._review.view(viewer), "ways_out": ways}
            return self._board_view(viewer)

    def side_values(self, viewer: Viewer) -> View:
        game = self.game
        return {
            "scores": game.scores,
            "over": game.over,
            "winners": game.winners,
            game.record.definition.unit: game.length,
            "forecast": self.background.forecast,
            "ahead": self.background.ahead,
        }

    def stand_in(self) -> dict[str, str]:
        if self._only_review and self._reviews.first is not None:
            return self._reviews.first.stand_in()
        game = self.game
        still = game.record.definition.narration.still(game.record)
        return {"text/plain": repr(game), "text/html": game.picture(), "image/svg+xml": still}

    def close(self) -> None:
        for game in (self.game, self._shown):
            if self._refresh in game.session.watchers:
                game.session.watchers.remove(self._refresh)
        super().close()

    # Keeping up with the game

    def _refresh(self) -> None:
        with self._shown.session.lock:
            if self.help.memory_aid or self.help.peek:
                self._shown.session.mark_aided()
            self._catch_up()
            self.changed()

    def _catch_up(self) -> None:
        session, drawn = self._shown.session, self._drawn
        now = _Drawn(self._shown, session.revision, session.epoch)
        if drawn != now:
            self._revision = session.record.now.index if self._by_position else self._revision + 1
            if drawn is None or (drawn.game, drawn.epoch) != (now.game, now.epoch):
                self._epoch += 1
                if self._by_position:
                    self.background.clear()  # Its revision may come round again.
            self._drawn = now
            self._start_forecast()

    @property
    def _told(self) -> Record:
        return as_told(self._shown.record)

    def _chances_on_show(self) -> bool:
        if self.help.show_chances == "guess":
            return not chances_panel.waits_for_a_guess(self._shown.record)
        return bool(self.help.show_chances)

    def _start_forecast(self) -> None:
        question = None
        if self._chances_on_show() and self._review is None:
            told = self._shown.of(self._told, self._shown.session)
            question = ForecastRequest(told, self.help, self._revision)
        self._work = self.background.ask(question)
        if self._review is not None:
            self._work = self._review.refine()

    def _board_view(self, viewer: Viewer) -> BoardView:
        game, wanted = self._shown, self.help
        draw = SharedView.shared if self._by_position else SharedView
        drawing = draw(game.session, locked=self._locked)
        record = drawing.record
        prompt = _prompt(record, viewer)
        aids = Aids(wanted.memory_aid, wanted.peek and viewer.teaches, self._chances_on_show())
        if aids.peek:
            game.session.aid_originals([record.now], peeking=True)
        return BoardView(
            **drawing.scene,
            kind="board",
            rev=self._revision,
            epoch=self._epoch,
            table=drawing.table,
            frames=drawing.frames,
            status=record.status,
            last=drawing.last or (_about_a_replay(record) if game is not self.game else ""),
            turn=prompt.turn,
            moves=list(prompt.moves),
            undo=record.last_action is not None and permissions.runs_the_table(viewer, record),
            reviewable=not self._no_review,
            branch=game is not self.game,
            aided=record.aided,
            memory_aid=wanted.memory_aid,
            hintable=bool(prompt.moves) and self._offers_hints(),
            hint=self._hint[1] if self._hint and self._hint[0] is record.now else None,
            autosave=None if game.autosave is None else short_name(game.autosave),
            earlier=self._earlier_games().view(),
            setup=drawing.setup,
            chances=drawing.chances(wanted) if wanted.show_chances else None,
            guessable=bool(record.definition.questions.events),
            extras=drawing.extras(aids),
            company=None,
        )

    # Commands

    def _perform(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        game = self._shown
        with game.session.lock:
            if fits(command, ReviewCommand | ChangeScreen):
                return self._perform_in_review(viewer, action, command)
            self._catch_up()
            if self._review is not None or command["rev"] != self._revision:
                self.changed()  # The viewer may have missed the latest view.
                return None
            permissions.check(viewer, self._told, command)
            if self._by_position and self._revision >= MOST_EVENTS and action not in _STARTS_AFRESH:
                raise Refused(
                    tr(
                        "A game here can have {most_events} events. Start a new one.",
                        most_events=numeric(MOST_EVENTS, ","),
                    )
                )
            file = game.autosave
            if fits(command, BoardCommand):
                super()._perform(viewer, action, command)
            else:
                game.record.definition.presenter.perform(game, command)
            if file and game.autosave and game.autosave != file:
                return {"notice": moved_notice(file, game.autosave)}
            return None

    def _perform_in_review(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        reviews = self._reviews
        if action != "export":
            permissions.check_runs_the_table(viewer, self.game.record)
        if reviews.first is None and self.detour is not None:
            self._review_of(self.game)  # A server keeps the detour over a restart, and no review.
        if reviews.first is None:
            raise Refused(tr("There is no review yet. Finish the game, then press Review."))
        if not fits(command, ChangeScreen):
            return self._review.handle(viewer, command) if self._review else None
        if action == "resume_branch" and reviews.branch is not None:
            self._show(reviews.branch)
        elif action == "close_review" and not self._only_review:
            self._show(self.game)
        else:
            self._show(self.game, reviews.first)
        return None

    def _on_play(self, viewer: Viewer, command: Play) -> None:
        record = self._shown.record
        self._shown.play(record.definition.presenter.read_move(record, command["move"]))

    def _on_step(self, viewer: Viewer, command: Press) -> None:
        self._shown.step()

    def _on_undo(self, viewer: Viewer, command: Press) -> None:
        self._shown.undo()

    def _on_new(self, viewer: Viewer, command: NewGame) -> None:
        if self._locked:
            raise Refused(tr("This table has been set for you, so it cannot be changed."))
        self._replace_with(setup_forms.as_chosen(self._shown.record, command))

    def _on_again(self, viewer: Viewer, command: Press) -> None:
        self._replace_with(setup_forms.same_again(self._shown.record))

    def _replace_with(self, first: Record) -> None:
        """A new game is the board's own, even after a replay, so it is saved and `game` follows."""
        record, replay = self._shown.going_on_from(first).record, self.detour
        if replay is None or self._only_review:
            self._earlier_games().replace(record)
            return
        if not self._locked:
            self.earlier.keep(replay.record)
        self.earlier.replace(record)
        self._show(self.game, news=True)

    def _on_carry_on(self, viewer: Viewer, command: CarryOn) -> None:
        self._earlier_games().carry_on(command["place"])

    def _earlier_games(self) -> EarlierGames:
        return self.earlier if self._shown is self.game else self._reviews.earlier_branches

    def _on_guess(self, viewer: Viewer, command: MakeGuess) -> None:
        record = self._shown.record
        if asked := record.definition.questions.to_guess(record):
            self._shown.guess(asked.event, read_chance(command["text"]), asked.seat)

    def _on_sharpen(self, viewer: Viewer, command: Press) -> None:
        if self._chances_on_show():
            game = self._shown
            forecast = run_offloaded(sharper, game, key=game.record, report=self.report)
            self._work = self.background.sharpen(forecast)

    def _offers_hints(self) -> bool:
        """Not at a table that is set for the player, or whose people have a screen each."""
        record = self._shown.record
        shared = self._by_position and len(record.people) > 1
        if self._locked or shared or record.ending or record.to_act not in record.people:
            return False
        return record.definition.presenter.can_hint(record)

    def _on_hint(self, viewer: Viewer, command: Press) -> None:
        if not self._offers_hints():
            raise Refused(tr("There is no hint to be had just now."))
        game = self._shown
        hint = run_offloaded(_hinted, game.of(self._told), key=game.record, report=self.report)
        game.session.mark_peeked()
        self._hint = game.record.now, hint
        self.changed()

    def _on_review(self, viewer: Viewer, command: Press) -> None:
        self._show(self._shown, self._review_of(self._shown))

    def _review_of(self, game: BaseGame) -> ReviewActivity:
        if self._no_review:
            raise Refused(tr("A review would give this game's secret away."))
        if self._by_position and not game.over:
            raise Refused(tr("There is no review yet. Finish the game, then press Review."))
        return self._reviews.of(game, self.report)

    def play_on(self, branch: BaseGame) -> None:
        self._reviews.branch_off(branch)
        self._show(branch, news=True)

    def _show(
        self, game: BaseGame, review: ReviewActivity | None = None, *, news: bool = False
    ) -> None:
        if self._shown is not self.game:
            self._shown.session.watchers.remove(self._refresh)
        if game is not self.game:
            game.session.watchers.append(self._refresh)
        if not news:
            game.session.since = game.record.now.index  # Coming back replays no move.
        self._shown, self._review = game, review
        self._start_forecast()
        self._refresh()


def _about_a_replay(record: Record) -> str:
    if not isinstance(record.now.event, Redeal):
        return ""
    return tr_plural(
        "This is a replay, after {n} {unit}. All that was left to chance is drawn afresh.",
        "This is a replay, after {n} {units}. All that was left to chance is drawn afresh.",
        record.now.rounds,
        unit=record.definition.unit,
    )


def _hinted(game: BaseGame, report: Report) -> Hint:
    report(tr("Looking for the best move. The first time takes longest…"))
    return game.record.definition.presenter.hint(game)


def _prompt(record: Record, viewer: Viewer) -> Prompt:
    if record.ending:
        return Prompt("over")
    if not record.people:
        return Prompt("step" if viewer.teaches else "wait")
    held = record.people & viewer.seats
    prompt = record.definition.presenter.prompt(record, held) if held else None
    return prompt or Prompt("wait")

"""`bw.solve`: the best play in any game whose positions fit."""

from __future__ import annotations

import gc
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ..core.arguments import explain_bad_call, flag
from ..core.definition.accelerators import Listable
from ..core.display.html import bar, join, percent, table, tag
from ..core.display.shown import ShownDict, Table
from ..core.errors import BeanError, count, show_position
from ..core.game.base_game import BaseGame
from ..core.game.bots import Bot
from ..core.game.record import Record
from ..core.game.rules import Move, Position
from ..core.probability.prospects import EndingChances
from ..core.text.rounding import Rounded
from ..core.text.words import tr
from . import solver_limits
from .simulate import read_game
from .simulation.progress_bars import Progress
from .solver import solved_positions as tables
from .solver.best import BestPlay
from .stakes import at_their_best, has_a_best_play, read_goal, scores_ignored

if TYPE_CHECKING:
    from pandas import DataFrame

_WORTH_HALF = "In choosing a move, a game that nobody wins counts as half a win for each."


@explain_bad_call
def solve(game: BaseGame, goal: str = "win", *, progress: bool = True) -> Solution:
    """Find the best move in every position that can follow this game's present one.

    People play their best, and bots as they do. It takes one person at any table, or two alone.
    With `goal="score"`, one person plays for the highest mean score, and two for the lead.
    """
    record = read_game(game).record
    aim = read_goal(goal, record)
    bots = [player.bot for player in record.players]
    listable = _listable(record, bots, record.state)
    if isinstance(listable, str):
        raise BeanError(f"{listable} Try out bots with bw.simulate or bw.tournament.")
    people, seats = len(record.people), len(record.players)
    if not has_a_best_play(record):
        raise BeanError(
            f"solve takes one person at any table, or two people alone, and this table has "
            f"{people} people in {seats} seats. Three players can gang up, so no play is best. "
            "Put bots in all seats but one."
        )
    play = BestPlay(listable.referee, bots, solver_limits.SOLVE.dearer(listable.cost), aim)
    shown = flag(progress, "progress")
    with (
        closing(Progress(None, shown=shown, unit=" positions", words="Listing")) as listing,
        closing(Progress(None, shown=shown, unit=" positions", words="Solving")) as solving,
        _no_garbage_collection(),
    ):

        def solved(done: int, positions: int) -> None:
            listing.close()
            solving.total = positions
            solving.reach(done)

        # Before anybody has moved, the opening luck is solved too, for `from_start`.
        start = record.referee.start()
        opening = not record.played and not isinstance(_listable(record, bots, start), str)
        for state in [start, record.state] if opening else [record.state]:
            play.cover(state, tables.Progress(listing.reach, solved))
    return Solution(record, play, opening=opening)


def _listable(record: Record, bots: list[Bot | None], state: Hashable) -> Listable[Position] | str:
    listable = record.definition.accelerators.for_listing(record.referee, bots, state)
    return solver_limits.within(listable, solver_limits.SOLVE)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Every position is kept, so Python's searches for garbage among millions would find none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class BestBot:
    """Plays a solution's best moves. Seated elsewhere, it works out that seat's best moves too."""

    __name__ = "Best"

    def __init__(self, play: BestPlay) -> None:
        self._play, self._elsewhere = play, dict[int, BestPlay]()
        self.solved_for = play.referee

    def __call__(self, state: Hashable) -> list[Move]:
        seat = _mover(self._play, state)
        return self._from_seat(seat).soonest(state, seat)

    def _from_seat(self, seat: int) -> BestPlay:
        bots: list[Bot | None] = list(self._play.table.bots)
        if bots[seat] is None:
            return self._play
        if seat not in self._elsewhere:
            # It changes places with the bot that sat there.
            bots = [bots[seat] if bot is None else bot for bot in bots]
            bots[seat] = None
            self._elsewhere[seat] = self._play.with_bots(bots)
        return self._elsewhere[seat]

    def __repr__(self) -> str:
        return "<a bot that plays the best moves>"


class Solution:
    """How a game turns out with the best play. `bot` plays that way.

    `win` is each seat's chance. The rest is `no_winner`: a `draw`, or `endless` play.
    """

    def __init__(self, record: Record, play: BestPlay, *, opening: bool) -> None:
        self._play, self._title, self._people = play, record.definition.title, bool(record.people)
        self._names, self.players = record.names, record.names.in_python
        self._now = play.prospects(record.state)
        self.win, self.tie, self.draw, self.endless = self._now
        self.no_winner = self._now.no_winner
        self.goal, self._state, self._note = play.goal, record.state, ""
        if play.goal == "win":
            ignored = scores_ignored(record, nothing_at_stake=play.nothing_at_stake())
            self._note = ignored and f'{ignored} To play for points, give goal="score".'
        self.positions = play.table.size
        self.bot = BestBot(play)
        self._after_opening = opening and record.now.index > 0

    @cached_property
    def scores(self) -> tuple[float, ...]:
        """Each seat's mean final score. Empty in a game that keeps no score."""
        play = self._play
        if not play.referee.scores(self._state):
            return ()
        scored = play if self.goal == "score" else play.with_bots(play.table.bots, scored=True)
        return scored.scores(self._state)

    @property
    def from_start(self) -> tuple[float, ...]:
        """Each seat's chance before anything has happened. `win` is from the game's position."""
        return self._play.prospects(self._play.referee.start()).win

    @explain_bad_call
    def values(self, state: Hashable) -> dict[Move, float]:
        """{move: the mover's chance to win}, with the best play after it.

        Between two people, half of the chance that nobody wins is added. Played for points, it
        is the mover's mean final score, or between two people their mean lead.
        """
        play, seat = self._play, _mover(self._play, state)
        values = play.values(state, seat)
        if self.goal == "score":
            heads = ["Move", tr("Mean lead") if play.duel else tr("Mean score")]
            shown = [(move, _points(value)) for move, value in values.items()]
            in_points = Table(heads, shown, columns=["move", "value"], records=[*values.items()])
            return ShownDict(values, lambda: in_points)
        after = {move: play.prospects(play.referee.after_move(state, move)) for move in values}
        records = [
            (move, each.win[seat], each.no_winner, values[move]) for move, each in after.items()
        ]

        def as_table() -> Table:
            heads = ["Move", "Chance to win", "Nobody wins", "Value"]
            rows = [[move, *map(_percent, chances)] for move, *chances in records]
            columns = ["move", "win", "no_winner", "value"]
            if play.duel and any(each.no_winner for each in after.values()):
                return Table(heads, rows, _WORTH_HALF, columns=columns, records=records)
            return Table(heads[:2], [row[:2] for row in rows], columns=columns, records=records)

        return ShownDict(values, as_table)

    @explain_bad_call
    def best(self, state: Hashable) -> list[Move]:
        """The moves with the highest value."""
        return self._play.best(state, _mover(self._play, state))

    def to_frame(self) -> DataFrame:
        """A row for each position: its `state`, the `seat` to move, the `best` moves, each win."""
        from ..core.display.frames import pd

        play, referee = self._play, self._play.referee
        states = list(islice(play.table.places, self.positions))
        seats = [None if referee.ending(state) else referee.to_act(state) for state in states]
        best = [
            tuple(play.best(state, seat)) if seat is not None and not play.table.bots[seat] else ()
            for state, seat in zip(states, seats, strict=True)
        ]
        prospects = list(map(play.prospects, states))
        wins = pd.DataFrame([each.win for each in prospects]).add_prefix("win_")
        if any(each.no_winner for each in prospects):
            wins[["draw", "endless"]] = [(each.draw, each.endless) for each in prospects]
        if self.goal == "score":
            wins = wins.join(pd.DataFrame(map(play.scores, states)).add_prefix("score_"))
        columns = {"state": pd.Series(states, dtype=object), "seat": pd.array(seats, "Int64")}
        return pd.DataFrame({**columns, "best": pd.Series(best, dtype=object)}).join(wins)

    def _caption(self) -> str:
        sentences = [f"{self._title}, solved over {count(self.positions, 'position')}."]
        if self._people:
            sentences.append(at_their_best(self._play))
        if self.goal == "score" and self.endless:
            sentences.append(tr("A game that never ends scores nothing."))
        if self.goal == "win" and self._play.duel and self.no_winner:
            sentences.append(_WORTH_HALF)
        if self.tie:
            sentences.append(
                f"A joint finish has chance {_percent(self.tie)}, and is shared out among the wins."
            )
        return " ".join([*sentences, self._note]).strip()

    def _columns(self) -> dict[str, EndingChances]:
        if self._after_opening:
            start = self._play.prospects(self._play.referee.start())
            return {"Chance to win now": self._now, "From the very start": start}
        return {"Chance to win": self._now}

    def __repr__(self) -> str:
        sentences = [self._caption()]
        if self.goal == "score":
            scores = map("{} {}".format, self._names, map(_points, self.scores))
            sentences.append(f"Mean score: {', '.join(scores)}.")
        for heading, prospects in self._columns().items():
            chances = map("{} {}".format, self._names, map(_percent, prospects.win))
            sentences.append(f"{heading}: {', '.join(chances)}.")
            sentences += [
                f"{way}: {_percent(p)}." for way, p in prospects.without_a_winner().items()
            ]
        return f"<{' '.join(sentences)}>"

    def _repr_html_(self) -> str:
        columns = self._columns()
        lines = [
            (name, [each.win[seat] for each in columns.values()])
            for seat, name in enumerate(self._names)
        ]
        others = [each.without_a_winner() for each in columns.values()]
        for way in dict.fromkeys(way for ways in others for way in ways):
            lines.append((way, [ways.get(way, 0.0) for ways in others]))
        rows = [
            [name, *(join(_percent(p), " ", bar(p)) for p in chances)] for name, chances in lines
        ]
        more = tag("p", "Ask .best(state) or .values(state), or seat .bot in a game.")
        heads = ["Player", *columns]
        if self.goal == "score":
            heads.insert(1, tr("Mean score"))
            for seat, row in enumerate(rows):
                row.insert(1, _points(self.scores[seat]) if seat < len(self.scores) else "")
        return join(table(heads, rows, self._caption()), more)._repr_html_()


def _points(score: float) -> str:
    return f"{Rounded(round(score, 9) + 0):.4f}"


def _percent(chance: float) -> str:
    return percent(round(chance, 10))


def _mover(play: BestPlay, state: Hashable) -> int:
    if isinstance(state, BaseGame):
        raise BeanError("Give a position, not the game: write game.state.")
    try:
        hash(state)
    except TypeError:
        raise BeanError(
            f"{show_position(state)} is not a position: it holds a list, a set or a dict. "
            "Write it as your rules would, with tuples."
        ) from None
    if play.referee.ending(state):
        raise BeanError(f"The game is over in {show_position(state)}, so there is no move to make.")
    seat = play.referee.to_act(state)
    if seat is None:
        raise BeanError(
            f"Chance acts in {show_position(state)}, so there is no move to choose. "
            "Give a position in which a player is to act."
        )
    return seat

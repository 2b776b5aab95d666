"""Carrying out a league's orders. This is the only code that runs the entries."""

from __future__ import annotations

import random as shared_random
import time
from contextlib import closing
from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.accelerators import Played
from ...core.definition.results import Results, code_of
from ...core.errors import BeanError, BotError, RulesError, raised
from ...core.game import log
from ...core.game.bots import Bot, is_built_in
from ...core.game.players import Player
from ...core.game.record import Record
from ...core.probability.forecast import Work
from ...core.text.words import tr
from .. import forecasts, outside_values
from ..simulation.direct_play import DirectPlay
from ..simulation.engine import Engine
from ..simulation.job import Job, each_game, first_moment
from .guard import Forfeit, Guarded, Pulse, exited
from .orders import Contest, Fault, Order, Outcome
from .schedule import Seating

LOADING_SECONDS = 10
_COMPILING_A_BOT_SECONDS, _COMPILING_A_GAME_SECONDS = 90, 900
#: With no more seatings than this, each keeps its engine, and so its table of positions.
_ENGINES_KEPT = 60
#: One with no table is small, and takes as long to make as twenty games do to play.
_COMPILED_ENGINES_KEPT = 2000


class _LeagueJob(Job):
    def refuse_endless(self, results: Results) -> None:
        """Two bots that never finish a game spoil only their own match."""


class MatchPlayer:
    def __init__(self, contest: Contest, pulse: Pulse) -> None:
        self._contest, self._pulse = contest, pulse
        record = contest.game.record
        self._job = _LeagueJob(record.referee, record.definition.accelerators, record.bots)
        #: Each entry as it is given to a kernel, if it compiles, and as Python must call it.
        self._compiled: dict[int, Bot] = {}
        self._guarded: dict[int, Bot] = {}
        #: Those that draw random numbers of their own.
        self._lucky: set[int] = set()
        self._traced = 0
        self._engines: dict[Seating, Engine] = {}
        self._seatings = 2 * comb(contest.entrants, 2) * (len(record.players) - 1)

    def carry_out(self, order: Order) -> Work[Outcome]:
        began = time.perf_counter()
        self._pulse.begin_game(-1, -1)
        try:
            for entrant in sorted(set().union(*order.seatings) - self._guarded.keys()):
                self._load(entrant)
                yield
        except Forfeit as forfeit:
            return Outcome(fault=Fault(forfeit.entrant, forfeit.what))
        self._traced = 0
        ready, thought = time.perf_counter(), self._thinking(order)
        outcome = yield from self._within_its_time(order)
        return outcome._replace(
            games=self._traced,
            lucky=self._lucky.intersection(order.seatings[0]),
            seconds=time.perf_counter() - ready,
            thinking=self._thinking(order) - thought,
            getting_ready=ready - began,
        )

    def _thinking(self, order: Order) -> float:
        bots = (self._guarded[entrant] for entrant in set(order.seatings[0]))
        return sum(bot.thinking for bot in bots if isinstance(bot, Guarded))

    def _load(self, entrant: int) -> None:
        (name, load), pulse = self._contest.entries[entrant], self._pulse
        roster = self._contest.game.record.bot_roster
        if not self._guarded:
            pulse.beat(_COMPILING_A_GAME_SECONDS)
            self._compiles(self._job.bots[0])
        try:
            pulse.beat(LOADING_SECONDS, entrant)
            if self._is_apart:
                _seed_shared_generators(self._contest.seed)
            bot = roster.read(_not_a_class(load()))
            if is_built_in(bot):
                pulse.beat(_COMPILING_A_GAME_SECONDS)
            else:
                pulse.beat(_COMPILING_A_BOT_SECONDS, entrant)
            roster.check_table(self._job.referee, [bot] * len(self._job.bots))
            if self._compiles(bot):
                self._compiled[entrant] = bot
        except Exception as error:
            why = str(error) if type(error) is BeanError else f"It {raised(error)}"
            raise Forfeit(entrant, tr("It could not be loaded. {why}", why=why)) from None
        except BaseException:
            if not self._is_apart:
                raise
            raise Forfeit(entrant, exited()) from None
        finally:
            pulse.beat()
        if not is_built_in(bot):
            if outside_values.read_by(bot).has_luck:
                self._lucky.add(entrant)
            bot = Guarded(name, entrant, bot, pulse, self._contest.seconds_a_move)
        self._guarded[entrant] = bot

    @property
    def _is_apart(self) -> bool:
        """The process is the league's own, so its shared random numbers are ours to seed."""
        return self._contest.seconds_a_move < float("inf")

    def _compiles(self, bot: Bot) -> bool:
        job = self._job._replace(bots=(bot,) * len(self._job.bots))
        if not job.compiles_whole():
            return False
        engine = Engine(job, self._seatings * self._contest.deals)
        engine.play(0, np.arange(0))
        return engine.compiled

    def _within_its_time(self, order: Order) -> Work[Outcome]:
        work = {"play": self._play, "trace": self._trace, "solve": self._solve}[order.task](order)
        until, pulse = time.monotonic() + order.seconds, self._pulse
        try:
            with closing(work):
                while time.monotonic() < until:
                    pulse.beat()
                    next(work)
                    yield
        except StopIteration as done:
            outcome: Outcome = done.value
            return outcome
        except Forfeit as forfeit:
            entrant, what, search = forfeit.entrant, forfeit.what, pulse.search(order)
        except BotError as error:
            entrant = order.seatings[pulse.seating][self._job.referee.to_act(error.state) or 0]
            what, search = str(error), pulse.search(order)
            if search and isinstance(error.game, int):
                search = search._replace(deals=range(error.game, error.game + 1))
        else:
            return Outcome()
        return Outcome(fault=Fault(entrant, what, pulse.trace(order), search))

    def _job_for(self, seating: Seating, *, may_compile: bool) -> Job:
        compiled = may_compile and all(entrant in self._compiled for entrant in seating)
        bots = self._compiled if compiled else self._guarded
        return self._job._replace(bots=tuple(bots[entrant] for entrant in seating))

    def _play(self, order: Order) -> Work[Outcome]:
        ends, games = [], np.arange(order.deals.start, order.deals.stop)
        for place, seating in enumerate(order.seatings):
            self._pulse.begin_game(place, -1)
            ends.append((yield from self._ends(seating, games)))
        return Outcome(np.array(ends))

    def _ends(self, seating: Seating, games: NDArray[np.int64]) -> Work[NDArray[np.uint8]]:
        job, seed = self._job_for(seating, may_compile=True), self._contest.seed
        if self._is_apart and not self._lucky.isdisjoint(seating):
            play = partial(_with_its_own_luck, DirectPlay(job))
            return (yield from each_game(job, play, seed, games)).ends
        engine = self._engines.get(seating) or self._engine(job, len(games))
        is_small = all(entrant in self._compiled for entrant in seating)
        if self._seatings <= _ENGINES_KEPT or (
            is_small and len(self._engines) < _COMPILED_ENGINES_KEPT
        ):
            self._engines[seating] = engine
        # An engine decides between batches whether to list a user's positions.
        batches = np.split(games, [50]) if job.referee.changed else [games]
        ends = []
        for batch in batches:
            ends.append((yield from engine.work(seed, batch)).ends)
        return np.concatenate(ends)

    def _engine(self, job: Job, games: int) -> Engine:
        if not job.referee.changed:
            return Engine(job, self._seatings * self._contest.deals)
        is_kept = self._seatings <= _ENGINES_KEPT
        return Engine(job, self._contest.deals if is_kept else games, tabulating=True)

    def _trace(self, order: Order) -> Work[Outcome]:
        ends = np.zeros((len(order.seatings), len(order.deals)), np.uint8)
        for column, deal in enumerate(order.deals):
            for place, seating in enumerate(order.seatings):
                self._pulse.begin_game(place, deal)
                job = self._job_for(seating, may_compile=False)
                ends[place, column] = yield from self._traced_game(job, deal)
                self._traced += 1
        return Outcome(ends, trace=self._pulse.trace(order))

    def _traced_game(self, job: Job, deal: int) -> Work[int]:
        referee, seed = job.referee, random.game_seed(self._contest.seed, deal)
        if self._is_apart:
            _seed_shared_generators(seed)
        now = first = first_moment(job, seed)
        while True:
            yield
            after = log.run(referee, now, job.bots, None, began=first, until=now.index + 1)
            if after is now:
                return code_of(referee.ending(now.state))
            if after.mover is not None:
                move = referee.move_of(after.event)
                self._pulse.note_move(referee.legal_moves(now.state).index(move))
            now = after

    def _solve(self, order: Order) -> Work[Outcome]:
        definition, referee, wins = self._contest.game.record.definition, self._job.referee, []
        for place, seating in enumerate(order.seatings):
            self._pulse.begin_game(place, -1)
            bots = self._job_for(seating, may_compile=True).bots
            record = Record.first(definition, referee, tuple(Player("", bot) for bot in bots), 0)
            try:
                table = yield from forecasts.solved(record, record.state, small=True)
                if isinstance(table, str):
                    return Outcome()
                wins.append(table.prospects(record.state).win)
            except (BotError, RulesError):
                raise
            except BeanError:
                return Outcome()
        return Outcome(exact=wins)


def _not_a_class(bot: Bot) -> Bot:
    if isinstance(bot, type):
        raise BeanError(
            tr("Its bot is a class. Make one, as in bot = {name}().", name=bot.__name__)
        )
    return bot


def _with_its_own_luck(direct: DirectPlay, seed: int) -> Work[Played]:
    _seed_shared_generators(seed)
    return direct.play(seed)


def _seed_shared_generators(seed: int) -> None:
    """So that a bot that uses `random` plays the same game again, in any worker."""
    shared_random.seed(seed)
    np.random.seed(seed % 2**32)

"""Opening a league's game again from its moves, so that no entry's code has to run."""

from __future__ import annotations

from ...core import random
from ...core.game import log
from ...core.game.base_game import BaseGame
from ...core.game.players import Player, distinct
from ...core.game.record import Record
from ..simulation.job import with_steps_to_undo
from .orders import Contest, Trace


def reopened(contest: Contest, trace: Trace) -> BaseGame:
    """The game where the trace stops. People sit in the bots' places, under their names."""
    table, taken = contest.game.record, set[str]()
    players = tuple(Player(distinct(contest.entries[each].name, taken)) for each in trace.seating)
    seed, referee = random.game_seed(contest.seed, trace.deal), table.referee
    record = Record.first(table.definition, referee, players, seed)
    nobody = [None] * len(players)
    now = log.run(referee, record.now, nobody, None)
    for place in trace.moves:
        move = referee.legal_moves(now.state)[place]
        now = log.extend(referee, now, referee.event_of(now.state, move))
        now = log.run(referee, now, nobody, None)
    return with_steps_to_undo(contest.game, record, now)

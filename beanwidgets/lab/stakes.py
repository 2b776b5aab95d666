"""What people play for, the win or the score, and how well they could play for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from ..core.arguments import one_of
from ..core.errors import BeanError
from ..core.game.bots import Bot
from ..core.game.record import Record
from ..core.game.rules import Goal, Position
from ..core.interrupts import SCIPY, importing
from ..core.probability.forecast import Work
from ..core.text.words import tr
from . import solver_limits
from .solver_limits import Limits

if TYPE_CHECKING:
    from .solver.best import BestPlay


def read_goal(goal: object, record: Record) -> Goal:
    if one_of(goal, "goal", get_args(Goal)) == "win":
        return "win"
    if not record.referee.scores(record.state):
        raise BeanError(
            'This game keeps no score, so its goal cannot be "score". Add scores(self, s) to its '
            "rules, which returns a number for each seat."
        )
    return "score"


def has_a_best_play(record: Record) -> bool:
    """Among three players, two people can gang up, so no play of theirs is best."""
    return len(record.people) < 2 or len(record.players) == 2 or record.referee.all_chance


def needs_its_goal(record: Record) -> bool:
    """Whether this is a user's game, of which the chance to win by random play says too little."""
    has_a_best = record.people_choose and has_a_best_play(record)
    return record.bot_roster.at_random and (has_a_best or record.rules.played_for == "score")


def is_alone_with_a_score(record: Record) -> bool:
    """If no move then changes the chance to win, the game can only be played for points."""
    alone = len(record.players) == 1 and record.people_choose
    return alone and bool(record.referee.scores(record.state))


def solved_for_its_goal(record: Record, state: Position, allowed: Limits) -> Work[BestPlay | str]:
    """A user's game with people at their best, or if they have no best, as the default bot.

    Or else why it must be sampled.
    """
    goal, bots = record.rules.played_for, [player.bot for player in record.players]
    play = yield from solved(
        record, bots if has_a_best_play(record) else record.bots, goal, state, allowed
    )
    if isinstance(play, str) or goal == "score":
        return play
    if is_alone_with_a_score(record) and play.nothing_at_stake():
        return (yield from solved(record, bots, "score", state, allowed))
    return play


def solved(
    record: Record, bots: Sequence[Bot | None], goal: Goal, state: Position, allowed: Limits
) -> Work[BestPlay | str]:
    listable = record.definition.accelerators.for_listing(record.referee, bots, state)
    listable = solver_limits.within(listable, allowed)
    if isinstance(listable, str):
        return listable
    yield from importing(*SCIPY)
    from .solver import recent

    return (yield from recent.best_play(listable, bots, goal, state, allowed))


def at_their_best(play: BestPlay) -> str:
    if play.goal == "win":
        return tr("People are taken to play their best.")
    if play.duel:
        return tr("People are taken to play for the biggest lead.")
    return tr("People are taken to play for the highest score.")


def scores_ignored(record: Record, *, nothing_at_stake: bool) -> str:
    """Empty unless scores may be what the player cares about.

    `nothing_at_stake` says that the chance to win is the same whatever anybody does.
    """
    if not record.people_choose or not record.referee.scores(record.state):
        return ""
    if nothing_at_stake:
        return tr(
            "Scores were ignored. Only the chance to win was weighed, and no move changes "
            "that, so all moves are tied."
        )
    if len(record.players) == 1:
        return tr("Scores were ignored: only the chance to win was weighed.")
    return ""

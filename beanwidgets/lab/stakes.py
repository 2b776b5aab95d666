"""Saying so, where a game is played for points and moves are judged by the win alone."""

from __future__ import annotations

from ..core.game.record import Record
from ..core.text.words import tr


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

"""Brute force over the plain rules, with nothing merged: a second route to every answer."""

from collections import Counter
from fractions import Fraction
from functools import cache

import beanwidgets as bw


def steps(referee, bots, state):
    """Each event that can come next, with its chance and the position after it."""
    seat = referee.to_act(state)
    if seat is None:
        weights = referee.chances(state)
    else:
        weights = {referee.event_of(state, m): n for m, n in referee.choices(bots[seat], state)}
    total = sum(weights.values())
    return [(e, Fraction(n, total), referee.apply(state, e)) for e, n in weights.items()]


def endings(record):
    """{(winners, scores, rounds still to play): chance}, for a game that cannot go in circles."""
    referee = record.referee

    @cache
    def after(state):
        if ending := referee.ending(state):
            return {(ending.winners, referee.scores(state), 0): Fraction(1)}
        found = Counter()
        for event, chance, then in steps(referee, record.bots, state):
            played = int(referee.ends_round(state, event, then))
            for (winners, scores, rounds), share in after(then).items():
                found[winners, scores, rounds + played] += chance * share
        return found

    return after(record.state)


def starts_a_round(state):
    if isinstance(state, bw.jumble.State):
        return not (state.wilds or state.finishers)
    return state.phase == "flip" and not state.up


def named_event(name, seat):
    """A test for `within`, which reads only the faces, the hands and what was collected."""

    def happened(before, event, after):
        if name in ("draw", "finish"):
            gained = bool(after.hands[seat] - before.hands[seat])
            return gained and (name == "draw" or seat in after.finishers)
        if isinstance(event, bw.jumble.Roll):
            face = event.faces[seat]
            cancelled = before.rules.advanced and event.faces.count(face) > 1
            return cancelled if name == "cancel" else face == "wild" and not cancelled
        if not isinstance(event, bw.moonbeans.Resolve):
            return False
        did = {"pair": after.pairs != before.pairs, "recipe": after.taken != before.taken}
        did["monster"] = "monster" in event.kinds
        return not any(did.values()) if name == "miss" else did[name]

    return happened


def within(record, happened, rounds, bots=None):
    """The chance that `happened(before, event, after)` is true in the next so many rounds."""
    referee = record.referee

    @cache
    def chance(state, left):
        # A round of Jumble counts from its roll, and its Wild Hands are still a part of it.
        if not (left or getattr(state, "wilds", ())) or referee.ending(state):
            return Fraction(0)
        total = Fraction(0)
        for event, share, then in steps(referee, bots or record.bots, state):
            played = referee.ends_round(state, event, then)
            total += share * (1 if happened(state, event, then) else chance(then, left - played))
        return total

    return chance(record.state, rounds)

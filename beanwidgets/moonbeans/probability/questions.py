"""The chances that Moon Beans' board shows and asks."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import pairwise
from typing import cast

from ...core.arguments import as_int, items_of
from ...core.definition import questions
from ...core.definition.questions import Ahead, Coming, Counts, Question, Row, SoFar
from ...core.display import art
from ...core.display.html import join
from ...core.errors import BeanError, message_of, unknown
from ...core.game.bots import Bot
from ...core.game.log import LogEntry
from ...core.game.players import distinct
from ...core.game.playthrough import Guess, Playthrough
from ...core.game.rules import may_differ
from ...core.probability.chance import Chance
from ...core.probability.chance_table import ChanceTable, Line
from ...core.text.words import listing, sentences, tr
from ..bots.built_in import Perfect
from ..rules.cards import Recipe, card_name
from ..rules.events import Resolve
from ..rules.referee import MoonReferee
from ..rules.rules import State, what_came_of
from . import chances
from .recipe_matches import matches

_LABELS = {"pair": tr("Pair"), "recipe": tr("Recipe"), "monster": tr("Monster"), "miss": tr("Miss")}


_COUNTED = (tr("monster"), tr("pair"), tr("recipe"), tr("miss"))


def read_event(record: Playthrough[State], event: object) -> str | Recipe:
    """One of the named events, or a face-up recipe, given as the card or by its name."""
    word = event.strip().casefold() if isinstance(event, str) else None
    if word in chances.EVENTS:
        return word
    face_up: tuple[Recipe, ...] = record.state.recipes
    names = [card.name for card in face_up]
    for card in (*face_up, *record.state.rules.recipes):
        if card.name.casefold() == word and card in face_up:
            return card
        if card.name.casefold() == word:
            event = card
    if not isinstance(event, Recipe):
        cards = f" Or name a face-up recipe: {listing(map(repr, names), 'or')}." if names else ""
        raise BeanError(f"{unknown('event', event, chances.EVENTS)}{cards}")
    if event not in face_up:
        others = f"Choose from {listing(map(repr, names), 'or')}." if names else "None is."
        raise BeanError(f"The recipe {event.name!r} is not face up, so it cannot be made. {others}")
    return event


def read_flips(
    record: Playthrough[State], slots: object, bot: object
) -> tuple[list[object], Bot | None]:
    named = [slots] if as_int(slots) is not None else items_of(slots, "slots", "(3, 7)")
    return named, None if bot is None else record.bot_roster.read(bot)


def turn_of(record: Playthrough[State], slots: object = (), bot: object = None) -> chances.Turn:
    """The rest of this turn, as a tree. The arguments are those of `MoonBeans.chance`."""
    if record.ending:
        raise BeanError(f"There is no next turn. {record.status} undo() goes back a move.")
    if record.state.phase != "flip":
        raise BeanError(f"This turn's flips have been made. {record.what_next}")
    named, chooser = read_flips(record, slots, bot)
    referee = cast(MoonReferee, record.referee)
    if referee.changed and not named and chooser is None:
        return _blind_turn(record.now, referee)
    return chances.turn(referee, record.state, named, chooser)


def why_no_chances(record: Playthrough[State]) -> str:
    """A user's rules may make a turn that cannot be told as two kinds of token."""
    if record.referee.changed:
        try:
            _blind_turn(record.now, cast(MoonReferee, record.referee))
        except BeanError as error:
            return message_of(error)
    return ""


@dataclass(frozen=True)
class _AtRandom:
    """Equal for positions in which flipping at random has the same chances and working."""

    alike: Hashable
    record: Playthrough[State] = field(compare=False)

    @classmethod
    def of(cls, record: Playthrough[State]) -> _AtRandom:
        state = record.state
        if state.up or record.referee.changed:
            return cls(record.now, record)
        return cls((tuple(state.pool.items()), tuple(state.recipes), bool(state.seen)), record)


@lru_cache(128)
def _rows_at(position: _AtRandom) -> tuple[Row, ...]:
    """A room draws these for every seat at every turn, and most turns leave the pool as it was."""
    blind = turn_of(position.record)
    return tuple(Row(label, blind.of_event(event)) for event, label in _LABELS.items())


def _blind_turn(now: LogEntry[State], referee: MoonReferee) -> chances.Turn:
    """Kept with its moment, since one view of a board asks for it several times."""
    memo = now.memo or {}
    if _blind_turn not in memo:
        memo = now.memo = {**memo, _blind_turn: chances.turn(referee, now.state)}
    return cast(chances.Turn, memo[_blind_turn])


class Questions(questions.Questions[State]):
    events = chances.EVENTS
    by_player = True

    def chance(self, record: Playthrough[State], event: str, seat: int) -> Chance:
        return turn_of(record).of_event(event)

    def table(self, record: Playthrough[State]) -> ChanceTable:
        turns = {"at_random": turn_of(record), "with_recall": turn_of(record, bot=Perfect())}
        lines = {
            event: Line(label, {how: turn.of_event(event) for how, turn in turns.items()})
            for event, label in _LABELS.items()
        }
        for card in record.state.recipes:
            lines[distinct(card.name, set(lines))] = Line(
                join(*map(art.icon, card.beans), " ", card_name(card)),
                {how: turn.of_recipe(card) for how, turn in turns.items()},
            )
        caption = tr("The chances in {player}'s turn.", player=record.names[record.state.seat])
        columns = {"at_random": tr("At random"), "with_recall": tr("With perfect recall")}
        return ChanceTable(caption, columns, lines)

    def recipe_matches(self, record: Playthrough[State]) -> list[dict[str, object]]:
        return [
            {
                "recipe": card.name,
                "beans": list(card.beans),
                "points": card.points,
                "chance": float(chance),
                "known": list(map(list, known)),
            }
            for card, chance, known in matches(turn_of(record))
        ]

    def came_true(self, guess: Guess, line: Sequence[LogEntry[State]]) -> bool | None:
        for before, after in pairwise(line):
            if isinstance(after.event, Resolve):
                return what_came_of(before.state, after.event, after.state) == guess.event
        return None

    def to_guess(self, record: Playthrough[State]) -> Question | None:
        if record.ending or record.state.phase != "flip" or why_no_chances(record):
            return None
        words = tr("Flipping at random, what is the chance of a pair this turn?")
        return Question("pair", record.state.seat, words, tr("a pair, flipping at random"))

    def coming(self, record: Playthrough[State], seat: int | None, *, memory_aid: bool) -> Coming:
        if record.ending or record.state.phase != "flip":
            return Coming()
        if reason := why_no_chances(record):
            return Coming(reason)
        rows = list(_rows_at(_AtRandom.of(record)))
        if memory_aid:
            recall = turn_of(record, bot=Perfect())
            for place, event in enumerate(_LABELS):
                rows[place] = rows[place]._replace(with_recall=recall.of_event(event))
        if seat is None:
            return Coming(tr("This turn, at random"), rows)
        return Coming(tr("This turn, at random: the same for everybody"), rows)

    def ahead(self, record: Playthrough[State], seat: int | None, within: int) -> Ahead:
        from .waiting import watch

        if record.ending or record.state.phase != "flip":
            return Ahead()
        # A miss in several turns is all but certain, so it is not worth a row.
        events = [event for event in _LABELS if event != "miss"]
        watches = {_LABELS[event]: partial(watch, record, event, (), None) for event in events}
        return Ahead(tr("At least once, at random"), watches)

    def so_far(self, record: Playthrough[State], seat: int | None) -> SoFar:
        counts = record.now.fold(_AddTurn(seat), dict.fromkeys(_COUNTED, (0, 0.0)))
        turns = (
            tr("All players' turns.")
            if seat is None
            else tr("{player}'s turns.", player=record.names[seat])
        )
        if record.referee.changed:
            expected = tr("Expected is for flipping at random, under the usual rules.")
        else:
            expected = tr("Expected is for flipping at random. Memory should beat it.")
        return SoFar(counts, sentences(turns, expected))


@dataclass(frozen=True)
class _AddTurn:
    """Adds a turn of one seat's, or of anybody's, to what was seen and what was expected."""

    seat: int | None

    def __call__(self, counts: Counts, before: State, event: object) -> Counts:
        if not isinstance(event, Resolve) or self.seat not in (None, event.seat):
            return counts
        expected, result = chances.blind_chances(before), event.result
        if may_differ(before.rules, "apply"):
            result = what_came_of(before, event, before.rules.apply(before, event))
        return {
            row: (seen + 1 if row == result else seen, mean + float(expected[row]))
            for row, (seen, mean) in counts.items()
        }

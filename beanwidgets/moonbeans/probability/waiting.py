"""Waiting for something in Moon Beans."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, cast

from ...core.errors import BeanError
from ...core.game.bots import Bot, bot_name, is_built_in
from ...core.game.playthrough import Playthrough
from ...core.game.rules import MoveOrOutcome
from ...core.probability.walks import (
    ByTheRules,
    End,
    Happened,
    Walk,
    Watch,
    function_words,
    state_test,
)
from ...core.text.words import listing, sentences, tr
from ..bots.built_in import Expert, Random, Wizard
from ..rules.cards import Recipe, card_name
from ..rules.events import Flip, Resolve
from ..rules.referee import MoonReferee
from ..rules.rules import MAX_TURNS, State, what_came_of
from ..rules.tokens import pair_of
from . import chances
from .blind_flips import Blind
from .merging import MergingReferee, Minds, merging_referee

Awaited = str | Recipe | Callable[[State], object]

#: How slow a step is, for the bots that think.
_COSTS: dict[type, int] = {Expert: 100, Wizard: 500}
_WHAT = {
    "monster": tr("a monster"),
    "pair": tr("a pair"),
    "recipe": tr("a recipe"),
    "miss": tr("a miss"),
}


class Named(NamedTuple):
    """A position in which the next flips have been chosen already."""

    state: State
    slots: tuple[int, ...]


class FlipByFlip(ByTheRules):
    """One bot plays every seat, once any named slots have been flipped."""

    def __init__(
        self, referee: MoonReferee, bot: Bot, state: State, slots: Sequence[int], happened: Happened
    ) -> None:
        start = Named(state, tuple(slots)) if slots else state
        super().__init__(referee.opaque, [bot] * referee.players, start, happened)
        self.lead_in = state.phase == "give_back"
        self.cost = _COSTS.get(type(bot), 25)

    def choices(self, node: State | Named) -> Sequence[tuple[MoveOrOutcome, int]]:
        if not isinstance(node, Named):
            return super().choices(node)
        if node.state.phase != "flip":
            return super().choices(node.state)
        slot = cast(MoonReferee, self.referee).read_slot(node.state, node.slots[0], BeanError)
        return [(Flip(node.state.seat, slot), 1)]

    def after(self, node: State | Named, choice: MoveOrOutcome) -> tuple[Hashable, bool]:
        if not isinstance(node, Named):
            return super().after(node, choice)
        then, turn_ended = super().after(node.state, choice)
        slots = node.slots[1:] if isinstance(choice, Flip) else node.slots
        if slots and not turn_ended:
            return Named(cast(State, then), slots), False
        return then, turn_ended


class Merged(Walk):
    """The same walk for one of our bots, which cannot tell one slot from another."""

    def __init__(self, plain: FlipByFlip, state: State, bot: Bot) -> None:
        self._plain = plain
        self._merging: MergingReferee = merging_referee(state.rules, Minds.of([bot]))
        self._chooser = FlipByFlip(self._merging, bot, state, (), plain.happened)
        self.start, self.lead_in = plain.start, plain.lead_in
        self.cost = plain.cost + 45
        self.rounds_left = MAX_TURNS - state.turn

    def choices(self, node: State | Named) -> Sequence[tuple[MoveOrOutcome, int]]:
        return self._chooser.choices(node)

    def after(self, node: State | Named, choice: MoveOrOutcome) -> tuple[Hashable, bool]:
        then, turn_ended = self._plain.after(node, choice)
        if isinstance(then, End | Named):
            return then, turn_ended
        return self._merging.renumbered(cast(State, then)), turn_ended

    def for_sampling(self) -> Walk:
        return self._plain


def watch(
    record: Playthrough[State], event: Awaited, slots: Sequence[object], bot: Bot | None
) -> Watch:
    referee, state = cast(MoonReferee, record.referee), record.state
    if slots and state.phase != "flip":
        raise BeanError(f"No slots can be named yet. {record.what_next}")
    named = chances.read_slots(referee, state, slots)
    assuming = _assuming(named, bot)
    player = Random() if bot is None else bot
    if callable(event):
        walk: Walk = FlipByFlip(referee, player, state, named, state_test(event))
        return Watch(function_words(event), walk, assuming)
    plain = FlipByFlip(referee, player, state, named, when_resolved(event))
    if referee.changed or not is_built_in(player):
        walk = plain
    elif isinstance(player, Random):
        this_turn = None if plain.lead_in else chances.turn(referee, state, named).weights()
        walk = Blind(state, event, this_turn)
    else:
        walk = Merged(plain, state, player)
    return Watch(card_name(event) if isinstance(event, Recipe) else _WHAT[event], walk, assuming)


def when_resolved(awaited: str | Recipe) -> Happened:
    def happened(before: State, event: object, after: State) -> bool:
        if not isinstance(event, Resolve):
            return False
        result = what_came_of(before, event, after)
        if isinstance(awaited, Recipe):
            return result == "recipe" and pair_of(*event.kinds) == awaited.beans
        return result == awaited

    return happened


def _assuming(named: Sequence[int], bot: Bot | None) -> str:
    said = []
    if len(named) == 1:
        said.append(tr("Slot {named} is flipped first.", named=named[0]))
    elif named:
        said.append(tr("Slots {named} are flipped first.", named=listing(named)))
    if bot is not None:
        said.append(tr("Every player's turn counts, played as {bot} would.", bot=bot_name(bot)))
    else:
        said.append(tr("Every player's turn counts, flipping at random."))
    return sentences(*said)

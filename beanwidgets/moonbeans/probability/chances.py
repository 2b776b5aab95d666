"""Exact chances for a turn, summed from the rules' list of what a slot may hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from ...core.errors import BeanError
from ...core.game.bots import Bot, bot_name, is_built_in
from ...core.game.rules import may_differ
from ...core.probability.chance import Chance
from ...core.text.words import joined, listing, tr
from ..bots.built_in import Perfect
from ..presentation.narration import a_token
from ..rules.cards import Recipe, card_name
from ..rules.events import Flip, Reveal
from ..rules.referee import MoonReferee
from ..rules.rules import State, result_with, reveal_chances, what_came_of
from ..rules.tokens import KINDS, pair_of
from .working import Branch, counting, paths

EVENTS = ("monster", "pair", "recipe", "miss")
_ASKS = {
    "monster": tr("at least one monster"),
    "pair": tr("a pair"),
    "recipe": tr("a recipe"),
    "miss": tr("no match and no monster"),
}

_NOT_TWO_FLIPS = tr(
    "Under your rules a turn is not always two flips, so its chances cannot be listed as "
    "pairs of tokens. Use forecast(), or bw.simulate."
)
_WHERE_THEY_LIE = tr(
    "Under your rules it matters where two tokens lie, so this turn's chances cannot be "
    "listed by kind. Use forecast(), or bw.simulate."
)
_TO_USE_MEMORY = tr("To choose the flips, add slots=[...] or bot=bw.moonbeans.Perfect().")

Options = Sequence[tuple[int, int]]


class Turn(NamedTuple):
    """The two flips of a turn, as a tree. `how` says which question it answers."""

    state: State
    branches: list[Branch]
    how: str
    #: Both flips are still to come, and both are made at random.
    blind: bool
    #: Where a user has changed `apply`: what each two kinds really come to.
    tried: Mapping[tuple[str, str], str] | None = None
    #: A flip is made at random, though some face-down tokens are known.
    forgets: bool = False

    @property
    def _results(self) -> Mapping[tuple[str, str], str]:
        """What each two kinds come to."""
        return _usual_results(self.state.recipes) if self.tried is None else self.tried

    def weights(self) -> dict[tuple[str, str], Fraction]:
        total: dict[tuple[str, str], Fraction] = {}
        for branch in self.branches:
            for second, weight in branch.seconds.items():
                share = branch.chance * Fraction(weight, branch.total)
                total[branch.first, second] = total.get((branch.first, second), 0) + share
        return {(a, b): total[a, b] for a in KINDS for b in KINDS if (a, b) in total}

    def chance(self, what: str, test: Callable[[str, str], bool]) -> Chance:
        value = sum((branch.chance * branch.share(test) for branch in self.branches), Fraction(0))
        steps, counted = counting(self.state, test) if self.blind else paths(self.branches, test)
        subject = tr("{what} this turn, {how}", what=what, how=self.how)
        chance = Chance(value, subject=subject, working=steps, counted=counted)
        if self.forgets:
            chance.supposing = tr("flipping at random, with no use of memory")
            chance.in_a_cell = _TO_USE_MEMORY
        return chance

    def of_event(self, event: str) -> Chance:
        results = self._results
        return self.chance(_ASKS[event], lambda a, b: results.get((a, b)) == event)

    def of_recipe(self, recipe: Recipe) -> Chance:
        def makes_it(a: str, b: str) -> bool:
            return pair_of(a, b) == recipe.beans and self._results.get((a, b)) == "recipe"

        return self.chance(card_name(recipe), makes_it)


@lru_cache(64)
def _usual_results(recipes: tuple[Recipe, ...]) -> dict[tuple[str, str], str]:
    """A board asks for thousands of these at every click."""
    return {(a, b): result_with(recipes, a, b) for a in KINDS for b in KINDS}


def turn(
    referee: MoonReferee, state: State, slots: Sequence[object] = (), bot: Bot | None = None
) -> Turn:
    """The tree for flipping `slots` next, and any flip left over by `bot` or at random."""
    named = read_slots(referee, state, slots)
    # A user's rules may allow only some flips, and then no slot can stand for another.
    any_slot = not may_differ(referee.rules, "legal_moves")

    def options(at: State) -> Options:
        flip = len(at.up) - len(state.up)
        if flip < len(named):
            return [(referee.read_slot(at, named[flip], BeanError), 1)]
        if bot is not None:
            return referee.choices(bot, at)
        return [(slot, 1) for slot in referee.legal_moves(at) if isinstance(slot, int)]

    tried: dict[tuple[str, str], str] | None = {} if may_differ(referee.rules, "apply") else None

    def branch(shown: State, chance: Fraction, over: int) -> Branch:
        seconds = options(shown)
        if tried is not None:
            _try_out(referee, shown, [slot for slot, _ in seconds], tried)
        return _branch(shown, chance, over, seconds)

    if state.up:
        branches = [branch(state, Fraction(1), 1)]
    else:
        firsts = options(state)
        total = sum(weight for _, weight in firsts)
        if any_slot and len(named) < 2 and (bot is None or is_built_in(bot)):
            firsts = _merged(state, firsts, by_kind=bot is None)
        branches = []
        for slot, weight in firsts:
            flipped = referee.apply(state, Flip(state.seat, slot))
            kinds = reveal_chances(state, slot)
            tokens = sum(n for _, n in kinds)
            for kind, n in kinds:
                shown = referee.apply(flipped, Reveal(slot, kind))
                chance = Fraction(weight * n, total * tokens)
                over = tokens if len(firsts) == 1 else total
                if shown.phase != "flip" or not shown.up:
                    raise BeanError(_NOT_TWO_FLIPS)
                branches.append(branch(shown, chance, over))
    blind = any_slot and tried is None and not state.up and not named and bot is None
    at_random = bot is None and len(named) + len(state.up) < 2
    forgets = at_random and bool(state.seen.keys() - {*state.up, *named})
    return Turn(state, branches, _how(state, named, bot), blind, tried, forgets)


def _try_out(
    referee: MoonReferee, shown: State, slots: list[int], results: dict[tuple[str, str], str]
) -> None:
    """Play the second flip with each kind, in the nearest and furthest slots that may hold it."""
    first = shown.up[0]
    holders: dict[str, list[int]] = {}
    for slot in sorted(slots, key=lambda slot: abs(slot - first)):
        for kind, _ in reveal_chances(shown, slot):
            holders.setdefault(kind, []).append(slot)
    for kind, possible in holders.items():
        for slot in {possible[0], possible[-1]}:
            both = referee.apply(referee.apply(shown, Flip(shown.seat, slot)), Reveal(slot, kind))
            if both.phase != "resolve":
                raise BeanError(_NOT_TWO_FLIPS)
            (resolve,) = referee.chances(both)
            result = what_came_of(both, resolve, referee.apply(both, resolve))
            if results.setdefault((shown.seen[first], kind), result) != result:
                raise BeanError(_WHERE_THEY_LIE)


def read_slots(referee: MoonReferee, state: State, slots: Sequence[object]) -> list[int]:
    left = 2 - len(state.up)
    named = [referee.face_down_slot(state, slot, BeanError) for slot in slots]
    if len(named) > left == 1:
        raise BeanError(f"slots names {len(named)} flips, but only one flip is left in this turn.")
    if len(named) > left:
        raise BeanError(
            f"slots names {len(named)} flips, but only two flips are left in this turn."
        )
    if len(set(named)) < len(named):
        raise BeanError(f"slots names slot {named[0]} twice. A turn flips two different tokens.")
    return named


def _merged(state: State, options: Options, *, by_kind: bool) -> Options:
    """Let one slot stand for all those that must lead to the same chances."""
    seen = state.seen
    groups: dict[object, tuple[int, int]] = {}
    for slot, weight in options:
        key = seen.get(slot) if by_kind or slot not in seen else slot
        first, total = groups.get(key, (slot, 0))
        groups[key] = first, total + weight
    return list(groups.values())


def _branch(state: State, chance: Fraction, over: int, options: Options) -> Branch:
    options = _merged(state, options, by_kind=True)
    lists = [(reveal_chances(state, slot), weight) for slot, weight in options]
    tokens = max(sum(n for _, n in kinds) for kinds, _ in lists)
    seconds: Counter[str] = Counter()
    for kinds, weight in lists:
        scale = weight * tokens // sum(n for _, n in kinds)
        for kind, n in kinds:
            seconds[kind] += n * scale
    # Count in tokens where that comes out whole: "7/77", as a teacher would write it.
    unit = options[0][1] if len(options) == 1 else gcd(tokens, *seconds.values())
    counts = {kind: n // unit for kind, n in seconds.items()}
    return Branch(state.seen[state.up[0]], chance, over, counts, sum(counts.values()))


def _how(state: State, named: Sequence[int], bot: Bot | None) -> str:
    parts = []
    if named:
        parts.append(
            tr("flipping slot {named}", named=named[0])
            if len(named) == 1
            else tr("flipping slots {named}", named=listing(named))
        )
    if len(named) + len(state.up) < 2:
        if bot is None:
            parts.append(tr("flipping at random"))
        elif type(bot) is Perfect:
            parts.append(tr("flipping with perfect recall"))
        else:
            parts.append(tr("flipping as {bot} would", bot=bot_name(bot)))
    how = (
        parts[0]
        if len(parts) == 1
        else tr("{first}, then {second}", first=parts[0], second=parts[1])
    )
    face_up = tr("with {seen} face up", seen=a_token(state.seen[state.up[0]])) if state.up else ""
    memory = tr("using what has been seen") if named or bot is not None else ""
    return joined(", ", [face_up, how, memory])


def known_slots(state: State, recipe: Recipe) -> tuple[tuple[int, int], ...]:
    """The pairs of seen slots that would complete a recipe in this turn."""
    seen = state.seen
    a, b = ([slot for slot in sorted(seen) if seen[slot] == kind] for kind in recipe.beans)
    pairs = sorted((min(x, y), max(x, y)) for x in a for y in b)
    return tuple(pair for pair in pairs if not state.up or state.up[0] in pair)


def blind_chances(state: State) -> dict[str, Fraction]:
    """Each event's chance for two tokens taken at random, by counting."""
    pool, size = state.pool, len(state.table)
    ways: Counter[str] = Counter()
    results = _usual_results(state.recipes)
    for a, n in pool.items():
        for b, m in pool.items():
            ways[results[a, b]] += n * (m - (a == b))
    return {event: Fraction(ways[event], size * (size - 1)) for event in EVENTS}

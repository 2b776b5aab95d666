"""Moon Beans' positions as exercises, with the wrong answers that students usually give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from ...core.definition import exercises
from ...core.definition.exercises import Mistakes
from ...core.game.playthrough import Playthrough
from ...core.probability.chance import Chance
from ...core.text.words import joined, listing, piece_name, sentences, tr
from ..probability.questions import read_event, read_flips, turn_of
from ..rules.cards import Recipe, card_name
from ..rules.rules import State, result_of
from ..rules.tokens import CHAMELEON, MONSTER, pair_of
from .narration import tokens_of
from .picture import still


class Exercises(exercises.Exercises[State]):
    def position(self, record: Playthrough[State]) -> tuple[str, str]:
        state = record.state
        size, pool = len(state.table), listing(tokens_of(kind, n) for kind, n in state.pool.items())
        seen = listing(
            tr("{kind} in slot {slot}", kind=piece_name(kind), slot=slot)
            for slot, kind in sorted(state.seen.items())
        )
        recipes = listing(
            joined("", [card_name(recipe), " (", listing(map(piece_name, recipe.beans)), ")"])
            for recipe in state.recipes
        )
        words = sentences(
            tr("The {size} tokens are {pool}.", size=size, pool=pool),
            tr("Seen: {seen}.", seen=seen) if seen else "",
            tr("Recipes: {recipes}.", recipes=recipes) if recipes else "",
        )
        return still(state, (), tr("Moon Beans"), show_seen=True), words

    def ask(
        self, record: Playthrough[State], event: object, seat: int, slots: object
    ) -> tuple[Chance, Mistakes]:
        wanted, turn = read_event(record, event), turn_of(record, slots)
        answer = turn.of_recipe(wanted) if isinstance(wanted, Recipe) else turn.of_event(wanted)

        def test(a: str, b: str) -> bool:
            if isinstance(wanted, Recipe):
                return pair_of(a, b) == wanted.beans
            return result_of(record.state, a, b) == wanted

        named, _ = read_flips(record, slots, None)
        return answer, _mistakes(record.state, test, named, answer)


REPLACEMENT = tr(
    "That is the chance with replacement. The first token stays face up, so the second is "
    "chosen from one token fewer."
)

ONE_ORDER = tr("That counts one order only. Either token could be flipped first, so count both.")


def _mistakes(
    state: State, test: Callable[[str, str], bool], slots: Sequence[object], answer: Fraction
) -> Mistakes:
    pool, size = state.pool, len(state.table)
    firsts = {state.seen[state.up[0]]: 1} if state.up else pool
    starts = sum(firsts.values())

    def chance(wanted: Callable[[str, str], bool], *, replaced: bool = False) -> Fraction:
        gone = 0 if replaced else 1
        ways = sum(
            n * (m - gone if a == b else m)
            for a, n in firsts.items()
            for b, m in pool.items()
            if wanted(a, b)
        )
        return Fraction(ways, starts * (size - gone))

    found: Mistakes = {}
    if slots:
        found[chance(test)] = tr(
            "That is the chance for a random flip. Use what has been seen to rule tokens out."
        )
        return found
    found[chance(test, replaced=True)] = REPLACEMENT
    found.setdefault(
        chance(test, replaced=True) * size / (size - 1) if state.up else answer * (size - 1) / size,
        tr(
            "Check both the top and the bottom: one token is already up, and cannot be flipped "
            "again."
        ),
    )
    if state.up:
        found.setdefault(answer * (size - 1) / size, REPLACEMENT)
        return found
    if test(MONSTER, "red"):
        one = Fraction(pool[MONSTER], size)
        found[2 * one] = tr(
            "Adding the two flips counts two monsters twice. Try 1 minus the chance of none."
        )
        found[one] = tr("That is the chance for one flip. There are two.")
    elif not any(test(kind, kind) for kind in pool):
        found[answer / 2] = found[chance(test, replaced=True) / 2] = ONE_ORDER
    else:
        found[answer / 2] = tr(
            "Count the same way on the top and the bottom: both in order, or neither."
        )
        found[chance(lambda a, b: test(a, b) and a == b != CHAMELEON)] = found[
            chance(lambda a, b: test(a, b) and a == b)
        ] = tr("Do not forget the chameleons: one makes a pair with any bean.")
        if test("red", "red"):
            found[chance(lambda a, b: test(a, b) or a == b)] = tr("Two monsters are not a pair.")
    return found

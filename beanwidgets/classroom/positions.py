"""Positions for exercises, different for each seed."""

from __future__ import annotations

from ..core import random
from ..core.arguments import explain_bad_call, whole
from ..jumble import COLORS, Jumble
from ..moonbeans import MoonBeans, Recipe, read_recipes
from ..moonbeans.rules.tokens import MONSTER, SOLIDS


def _key(seed: int | str) -> int:
    return random.stream(random.read_seed(seed), random.EXERCISES)


@explain_bad_call
def jumble_position(
    seed: int | str, players: int = 2, *, advanced: bool = False, cards: int | None = None
) -> Jumble:
    """A game in which "You" hold `cards` cards (by default, 1, 3 or 4) and others hold 1 to 4."""
    key = _key(seed)
    sizes = [
        1 + random.below(random.draw(key, s), 4) for s in range(whole(players, "players", 1, 4))
    ]
    # With two cards the answer is 1/2, which is also its own complement.
    sizes[0] = (
        (1, 3, 4)[random.below(random.draw(key, 9), 3)]
        if cards is None
        else whole(cards, "cards", 0, 4)
    )
    hands = [random.shuffled(COLORS, key + seat + 1)[:size] for seat, size in enumerate(sizes)]
    names = ["You", *(f"Player {seat + 1}" for seat in range(1, players))]
    return Jumble(names, advanced=advanced, hands=hands, seed=seed)


@explain_bad_call
def moonbeans_position(seed: int | str, *, seen: int = 0, face_up: bool = False) -> MoonBeans:
    """A small pool with one recipe, after `seen` (0 or 2) tokens were flipped and turned back.

    With `face_up`, the first token of the next turn has been flipped too.
    """
    key = _key(seed)
    recipe: Recipe = random.shuffled(
        [r for r in read_recipes() if set(r.beans) <= set(SOLIDS)], key
    )[0]
    a, b = recipe.beans
    c = random.shuffled([kind for kind in SOLIDS if kind not in recipe.beans], key)[0]
    counts = {
        kind: low + random.below(random.draw(key, 99 + i), 3)
        for i, (kind, low) in enumerate([(a, 3), (b, 2), (c, 2), (MONSTER, 1)])
    }
    opening = [a, c][: 2 * bool(whole(seen, "seen", 0, 2))] + [a] * face_up
    rest = [kind for kind, n in counts.items() for _ in range(n - opening.count(kind))]
    game = MoonBeans(
        ["You"], layout=opening + random.shuffled(rest, key), recipes=[recipe], seed=seed
    )
    for slot in range(len(opening)):
        game.flip(slot)
    return game

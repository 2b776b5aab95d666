"""The kinds of token, and the pools made from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NoReturn

from ...core.arguments import items_of, one_of, whole
from ...core.display import art
from ...core.display.html import Html, join
from ...core.errors import BeanError, show, unknown
from ...core.text.words import joined, piece_name

SOLIDS = ("red", "yellow", "orange", "green", "blue", "violet", "black")
UNCOMMON = ("dots", "stripes", "rainbow", "lightning")
BEANS = (*SOLIDS, *UNCOMMON)
CHAMELEON, MONSTER = "chameleon", "monster"
KINDS = (*BEANS, CHAMELEON, MONSTER)
INDEX = {kind: i for i, kind in enumerate(KINDS)}
CODES = dict(zip("RYOGBVKDSWLCM", KINDS, strict=True))

MAX_TOKENS = 120

_STANDARD = dict.fromkeys(SOLIDS, 8) | dict.fromkeys(UNCOMMON, 4) | {CHAMELEON: 2, MONSTER: 4}
PRESETS: dict[str, dict[str, int]] = {
    "standard": _STANDARD,
    "eighty": _STANDARD | {CHAMELEON: 4},
    "sixty": _STANDARD | dict.fromkeys(SOLIDS, 6) | {"rainbow": 2, "lightning": 2},
    "quick": dict.fromkeys(BEANS, 2) | {CHAMELEON: 1, MONSTER: 2},
    "tiny": {"red": 4, "blue": 2, MONSTER: 1},
}

Counts = tuple[int, ...]
Pair = tuple[str, str]


class Beans(dict[str, int]):
    """{kind: count}, which cannot be changed. A kind that is absent counts 0."""

    def __missing__(self, kind: object) -> int:
        return self.get(read_kind(kind), 0)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Beans], tuple[dict[str, int]]]:
        return Beans, (dict(self),)

    def _frozen(self, *args: object, **kwargs: object) -> NoReturn:
        raise BeanError("These counts cannot be changed. Make your own copy with dict(...).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _frozen


def beans_of(counts: Sequence[int]) -> Beans:
    return Beans({kind: n for kind, n in zip(KINDS, counts, strict=False) if n})


def read_kind(value: object, error: type[BeanError] = BeanError) -> str:
    if isinstance(value, str):
        word = value.strip()
        if word.lower() in INDEX:
            return word.lower()
        if word.upper() in CODES:
            return CODES[word.upper()]
    raise error(unknown("kind of token", value, KINDS))


def read_counts(counts: Mapping[object, object]) -> dict[str, int]:
    result = {
        read_kind(kind): whole(n, f"The number of {kind} tokens", 0, MAX_TOKENS)
        for kind, n in counts.items()
    }
    if len(result) < len(counts):
        raise BeanError("One kind of token is named twice. Give each kind one count.")
    return result


def read_pool(tokens: object) -> Counts:
    if isinstance(tokens, str):
        tokens = PRESETS[one_of(tokens, "pool called", PRESETS)]
    if not isinstance(tokens, Mapping):
        raise BeanError(
            'tokens must name a pool, such as "quick", or give counts, such as '
            f'{{"red": 4, "blue": 2}}, not {show(tokens)}.'
        )
    given = read_counts(tokens)
    counts = tuple(given.get(kind, 0) for kind in KINDS)
    if sum(counts) > MAX_TOKENS:
        raise BeanError(f"A pool holds at most {MAX_TOKENS} tokens, not {sum(counts)}. Use fewer.")
    if not has_pair(counts):
        raise BeanError("No pair can be made from this pool. Put in two beans of one kind.")
    return counts


def read_layout(layout: object) -> tuple[str, ...]:
    if isinstance(layout, str):
        words = layout.replace(",", " ").split()
        layout = [part for w in words for part in ([w] if w.lower() in INDEX else w)]
    return tuple(map(read_kind, items_of(layout, "layout", '["red", "blue", "red"]', MAX_TOKENS)))


def is_pair(a: str, b: str) -> bool:
    return MONSTER not in (a, b) and (a == b or CHAMELEON in (a, b))


def pair_of(a: str, b: str) -> Pair:
    return (a, b) if a <= b else (b, a)


#: Every sort of pair, in the order of `legal_moves`.
PAIR_SORTS = sorted({pair_of(a, b) for a in (*BEANS, CHAMELEON) for b in (a, CHAMELEON)})


def has_pair(counts: Counts) -> bool:
    beans = counts[: INDEX[MONSTER]]
    return max(beans) >= 2 or (beans[INDEX[CHAMELEON]] > 0 and sum(beans) >= 2)


def pictured(beans: Beans) -> Html:
    return join(
        *(art.labelled(kind, joined(" ", [n, piece_name(kind)])) for kind, n in beans.items())
    )

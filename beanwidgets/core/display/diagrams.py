"""Two-way tables, trees and Venn diagrams of a Distribution."""

from __future__ import annotations

import heapq
import math
import numbers
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..arguments import items_of, whole
from ..errors import BeanError
from ..probability.types import Outcome, Weight
from ..probability.user_events import Test
from ..text.rounding import LONG_DENOMINATOR, decimal
from ..text.words import joined, numeric, piece_name, sentences, tr, tr_plural
from . import art
from .drawable import Drawable
from .html import Html, bar, join, percent, table, tag
from .trees import Branch, tree_picture

#: An outcome as its stages, as itself, and its chance.
Path = tuple[tuple[Outcome, ...], Any, Any]

MAX_LEAVES, MAX_LABEL, MAX_ROWS, MAX_CELLS = 220, 60, 1000, 50_000
ROWS_SHOWN = 60
_HIT = "background:#ffe08a;color:#221a00;font-weight:bold"


def number(chance: Weight, over: int = 0) -> str:
    """A chance as text: over the denominator `over` if that can be done in whole numbers."""
    if not isinstance(chance, Fraction) or chance.denominator >= LONG_DENOMINATOR:
        return decimal(chance)
    if 1 < over < LONG_DENOMINATOR and (chance * over).denominator == 1:
        return f"{chance * over}/{over}"
    return str(chance)


def label(value: object) -> str:
    if isinstance(value, tuple):
        parts = (
            joined("", ["(", label(v), ")"]) if isinstance(v, tuple) else label(v) for v in value
        )
        return joined(", ", parts)
    if isinstance(value, float):
        return tr("never") if value == math.inf else numeric(value)
    return piece_name(value) if isinstance(value, str) else str(value)


def shortened(name: str) -> str:
    return name if len(name) <= MAX_LABEL else f"{name[: MAX_LABEL - 1]}…"


def likeliest(weights: Mapping[Outcome, Weight], most: int) -> tuple[list[Any], list[Any]]:
    """The values that get a line of their own, in their order, and those that share the last."""
    if len(weights) <= most:
        return list(weights), []
    kept = set(heapq.nlargest(most - 1, weights, key=weights.__getitem__))
    return [v for v in weights if v in kept], [v for v in weights if v not in kept]


def others(values: Sequence[object]) -> str:
    return tr("any of {count} others", count=numeric(len(values), ","))


def heading(space: Drawable) -> str:
    """What to call the column of values."""
    return joined(", ", space.stages) or tr("Value")


def _paths(space: Drawable) -> list[Path]:
    return [(v if isinstance(v, tuple) else (v,), v, p) for v, p in space.items()]


def _stage(space: Drawable, index: int) -> str:
    return (
        space.stages[index] if index < len(space.stages) else tr("Part {number}", number=index + 1)
    )


def _event_line(space: Drawable, test: Test | None) -> str:
    if test is None:
        return ""
    chance = space.prob(test)
    fraction = number(chance)
    return tr(
        "The event, marked ✓, has chance {fraction} ({chance}).",
        fraction=fraction,
        chance=percent(chance),
    )


def summary(space: Drawable) -> Html:
    """How a distribution shows in a cell."""
    caption, lines = _summed_up(space)
    rows = [(value, shown, percent(p), bar(p)) for value, shown, p in lines]
    return table([heading(space), tr("Chance"), "", ""], rows, caption)


def summary_text(space: Drawable) -> str:
    caption, lines = _summed_up(space)
    return "\n".join(
        [caption, *(f"  {value}: {shown} ({percent(p)})" for value, shown, p in lines)]
    )


def _summed_up(space: Drawable) -> tuple[str, list[tuple[str, str, Any]]]:
    """A caption, and each value that is shown, with its chance as text and as a number."""
    weights, cut = space.weights(), ""
    shown, total = list(weights)[:ROWS_SHOWN], sum(weights.values())
    if len(space) > ROWS_SHOWN:
        cut = tr("The first {rows_shown} are shown; .to_frame() has all.", rows_shown=ROWS_SHOWN)
        if all(isinstance(value, numbers.Real) for value in space):
            shown = sorted(heapq.nlargest(ROWS_SHOWN, weights, key=weights.__getitem__))
            cut = tr(
                "The likeliest {rows_shown} are shown; .to_frame() has all.", rows_shown=ROWS_SHOWN
            )
    chances = [Fraction(weights[v], total) if space.exact else weights[v] for v in shown]
    # Working counts ways, so its fractions are left over the number of all the ways.
    over = total if space.working and space.exact else 0
    lines = [(label(v), number(p, over), p) for v, p in zip(shown, chances, strict=True)]
    size = tr_plural("{n} outcome.", "{n} outcomes.", len(space))
    return sentences(space.title, space.working, size, cut, space.caveat), lines


def grid(space: Drawable, test: Test | None, axes: Sequence[int]) -> Html:
    paths = _paths(space)
    depth = min(len(path) for path, _, _ in paths)
    caption = sentences(space.title, _event_line(space, test))
    if depth < 2:
        chances = {value: chance for _, value, chance in paths}
        kept, rest = likeliest(chances, MAX_ROWS)
        rows = [(label(v), number(chances[v]), "✓" if test and test(v) else "") for v in kept]
        if rest:
            rows.append((others(rest), number(sum(map(chances.__getitem__, rest))), ""))
        return table([_stage(space, 0), tr("Chance"), ""], rows, caption)
    chosen = [whole(a, "An axis", 0, depth - 1) for a in items_of(axes, "axes", "(0, 1)")]
    if len(set(chosen)) != 2 or len(chosen) != 2:
        raise BeanError("axes must be two different parts of an outcome, such as (0, 1).")
    down, across = chosen
    cells: dict[tuple[Any, Any], list[Any]] = {}
    for path, value, chance in paths:
        cell = cells.setdefault((path[down], path[across]), [0, 0])
        cell[0] += chance
        cell[1] += chance if test and test(value) else 0
    lines = list(dict.fromkeys(row for row, _ in cells))
    columns = list(dict.fromkeys(column for _, column in cells))
    if len(lines) * len(columns) > MAX_CELLS:
        raise BeanError(
            f"That table would have {len(lines):,} rows and {len(columns):,} columns, which is too "
            "many to draw. Group the values first with map, or look at one marginal."
        )
    columns.sort(key=lambda c: lines.index(c) if c in lines else len(lines))
    for heads in (lines, columns):
        if all(isinstance(head, numbers.Real) for head in heads):
            heads.sort()
    over = space.total_weight if isinstance(space.total_weight, int) and depth == 2 else 0

    def draw(row: object, column: object) -> object:
        chance, hit = cells.get((row, column), (0, 0))
        if not hit:
            return number(chance, over) if chance else "0"
        marked = tag("span", f"✓ {number(hit, over)}", style=f"{_HIT};padding:3px")
        if hit == chance:
            return marked
        rest = tag("div", f"✗ {number(chance - hit, over)}", style="padding:3px")
        return join(marked, rest)

    def total(axis: int, key: object) -> Html:
        return tag("b", number(sum(c[0] for at, c in cells.items() if at[axis] == key), over))

    if any(0 < hit < chance for chance, hit in cells.values()):
        caption = sentences(
            caption,
            tr("Where only part of a cell is in the event, ✗ marks the rest. The two add up."),
        )
    body = [[tag("b", label(r)), *(draw(r, c) for c in columns), total(0, r)] for r in lines]
    body.append([tag("b", tr("Total")), *(total(1, c) for c in columns), tag("b", 1)])
    corner = joined(" ", [_stage(space, down), "↓", _stage(space, across), "→"])
    return table([corner, *map(label, columns), tr("Total")], body, caption)


def _with_few_first_stages(paths: list[Path]) -> list[Path]:
    """Where even the first stage has too many branches, the least likely share one."""
    firsts: dict[Hashable, object] = {}
    for path, _, chance in paths:
        firsts[path[0]] = firsts.get(path[0], 0) + chance
    rest = likeliest(firsts, MAX_LEAVES)[1]
    shared, name = set(rest), (others(rest),)
    return [(name if path[0] in shared else path, value, p) for path, value, p in paths]


def tree(space: Drawable, test: Test | None, totals: Sequence[int]) -> Html:
    paths = _paths(space)
    full = depth = min(len(path) for path, _, _ in paths)
    while depth > 1 and len({path[:depth] for path, _, _ in paths}) > MAX_LEAVES:
        depth -= 1
    if depth == 1:
        paths = _with_few_first_stages(paths)
    mass: dict[tuple[Outcome, ...], Any] = {}
    hits: dict[tuple[Outcome, ...], Any] = {}
    children: dict[tuple[Outcome, ...], dict[tuple[Outcome, ...], None]] = {}
    for path, value, chance in paths:
        hit = bool(test and test(value))
        for size in range(depth + 1):
            mass[path[:size]] = mass.get(path[:size], 0) + chance
            hits[path[:size]] = hits.get(path[:size], 0) + (chance if hit else 0)
            if size:
                children.setdefault(path[: size - 1], {})[path[:size]] = None

    def branches(node: tuple[object, ...], factors: list[str]) -> list[Branch]:
        over, found = totals[len(node)] if len(node) < len(totals) else 0, []
        for child in children.get(node, ()):
            share, last = number(mass[child] / mass[node], over), child[-1]
            piece = last if last in art.drawings() else ""
            onward = branches(child, [*factors, share])
            end = "" if onward else result(child, [*factors, share])
            found.append(
                Branch(shortened(label(last)), share, onward, end, bool(hits[child]), piece)
            )
        return found

    def result(leaf: tuple[object, ...], factors: list[str]) -> str:
        product = f"{' × '.join(factors)} = " if depth > 1 else ""
        mark = "" if not hits[leaf] else "✓" if hits[leaf] == mass[leaf] else tr("✓ in part")
        return joined(" ", [numeric(f"{product}{number(mass[leaf])}"), mark])

    cut = (
        tr("Only the first {depth} of {full} stages fit.", depth=depth, full=full)
        if depth < full
        else ""
    )
    caption = sentences(space.title, cut, _event_line(space, test))
    picture = tree_picture(branches((), []), headings=[_stage(space, i) for i in range(depth)])
    return join(tag("p", caption), art.image(picture, sentences(tr("Tree diagram."), caption)))


def venn(space: Drawable, a: Test, b: Test, names: Sequence[object]) -> Html:
    def region(in_a: bool, in_b: bool) -> Any:
        return space.prob(lambda value: a(value) == in_a and b(value) == in_b)

    only_a, both, only_b = region(True, False), region(True, True), region(False, True)
    over = space.total_weight if isinstance(space.total_weight, int) else 0
    first, second = (str(name) for name in names)
    left, right = (art.wrapped(name, 15, 205) for name in (first, second))
    top = 19 * (max(len(left), len(right), 1) - 1)
    labels = [
        art.text(line, x, 28 + top - 19 * up, 15, f"{art.BOLD} {anchor}")
        for lines, x, anchor in ((left, 213, 'text-anchor="end"'), (right, 237, ""))
        for up, line in reversed(list(enumerate(reversed(lines))))
    ]
    shapes = [
        art.PAPER,
        *labels,
        f'<g transform="translate(0 {top})"><g fill-opacity=".3" stroke-width="2">'
        '<circle cx="170" cy="135" r="95" fill="#f59e0b" stroke="#92400e"/>'
        '<circle cx="280" cy="135" r="95" fill="#7c5cd6" stroke="#3b2a78" stroke-dasharray="7 4"/>'
        "</g>",
        *(
            art.fitted(number(chance, over), x, 140, 15, 90, art.MIDDLE)
            for chance, x in ((only_a, 128), (both, 225), (only_b, 322))
        ),
        art.text(
            tr("neither: {chance}", chance=number(region(False, False), over)),
            436,
            244,
            14,
            'text-anchor="end"',
        ),
        "</g>",
    ]
    terms = [number(p, over) for p in (only_a + both, only_b + both, both, only_a + both + only_b)]
    rule = tr(
        "P({first} or {second}) = P({first}) + P({second}) − P(both) = {working}",
        first=first,
        second=second,
        working=numeric("{} + {} − {} = {}".format(*terms)),
    )
    picture = art.svg("".join(shapes), 450, 256 + top)
    return join(
        tag("p", space.title),
        art.image(picture, sentences(tr("Venn diagram."), rule)),
        tag("p", rule),
    )

"""What a game of Moon Beans can be asked for, as tables and pictures for a cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...core.display import art
from ...core.display.html import Html, bar, join, tag
from ...core.display.shown import Shown, Table
from ...core.display.shown_state import ShownState
from ...core.text.words import joined, listing, piece_name, sentences, shown, tr, tr_plural
from ..rules.cards import card_name, dishes_table
from ..rules.rules import State
from ..rules.tokens import Beans, pictured
from .collection_progress import pairs_held
from .picture import still

#: Of more tokens than this, a position's text gives only how many have been seen.
_MOST_SEEN_LISTED = 8


class Position(ShownState, State):  # type: ignore[misc]
    def _picture(self) -> Html:
        """It shows what has been seen, as the position itself does."""
        picture = still(self, self._names, self._status, show_seen=True, square=True)
        left = tag("p", tr("Left in the pool:"), " ", pictured(self.pool))
        return join(art.image(picture, repr(self)), left, pairs(self, self._names).as_html())

    def __repr__(self) -> str:
        scores = [joined(" ", each) for each in zip(self._names, self.scores, strict=True)]
        seen = _places(self.seen) if 0 < len(self.seen) <= _MOST_SEEN_LISTED else len(self.seen)
        lines = [
            self._status,
            tr(
                "Turns played: {turn}. Scores: {scores}.",
                turn=self.turn,
                scores=joined(", ", scores),
            ),
            sentences(_size(self.pool), tr("Seen: {seen}.", seen=seen)),
            tr("Recipes: {recipes}.", recipes=listing(map(card_name, self.recipes)) or tr("none")),
        ]
        return "\n".join(map(shown, lines))


class Pool(Shown, Beans):
    def _table(self) -> Table:
        size = sum(self.values())
        kinds = joined(", ", (joined(" ", [n, piece_name(kind)]) for kind, n in self.items()))
        return Table(
            [tr("Kind"), tr("Tokens"), tr("Share"), ""],
            [(art.labelled(kind), n, f"{n}/{size}", bar(n / size)) for kind, n in self.items()],
            _size(self),
            text=sentences(_size(self), kinds),
            columns=["kind", "count", "share"],
            records=[(kind, n, n / size) for kind, n in self.items()],
        )


def _size(pool: Beans) -> str:
    return tr_plural("{n} token on the table.", "{n} tokens on the table.", sum(pool.values()))


def _places(kinds: Mapping[int, str]) -> str:
    return joined(", ", (_place(slot, kind) for slot, kind in sorted(kinds.items())))


def _place(slot: int, kind: str) -> str:
    return joined(": ", [slot, piece_name(kind)])


def by_slot(kinds: Mapping[int, str]) -> Table:
    records = sorted(kinds.items())
    tokens = join(*(art.labelled(kind, _place(slot, kind)) for slot, kind in records))
    return Table((), [[tokens or tr("None.")]], columns=["slot", "kind"], records=records)


def slots(face_down: tuple[int, ...]) -> Table:
    words = tr("Face down: {slots}.", slots=listing(face_down) or tr("none"))
    records = [[slot] for slot in face_down]
    return Table((), (), words, text=repr(face_down), columns=["slot"], records=records)


def pairs(state: State, names: Sequence[str]) -> Table:
    def drawn(first: str, second: str, n: int) -> Html:
        sort = joined(" + ", map(piece_name, dict.fromkeys([first, second])))
        return art.labelled(first, joined(" × ", [sort, n]) if n > 1 else sort, beside=second)

    rows = [
        (name, join(*(drawn(*sort) for sort in pairs_held(state, seat))) or tr("No pairs yet"))
        for seat, name in enumerate(names)
    ]
    return Table(
        [tr("Player"), tr("Pairs")],
        rows,
        columns=["seat", "player", "first", "second"],
        records=[
            (seat, name, *pair) for seat, name in enumerate(names) for pair in state.pairs[seat]
        ],
    )


def menus(state: State, names: Sequence[str]) -> Table:
    rows, records, lines = [], [], []
    for seat, (name, menu) in enumerate(zip(names, state.menus, strict=True)):
        dishes, whose = dishes_table(menu.dishes), joined(": ", [name, card_name(menu)])
        rows += [[tag("b", whose), "", "", ""], *dishes.rows]
        records += [(seat, name, menu.name, *dish) for dish in dishes.records]
        size = tr_plural("{n} dish", "{n} dishes", len(menu.dishes))
        lines.append(joined(", ", [whose, size]))
    columns = ["seat", "player", "menu", *dishes.columns]
    return Table(dishes.heads, rows, text=joined("\n", lines), columns=columns, records=records)

"""What a game of Jumble can be asked for, as tables and pictures for a cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...core.display import art
from ...core.display.html import Html, bar, join, percent
from ...core.display.shown import Table
from ...core.display.shown_state import ShownState
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, shown, tr
from ..rules.dice import in_order
from ..rules.events import Move
from ..rules.rules import Hands, State
from .picture import still


class Position(ShownState, State):  # type: ignore[misc]
    def _picture(self) -> Html:
        return art.image(still(self, self._names, self._status), repr(self))

    def __repr__(self) -> str:
        return f"{shown(self._status)}\n{hands(self.hands, self._names).as_text()}"


def hands(held: Hands, names: Sequence[str]) -> Table:
    colors = [in_order(hand) for hand in held]
    cards = [join(*map(art.labelled, hand)) or tr("no cards") for hand in colors]
    return Table(
        [tr("Player"), tr("Cards")],
        list(zip(names, cards, strict=True)),
        columns=["seat", "player", "color"],
        records=[(seat, names[seat], color) for seat, hand in enumerate(colors) for color in hand],
    )


def grab_values(values: Mapping[Move, float], names: Sequence[str]) -> Table:
    records = [(seat, names[seat], color, win) for (seat, color), win in values.items()]
    spread = percent(round(max(values.values()) - min(values.values()), 10))
    return Table(
        [tr("Take from"), tr("Card"), tr("Chance to win"), ""],
        [
            (name, art.labelled(color), numeric(Rounded(win), ".3%"), bar(win))
            for _, name, color, win in records
        ],
        tr("The best and worst grabs differ by {spread}.", spread=spread),
        columns=["seat", "player", "color", "win"],
        records=records,
    )

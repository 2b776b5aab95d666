"""The Markov chain, multiplied out for people to look at."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...core.display import art
from ...core.display.html import Html, join, tag
from ...core.errors import BeanError
from ...core.interrupts import uninterrupted
from ...core.text.rounding import Rounded
from ..rules.dice import LETTERS, in_order
from ..rules.rules import State
from .model import Model
from .spaces import class_of

with uninterrupted():
    from scipy import sparse

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_MATRIX, MAX_FRAME, MAX_DIAGRAM = 20_000, 2_000, 40


class Chain:
    """A step is one round. `states` are positions between rounds, then one win for each seat.

    A position is labelled by its hand sizes if only those matter, or else by its colours' letters.
    The caller is part of it only where that can matter.
    """

    def __init__(self, model: Model, names: Sequence[str]) -> None:
        self._model, self._names = model, names
        self._callers = model.callers

    def _label(self, code: int) -> str:
        space = self._model.space
        hands = space.coding.hands_of(code)
        if space.detail == "sizes":
            return " | ".join(str(len(hand)) for hand in hands)
        letters = ["".join(LETTERS[color] for color in in_order(hand)) for hand in hands]
        return " | ".join(text or "-" for text in letters)

    @cached_property
    def states(self) -> list[str]:
        labels = [self._label(code) for code in self._model.space.codes.tolist()]
        if self._callers > 1:
            labels = [f"{text}, seat {c} calls" for c in range(self._callers) for text in labels]
        return [*labels, *(f"{name} won" for name in self._names)]

    def index(self, state: State) -> int:
        """Where a game's `state` is in `states`."""
        model = self._model
        if not isinstance(state, State) or len(state.hands) != model.players:
            raise BeanError("index needs the state of a game like this one: pass game.state.")
        if any(not hand <= set(model.rolls.rules.faces) for hand in state.hands):
            raise BeanError("This chain's game does not have all the colours in that state.")
        if state.winner is not None:
            return self._callers * model.size + state.winner
        if state.wilds or state.finishers:
            raise BeanError("The chain's states lie between rounds. Finish this round first.")
        place = class_of(model.space, model.space.coding.code_of(state.hands))
        return state.caller % self._callers * model.size + place

    def _limit(self, most: int, what: str, instead: str) -> None:
        if len(self.states) > most:
            raise BeanError(
                f"This chain has {len(self.states):,} states, and {what} is limited to {most:,}. "
                f"Use {instead}, or a game with fewer players."
            )

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """The transition matrix, as a SciPy sparse array. Each row adds to 1."""
        self._limit(MAX_MATRIX, "the matrix", "game.forecast()")
        model, callers = self._model, self._callers
        blocks: list[list[sparse.spmatrix | None]] = [
            [None] * (callers + 1) for _ in range(callers + 1)
        ]
        ends = model.ends()
        for caller in range(callers):
            waiting = model.waiting(caller, sparse.identity(model.size, format="csr"))
            grabs = sparse.vstack(list(waiting.values()), format="csr")
            blocks[caller][(caller + 1) % callers] = model.rolls.onward @ grabs
            blocks[caller][callers] = sparse.csr_matrix(ends[caller, :, :-1])
        blocks[callers][callers] = sparse.identity(model.players)
        return sparse.csr_array(sparse.bmat(blocks))

    def to_frame(self) -> DataFrame:
        """The matrix as a labelled DataFrame: from a row, to a column."""
        from ...core.display.frames import pd

        self._limit(MAX_FRAME, "a table", ".matrix")
        return pd.DataFrame(self.matrix.toarray(), self.states, self.states)

    def diagram(self) -> Html:
        """States by the number of cards held, with thicker arrows for likelier steps."""
        self._limit(MAX_DIAGRAM, "a diagram", ".to_frame()")
        model, matrix = self._model, self.matrix.toarray()
        held = [code.bit_count() for code in model.space.codes.tolist()] * self._callers
        held += [max(held) + 1] * model.players
        tallest = max(map(held.count, held))
        # Only a single row of states leaves room to write the chances on the arrows.
        one_row = tallest == 1
        step = 140 if one_row else 96
        spots = [
            (
                55.0 + step * cards,
                80 + 76 * (held[:i].count(cards) + (tallest - held.count(cards)) / 2),
            )
            for i, cards in enumerate(held)
        ]
        shapes = [art.PAPER]
        for i, j in np.argwhere(matrix > 0).tolist():
            chance, (x, y) = float(matrix[i, j]), spots[i]
            simple = Fraction(chance).limit_denominator(1000)
            text = simple if abs(simple - chance) < 1e-12 else f"{Rounded(chance):.3f}"
            if i == j:
                line, tip = f"M{x - 12} {y - 24}c-14 -36 38 -36 24 -2", (x + 12, y - 24, 115.0)
                spot = x, y - 58
            else:
                turn = math.atan2(spots[j][1] - y, spots[j][0] - x)
                end = spots[j][0] - 28 * math.cos(turn), spots[j][1] - 28 * math.sin(turn)
                line, tip = f"M{x} {y}L{end[0]:.1f} {end[1]:.1f}", (*end, math.degrees(turn))
                spot = (x + spots[j][0]) / 2, y - 10
            shapes.append(
                f'<g opacity="{min(1, 0.2 + 3 * chance):.2f}"><path d="{line}" fill="none" '
                f'stroke="#5b3fb5" stroke-width="{0.6 + 3 * chance:.1f}"/><path fill="#5b3fb5" '
                f'd="M2 0l-11 5v-10z" transform="translate({tip[0]:.1f} {tip[1]:.1f}) '
                f'rotate({tip[2]:.0f})"/></g>'
            )
            shapes.append(art.text(text, *spot, 14, art.MIDDLE) if one_row else "")
        for i, (x, y) in enumerate(spots):
            won = i >= len(spots) - model.players
            fill = "#ffe08a" if won else "#ece6ff"
            shapes.append(f'<circle cx="{x}" cy="{y}" r="27" fill="{fill}" stroke="#3b2a78"/>')
            if won:
                name = f"win {i - len(spots) + model.players}" if model.players > 1 else "won"
                shapes.append(art.text(name, x, y + 5, 14, art.MIDDLE))
            else:
                hands, _, calls = self.states[i].partition(", ")
                shapes.append(art.text(hands, x, y + 5, 14 if len(hands) <= 7 else 10, art.MIDDLE))
                if calls:
                    shapes.append(art.text(calls, x, y + 38, 10, art.MIDDLE))
        picture = art.svg("".join(shapes), 110 + step * max(held), 44 + 76 * tallest)
        return art.image(picture, f"A Markov chain with {len(spots)} states.")

    def __repr__(self) -> str:
        return f"<Markov chain with {len(self.states):,} states>"

    def _repr_html_(self) -> str:
        words = f"A Markov chain with {len(self.states):,} states. See .states and .matrix."
        small = len(self.states) <= MAX_DIAGRAM
        return join(tag("p", words), self.diagram() if small else "")._repr_html_()

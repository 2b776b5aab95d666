"""A puzzle on screen. Its view holds no answer until it is solved, or the answer is asked for."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import cast, get_args

from ..boards import scenes
from ..classroom.marking.exercises import Exercise, Marking
from ..core.activity import Activity, Viewer
from ..core.definition.presenter import Aids
from ..core.display.html import percent, tag
from ..core.errors import BeanError, message_of
from ..core.game.base_game import BaseGame
from ..core.game.rules import Move
from ..core.probability.chance import Chance
from ..core.probability.chance_table import figures_of
from ..core.text.words import capitalized, joined, sentences, tr
from ..core.views import chance_row
from .game_picker import OfferedPuzzle
from .puzzle_answers import SOURCES, Solution, solution_of
from .views import AnswerPuzzle, Explanation, PuzzleChoice, PuzzleCommand, PuzzleView, ShowAnswer


class PuzzleActivity(Activity):
    commands = get_args(PuzzleCommand)

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number, self.source = number, SOURCES[number - 1]
        self.heading = tr("Puzzle {number}: {title}", number=number, title=self.source.title)
        self._game: BaseGame = self.source.position()
        self._marking = Marking("", None, "")
        self._explanation: Explanation | None = None
        self.solved = False

    def view(self, viewer: Viewer) -> PuzzleView:
        record = self._game.record
        presenter = record.definition.presenter
        prompt = presenter.prompt(record, record.people) if self.source.worths else None
        return PuzzleView(
            **scenes.scene(record),
            kind="puzzle",
            id=self.source.id,
            next=SOURCES[self.number].id if self.number < len(SOURCES) else "",
            heading=self.heading,
            question=self.source.question,
            key=self.source.key,
            to_win=self.source.to_win,
            table=presenter.table(record, record.now),
            extras=presenter.extras(record, Aids(memory_aid=True, peek=False, chances=False)),
            turn=prompt.turn if prompt else "",
            moves=list(prompt.moves) if prompt else [],
            reply=self._marking.reply,
            right=self._marking.right,
            solved=self.solved,
            explanation=self._explanation,
        )

    def stand_in(self) -> dict[str, str]:
        words = sentences(joined("", [self.heading, "."]), self.source.question)
        draw = getattr(self._game.state, "_repr_html_")  # noqa: B009
        return {"text/plain": words, "text/html": tag("p", words) + draw()}

    def check(self, given: object) -> Marking:
        solution = solution_of(self.number)
        if isinstance(solution.answer, Chance):
            marking = Exercise("", solution.answer, hint=self.source.idea, kind="chance").mark(
                given
            )
        else:
            marking = self._mark_move(given, solution)
        self._marking = marking
        if marking.right and self._explanation is None:
            self.solved, self._explanation = True, self._explain(solution)
        self.changed()
        return marking

    def _mark_move(self, given: object, solution: Solution) -> Marking:
        record = self._game.record
        try:
            trial = self._game.copy()
            trial.play(given)  # That reads a move in every form, such as ("Fudge", "red").
            move = record.referee.move_of(trial.history[record.now.index])
        except BeanError as error:
            return Marking(str(given), None, message_of(error))
        if move in cast(tuple[Move, ...], solution.answer):
            return Marking(str(move), True, tr("Right!"))
        gives = tr(
            "Not yet: {move} gives {chance}, and you can do better.",
            move=record.definition.narration.move_name(record, move),
            chance=_figures(solution.worths[move]),
        )
        return Marking(str(move), False, sentences(gives, self.source.idea))

    def _explain(self, solution: Solution) -> Explanation:
        record, answer = self._game.record, solution.answer
        if isinstance(answer, Chance):
            return Explanation(
                idea=self.source.idea, moves=[], choices=[], working=chance_row("", answer)
            )
        alike: dict[Hashable, list[Move]] = {}
        for move, worth in solution.worths.items():
            likeness = record.definition.review_hooks.likeness(record.referee, record.state, move)
            alike.setdefault((likeness, round(worth, 9)), []).append(move)
        choices = []
        in_order = sorted(
            alike.values(),
            key=lambda moves: solution.worths[moves[0]],
            reverse=not self.source.smallest,
        )
        for move, *others in in_order:
            name = capitalized(record.definition.narration.move_name(record, move))
            name = tr("{move}, or any like it", move=name) if others else name
            choices.append((name, _figures(solution.worths[move]), move in answer))
        best = solution.worths[answer[0]]
        working = chance_row("", best) if isinstance(best, Chance) else None
        return Explanation(
            idea=self.source.idea, moves=list(answer), choices=choices, working=working
        )

    def _on_answer(self, viewer: Viewer, command: AnswerPuzzle) -> None:
        self.check(command["answer"])

    def _on_show_answer(self, viewer: Viewer, command: ShowAnswer) -> None:
        self._explanation = self._explain(solution_of(self.number))
        self._marking = Marking("", None, "")
        self.changed()


def for_the_title_screen() -> list[OfferedPuzzle]:
    return [
        OfferedPuzzle(
            PuzzleChoice(id=source.id, title=source.title, game=source.game, stars=source.stars),
            partial(PuzzleActivity, number),
        )
        for number, source in enumerate(SOURCES, 1)
    ]


def _figures(chance: Chance | float) -> str:
    return figures_of(chance) if isinstance(chance, Chance) else percent(round(chance, 10))

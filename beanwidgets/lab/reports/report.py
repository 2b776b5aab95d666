"""`bw.report`: how a game plays, for its designer."""

from __future__ import annotations

import numpy as np

from ...core.arguments import explain_bad_call
from ...core.definition.results import NOBODY, TIE, finished_games
from ...core.game.base_game import BaseGame
from ...core.random import read_seed
from ...core.text.words import listing, numeric, sentences, tr, tr_plural
from ..simulate import read_game, simulate
from ..simulation.runs import Runs
from .findings import Findings
from .measures import Figure, by_turn_order
from .page import ReportPage
from .skill import Skill, skill_in
from .stories import Story, stories


@explain_bad_call
def report(
    game: BaseGame, n: int, *, seed: int | str | None = None, executor: object = None
) -> Report:
    """Play `n` games with this game's rules and bots, and show how it plays, with margins."""
    game, number = read_game(game).copy(), read_seed(seed)
    runs = simulate(game, n, seed=number, executor=executor)
    if runs.partial:
        raise KeyboardInterrupt
    finished_games(runs.results)  # It refuses a run in which none finished.
    keeps_score = bool(runs.results.scores.shape[1])
    followed = stories(game, runs.n, number, executor) if keeps_score else []
    return Report(game, runs, followed, skill_in(game, runs.n, number, executor))


class Report(ReportPage):
    """`figures` has each value with its margin. A figure that cannot be measured is None.

    `made` is {heading: {name: figure}}, such as how often each recipe is made.
    """

    def __init__(self, game: BaseGame, runs: Runs, followed: list[Story], skill: Skill) -> None:
        self.runs, self.n, self.seed = runs, runs.n, runs.seed
        ends, lengths, scores = runs.results.finished()
        order, has_one_starter = by_turn_order(game, runs)
        has_rivals = len(order) > 1
        halfway = [each.halfway_leader for each in followed if each.halfway_leader is not None]
        changes = [each.lead_changes for each in followed]
        found = {
            **{f"turn_{place}": figure for place, figure in enumerate(order, 1)},
            "mean_length": Figure.mean(lengths) if lengths.any() else None,
            "mean_score": Figure.mean(scores.mean(axis=1)) if scores.size else None,
            "ties": Figure.share(ends > TIE) if has_rivals else None,
            "no_winner": Figure.share(ends == NOBODY) if runs.no_winner else None,
            "halfway_leader_wins": Figure.share(halfway) if has_rivals else None,
            "lead_changes": Figure.mean(changes) if has_rivals else None,
            "skill_points" if skill.is_in_points else "skill": skill.figure,
        }
        self.figures = {key: figure for key, figure in found.items() if figure is not None}
        #: The win share of whoever moves first, second and so on.
        self.by_turn_order = tuple(figure.value for figure in order)
        self.mean_length, self.ties = self._value("mean_length"), self._value("ties")
        self.halfway_leader_wins = self._value("halfway_leader_wins")
        self.lead_changes, self.skill = self._value("lead_changes"), self._value("skill")
        self.skill_points = self._value("skill_points")
        self.made = _made(followed)
        record = game.record
        is_mixed = has_one_starter and any(bot != record.bots[0] for bot in record.bots)
        notes = sentences(
            tr_plural(
                "{n} game of {title}, played by {players}, with seed={seed}.",
                "{n} games of {title}, played by {players}, with seed={seed}.",
                runs.n,
                title=record.definition.title,
                players=listing(record.names),
                seed=str(runs.seed),
            ),
            record.bot_roster.assumption if record.people_choose else "",
            runs.findings(1)[0] if runs.unfinished else "",
            tr("The bots differ, and one seat always starts, so turn order is mixed up with skill.")
            if is_mixed
            else "",
            tr("The lead is followed in the first {games}.", games=numeric(len(followed), ","))
            if has_rivals and 0 < len(followed) < len(ends)
            else "",
            tr("It keeps no score, so nobody is ever in the lead.") if not scores.size else "",
            skill.note,
        )
        unit = record.definition.unit
        solo = np.zeros(0) if has_rivals else scores.ravel().astype(float)
        findings = Findings(self.figures, self.made, lengths, unit, solo, skill.without, notes)
        super().__init__({"": findings})

    def _value(self, key: str) -> float | None:
        return self.figures[key].value if key in self.figures else None


def _made(followed: list[Story]) -> dict[str, dict[str, Figure]]:
    answers: dict[str, dict[str, list[bool]]] = {}
    for story in followed:
        for group, name, was_made in story.made:
            answers.setdefault(group, {}).setdefault(name, []).append(was_made)
    made = {}
    for group, by_name in answers.items():
        figures = {name: figure for name, own in by_name.items() if (figure := Figure.share(own))}
        made[group] = dict(sorted(figures.items(), key=lambda pair: -pair[1].value))
    return made

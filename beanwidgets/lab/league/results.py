"""How a league came out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...core.arguments import explain_bad_call, whole
from ...core.definition.results import nobodys_games
from ...core.display.html import Html, bar, join, table, tag
from ...core.errors import BeanError, first_few, show, show_position, suggestion, warn
from ...core.game.base_game import BaseGame
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, sentences, shown, tr, tr_plural
from ..intervals import span
from ..standings import EXACT_TO, Match, Standings, head_to_head
from .orders import Contest, Fault, Order, Trace
from .runners import runner_for
from .season import Season, has_stalled
from .traces import reopened

if TYPE_CHECKING:
    from pandas import DataFrame

#: A cell shows the grid for no more entries than this. A saved page always has it.
_MOST_IN_A_GRID = 12
_MOST_NAMED = 4
#: An entry is not ranked on fewer deals than this, if others have four times as many.
_FEWEST_DEALS = 100


class LeagueResults(Standings):
    """`ranking` and `wins` are of the entries that played. `problems` says why others did not.

    With `exact`, the shares were solved for, and `sampled` has those of the games themselves.
    """

    def __init__(
        self, contest: Contest, season: Season, unread: Mapping[str, str], note: str = ""
    ) -> None:
        names = {i: entry.name for i, entry in enumerate(contest.entries[: contest.entrants])}
        slow = _too_slow(season.matches)
        played = [m for m in season.matches if m.deals and slow.isdisjoint(m.seatings[0])]
        super().__init__(names, played)
        self._contest, self._note, self.seed = contest, note, contest.seed
        self._faults = {names[entrant]: fault for entrant, fault in sorted(season.faults.items())}
        self.partial = any(m.deals < contest.deals and not has_stalled(m) for m in season.matches)
        #: The seconds that the workers spent on games, and on loading and compiling.
        self.playing_seconds, self.compiling_seconds = season.playing, season.getting_ready
        self.sampled, self.exact = self.wins, None
        if played and all(match.exact for match in season.matches):
            self.wins, self.grid = self.shares(Match.exact_share)
            self.exact = self.wins
        self.problems = dict(unread)
        for name, fault in self._faults.items():
            self.problems[name] = shown(explained(contest, fault))
        idle = tr("It played too few games before time ran out.")
        if not season.matches:
            idle = tr("No other entry was left for it to play.")
        for name in names.values():
            if name not in self.wins:
                self.problems.setdefault(name, shown(idle))

    def _ranked(self, name: object) -> str:
        if isinstance(name, str) and name in self.problems and name not in self.wins:
            raise BeanError(f"{name} has no results. {self.problems[name]}")
        if not isinstance(name, str) or name not in self.wins:
            hint = suggestion(name, self.wins)
            raise BeanError(f"There is no entry {show(name)}.{hint} Name one from .ranking.")
        return name

    @explain_bad_call
    def interval(self, name: str) -> tuple[float, float]:
        """A 95 % interval for an entry's win share. An exact share's is only its rounding."""
        share = self.wins[self._ranked(name)]
        if self.exact is None:
            return self.sampled_interval(name)
        return max(0.0, share - EXACT_TO), min(1.0, share + EXACT_TO)

    @cached_property
    def too_close(self) -> dict[str, list[str]]:
        """For each entry, those that it cannot be told from."""
        if self.exact is None:
            return self.within_the_noise()
        wins, ranking = self.wins, self.ranking
        return {
            a: [b for b in ranking if a != b and abs(wins[a] - wins[b]) <= EXACT_TO]
            for a in ranking
        }

    @cached_property
    def ranks(self) -> dict[str, tuple[int, int]]:
        """For each entry, the best and the worst place that it might truly have."""
        places = {}
        for name, close in self.too_close.items():
            apart = self.wins.keys() - {name, *close}
            above = sum(self.wins[other] > self.wins[name] for other in apart)
            places[name] = above + 1, above + 1 + len(close)
        return places

    def games(self, name: str) -> int:
        """How many an entry played."""
        return sum(m.ends.size for m in self._matches_of[self._number_of[self._ranked(name)]])

    def to_frame(self) -> DataFrame:
        """A row for each entry in the ranking."""
        from ...core.display.frames import pd

        rows = [
            (name, self.wins[name], *self.interval(name), *self.ranks[name], self.games(name))
            for name in self.ranking
        ]
        columns = ["bot", "wins", "low", "high", "best_rank", "worst_rank", "games"]
        return pd.DataFrame(rows, columns=columns)

    @explain_bad_call
    def position(self, name: str) -> Any:
        """The game in which an entry failed, at the move that it could not make."""
        fault = self._faults.get(name) if isinstance(name, str) else None
        if fault is None or fault.trace is None:
            have = [name for name, each in self._faults.items() if each.trace]
            advice = f"These have one: {first_few(have)}." if have else "No entry has one."
            raise BeanError(f"{show(name)} failed in no game that can be opened. {advice}")
        return reopened(self._contest, fault.trace)

    @explain_bad_call
    def replay(self, a: str, b: str, i: int) -> Any:
        """Deal `i` between two entries, with `a` in the first seat. Undo steps back through it."""
        return self.replays([(a, b, i)])[0]

    def replays(self, wanted: Iterable[tuple[str, str, int]]) -> list[BaseGame]:
        found = [self._game_of(*each) for each in wanted]
        traces: list[Trace] = []
        with closing(runner_for(self._contest)) as runner:
            outcomes = filter(None, runner.run(order for order, _ in found))
            for (order, outcome), (_, end) in zip(outcomes, found, strict=True):
                trace = outcome.trace or (outcome.fault.trace if outcome.fault else None)
                traces.append(trace or Trace(order.seatings[0], order.deals.start, []))
                if outcome.ends is None or outcome.ends[0, 0] != end:
                    warn(
                        "This game did not end as it did in the league. One of its bots keeps "
                        "notes between games, or has a random generator of its own."
                    )
        return [reopened(self._contest, trace) for trace in traces]

    def _game_of(self, a: object, b: object, i: object) -> tuple[Order, int]:
        """The order that plays it again, and how it ended."""
        first, second = (self._number_of[self._ranked(name)] for name in (a, b))
        for match in self._matches_of[first]:
            for row, seating in enumerate(match.seatings):
                if seating[0] == first != second and second in seating:
                    deal = whole(i, "The deal's number", 0, match.deals - 1)
                    return Order("trace", [seating], range(deal, deal + 1)), match.ends[row, deal]
        raise BeanError(f"{a} and {b} did not meet. Name two different entries from .ranking.")

    @property
    def method(self) -> str:
        deals = sorted(
            {match.deals for match in self._matches if not has_stalled(match)} or {self.n}
        )
        said = [
            tr_plural("{n} entry is ranked.", "{n} entries are ranked.", len(self.wins)),
            tr_plural(
                "Each match had {n} deal, played from every seat, with seed={seed}.",
                "Each match had {n} deals, played from every seat, with seed={seed}.",
                deals[-1],
                seed=str(self.seed),
            ),
        ]
        if self.partial:
            said.append(tr("Partial: stopped early."))
        if len(deals) > 1:
            said.append(tr("Slow bots' matches had as few as {deals}.", deals=deals[0]))
        if self.exact is None:
            said += [nobodys_games(self.unfinished, self.drawn).strip(), self._note]
        else:
            said.append(tr("The shares are exact: every match was solved."))
        return sentences(*said) if self.wins else tr("No match could be played.")

    def _places(self, name: str) -> str:
        best, worst = self.ranks[name]
        return str(best) if best == worst else tr("{low} to {high}", low=best, high=worst)

    def _share(self, share: float) -> str:
        return numeric(Rounded(share), ".2%" if self.exact is None else ".3%")

    def ranking_table(self) -> Html:
        heads = [tr("Place"), tr("Bot"), tr("Win share"), "", tr("95% interval")]
        rows = [
            [
                *(self._places(name), name, self._share(self.wins[name]), bar(self.wins[name])),
                span(self.interval(name)) if self.exact is None else tr("Exact"),
                first_few(self.too_close[name], most=_MOST_NAMED),
            ]
            for name in self.ranking
        ]
        return table([*heads, tr("Cannot be told from")], rows, self.method)

    def problem_table(self) -> Html:
        rows = [
            (name, tag("pre", what, style="white-space:pre-wrap;margin:0"))
            for name, what in self.problems.items()
        ]
        caption = tr("These have no place. The rest are ranked as if they had never entered.")
        return table([tr("Bot"), tr("What went wrong")], rows, caption) if rows else Html()

    def _repr_html_(self) -> str:
        parts: list[object] = [self.ranking_table()]
        if 0 < len(self.wins) <= _MOST_IN_A_GRID:
            parts.append(
                head_to_head(self.ranking, self.grid, lambda a, b: self._share(self.grid[a][b]))
            )
        parts.append(self.problem_table())
        if any(fault.trace for fault in self._faults.values()):
            parts.append(tag("p", tr("To open a bot's last position, use .position(name).")))
        return join(*parts)._repr_html_()

    def __repr__(self) -> str:
        lines = [shown(self.method)]
        for name in self.ranking:
            line = f"{shown(self._places(name))}. {name}: {shown(self._share(self.wins[name]))}"
            lines.append(line if self.exact else f"{line} ({shown(span(self.interval(name)))})")
        lines += [f"{name}: {what.splitlines()[0]}" for name, what in self.problems.items()]
        return "\n".join(lines)


def _too_slow(matches: Sequence[Match]) -> set[int]:
    """Their few games would blur every other entry's share."""
    enough = min(_FEWEST_DEALS, max((match.deals for match in matches), default=0) / 4)
    fair = [m for m in matches if m.deals >= enough or m.exact or has_stalled(m)]
    seated, seated_enough = ({e for m in some for e in m.seatings[0]} for some in (matches, fair))
    return seated - seated_enough


def explained(contest: Contest, fault: Fault) -> str:
    """What went wrong, and where."""
    what = fault.what if len(fault.what) < 3000 else f"{fault.what[:3000]}…"
    if fault.trace is None or "\nThe position was " in what:
        return what
    state = show_position(reopened(contest, fault.trace).record.state)
    return joined("\n", [what, tr("The position was {position}", position=state)])

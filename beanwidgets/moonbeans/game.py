"""Moon Beans' public API."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, overload

from ..boards.game import Game
from ..core.arguments import as_int, explain_bad_call
from ..core.definition.options import with_house_rules
from ..core.display.shown import ShownDict, ShownTuple
from ..core.errors import IllegalMove
from ..core.game import log
from ..core.game.bots import Bot
from ..core.game.log import LogEntry
from ..core.game.players import Player, seat_of, seat_players
from ..core.game.record import Record
from ..core.probability.chance import Chance, DecimalChance
from ..core.probability.distribution import Distribution
from ..core.probability.outcomes import Spelling, Vocabulary
from ..core.random import read_seed
from ..core.storage.files import PathLike
from ..core.text.words import tr
from .definition import DEFINITION
from .presentation import tables
from .probability import recipe_matches
from .probability.questions import read_event, read_flips, turn_of
from .probability.recipe_matches import RecipeMatch
from .rules.cards import Menu, Recipe, recipes_table
from .rules.rules import Rules, State, scorecard
from .rules.scorecard import Scorecard
from .rules.secrets import every_token
from .rules.tokens import KINDS, Beans, Pair, read_kind, read_layout

if TYPE_CHECKING:
    from ..core.probability.waiting import Waiting
    from ..core.probability.walks import Watch
    from .probability.best_flips import FlipValues
    from .probability.waiting import Awaited


class MoonBeans(Game[State], definition=DEFINITION):
    """Moon Beans: a memory game with recipes, menus and monsters, for 1 to 6 players.

    `players` is a number of people, or a list of names and bots. `tokens` is "standard", "eighty",
    "sixty", "quick", "tiny" or {kind: count}. `layout` lists the kinds from slot 0, and deals the
    cards in the order given. `recipes` and `menus` are lists of cards, or card files. `first` skips
    the roll to start. `go_again` gives another turn after a pair. `autosave` names a file to
    rewrite after every move. To change a rule, pass a subclass of `bw.moonbeans.Rules` as `rules`.
    """

    @with_house_rules(Rules)
    def __init__(
        self,
        players: int | Sequence[str | Bot | Player] | None = None,
        *,
        tokens: str | Mapping[str, int] = "standard",
        layout: Sequence[str] | None = None,
        recipes: Iterable[Recipe] | PathLike | None = None,
        menus: Iterable[Menu] | PathLike | None = None,
        first: int | str | None = None,
        rules: type[Rules] | None = None,
        seed: int | str | None = None,
        autosave: PathLike | None = None,
        **house_rules: bool | int,
    ) -> None:
        seated = seat_players(players, DEFINITION.bots, DEFINITION.seats)
        stack = None if layout is None else read_layout(layout)
        options = {
            "tokens": tokens if stack is None else Counter(stack),
            "recipes": recipes,
            "menus": menus,
            "first": None if first is None else seat_of(first, DEFINITION.bots.names_of(seated)),
            **house_rules,
        }
        referee = DEFINITION.referee(len(seated), options, rules)
        self._begin(Record.first(DEFINITION, referee, seated, read_seed(seed), stack), autosave)

    @property
    def slots(self) -> tuple[int, ...]:
        """The slots that are face down."""
        slots = self.playthrough.state.slots
        return ShownTuple(slots, partial(tables.slots, slots))

    @property
    def pool(self) -> Beans:
        """{kind: count} of the tokens still on the table."""
        return tables.Pool(self.playthrough.state.pool)

    @property
    def seen(self) -> dict[int, str]:
        """{slot: kind} for every token shown since the last shuffle."""
        return _by_slot(self.playthrough.state.seen)

    @property
    def face_up(self) -> int | None:
        return self.playthrough.state.face_up

    @property
    def menus(self) -> tuple[Menu, ...]:
        """Each seat's menu."""
        return ShownTuple(
            self.playthrough.state.menus,
            partial(tables.menus, self.playthrough.state, self.record.names),
        )

    @property
    def pairs(self) -> tuple[tuple[Pair, ...], ...]:
        """The pairs that each seat has collected."""
        return ShownTuple(
            self.playthrough.state.pairs,
            partial(tables.pairs, self.playthrough.state, self.record.names),
        )

    @property
    def recipes(self) -> tuple[Recipe, ...]:
        """The recipes that are face up."""
        return ShownTuple(
            self.playthrough.state.recipes, partial(recipes_table, self.playthrough.state.recipes)
        )

    @property
    def turn(self) -> int:
        """The turns completed."""
        return self.playthrough.state.turn

    @property
    def unfinished(self) -> bool:
        """Whether play stopped at the limit on turns."""
        outcome = self.playthrough.ending
        return outcome is not None and outcome.unfinished

    @property
    def aided(self) -> bool:
        """Whether undo, a hint, a peek (in a copy too), the memory aid or a review has helped."""
        return self.playthrough.aided

    @explain_bad_call
    def flip(self, *slots: int) -> None:
        """Flip one token, or two as one action."""

        def both(now: LogEntry[State]) -> LogEntry[State]:
            if now.state.phase != "flip":
                raise IllegalMove(f"It is not time to flip. {self.playthrough.what_next}")
            if not 1 <= len(slots) <= 2 - len(now.state.up):
                if now.state.up:
                    raise IllegalMove("A turn is two flips. Name one more slot.")
                raise IllegalMove("A turn is two flips. Name one slot or two, as in flip(0, 1).")
            referee = self.playthrough.referee
            for slot in slots:
                now = self._move(now, slot)
                if referee.ending(now.state) is None and referee.to_act(now.state) is None:
                    now = log.by_chance(referee, now)
            return now

        self._act_on(both)

    @explain_bad_call
    def give_back(self, pair: Pair | str) -> None:
        """Return a pair to a monster: ("red", "red"), or just "red"."""
        with self.session.lock:
            if self.playthrough.state.phase == "flip":
                raise IllegalMove(f"No monster is waiting for a pair. {self.playthrough.what_next}")
            self.play(pair)

    @explain_bad_call
    def scorecard(self, player: int | str = 0) -> Scorecard:
        """Every point that a player has, and what each further pair would add."""
        seat = seat_of(player, self.record.names)
        return scorecard(self.playthrough.state, seat, self.record.names[seat], aided=self.aided)

    @explain_bad_call
    def flip_values(self) -> FlipValues:
        """Each different flip, best first: `.slots`, `.win`, `.error` and `.reason`.

        It marks the game as aided. A person is taken to finish this turn remembering everything.
        """
        from .probability.best_flips import flip_values

        found = flip_values(self)
        self.session.mark_peeked()
        return found

    @explain_bad_call
    def peek(self) -> dict[int, str]:
        """{slot: kind} for every token: the teacher's X-ray. Marks the game as aided."""
        self.session.mark_peeked()
        return _by_slot(every_token(self.playthrough.now))

    @overload
    def chance(
        self, event: str | Recipe, slots: Sequence[int] = (), bot: Bot | None = None
    ) -> Chance: ...

    @overload
    def chance(
        self,
        event: Awaited,
        slots: Sequence[int] = (),
        bot: Bot | None = None,
        *,
        within: int | None = None,
    ) -> Chance | DecimalChance: ...

    @explain_bad_call
    def chance(
        self,
        event: Awaited,
        slots: Sequence[int] = (),
        bot: Bot | None = None,
        *,
        within: int | None = None,
    ) -> Chance | DecimalChance:
        """The chance of "monster", "pair", "recipe", "miss" or one face-up recipe in this turn.

        `slots` names the next flips. `bot` makes any flip left over; without one it is random.
        With `within`, that it happens at least once in so many turns, anybody's, before the game
        ends. An event may also be a function of the state.
        """
        # Under a user's rules a turn need not be two flips, and `within` follows it all the same.
        two_flips = self.playthrough.state.phase == "flip" and not self.playthrough.referee.changed
        this_turn = within is None or (as_int(within) == 1 and two_flips)
        if this_turn and not callable(event):
            named, turn = read_event(self.playthrough, event), turn_of(self.playthrough, slots, bot)
            return turn.of_recipe(named) if isinstance(named, Recipe) else turn.of_event(named)
        return self._chance_within(within, lambda turns: self._watch(event, slots, bot))

    @explain_bad_call
    def waiting_time(
        self, event: Awaited, slots: Sequence[int] = (), bot: Bot | None = None
    ) -> Waiting:
        """The turns until an event of `chance` first happens. `math.inf` stands for never."""
        return self._waiting_time(lambda: self._watch(event, slots, bot))

    def _watch(self, event: Awaited, slots: object, bot: object) -> Watch:
        from .probability.waiting import watch

        record = self.playthrough
        awaited = event if callable(event) else read_event(record, event)
        return watch(record, awaited, *read_flips(record, slots, bot))

    @explain_bad_call
    def outcomes(self, slots: Sequence[int] = (), bot: Bot | None = None) -> Distribution:
        """This turn's two kinds, as a tuple in flip order. The arguments are those of `chance`."""
        turn = turn_of(self.playthrough, slots, bot)
        totals = [turn.branches[0].over, turn.branches[0].total]
        ways = totals[0] * totals[1]
        weights = {kinds: chance * ways for kinds, chance in turn.weights().items()}
        title = tr("This turn's two tokens, {how}.", how=turn.how)
        stages, known = (tr("First"), tr("Second")), Vocabulary(spelling=Spelling(KINDS, read_kind))
        return Distribution(
            weights, title, stages, totals=totals, vocabulary=known, as_weights=True
        )

    @explain_bad_call
    def recipe_matches(self) -> tuple[RecipeMatch, ...]:
        """Each face-up recipe, with its chance and the seen slots that would complete it."""
        turn = turn_of(self.playthrough)
        found, caption = recipe_matches.matches(turn), tr("This turn, {how}.", how=turn.how)
        return ShownTuple(found, partial(recipe_matches.as_table, found, caption))


def _by_slot(kinds: dict[int, str]) -> dict[int, str]:
    return ShownDict(sorted(kinds.items()), partial(tables.by_slot, kinds))

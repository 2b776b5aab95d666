"""Moon Beans on a board. Nothing here shows a token that is face down, unless an aid is on."""

from __future__ import annotations

from ...boards.game import Game
from ...core.definition import presenter
from ...core.definition.presenter import Aids, Prompt
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.text.words import tr
from ...core.views import Hint, chance_row
from ..probability.memory_aid import memory_aid
from ..probability.questions import turn_of, why_no_chances
from ..rules.cards import Menu, Recipe, card_name
from ..rules.events import DealMenu, Forfeit, GiveBack, Resolve, Reveal, Shuffle, StartRoll, TurnUp
from ..rules.rules import State, recipe_for, result_of, scorecard, what_came_of
from ..rules.scorecard import Scorecard
from ..rules.secrets import every_token
from .collection_progress import beans_in, cost_of, pairs_held, towards
from .views import Card, DishCard, FinalScore, MenuCard, MoonExtras, MoonFixed, MoonTable

_BEATS = {StartRoll: "start", GiveBack: "give_back", Forfeit: "give_back", Shuffle: "shuffle"}


class Presenter(presenter.Presenter[State]):
    look = "moonbeans"
    minor_beats = ("", "first", "second")

    def fixed(self, record: Playthrough[State]) -> MoonFixed:
        return MoonFixed(menus=list(map(_menu, record.state.menus)))

    def table(
        self, record: Playthrough[State], moment: LogEntry[State], *, in_passing: bool = False
    ) -> MoonTable:
        state, event = moment.state, moment.event
        seen, here = state.seen, set(state.table)
        turned_over = state.up[:-1] if state.phase == "reveal" else state.up
        up = [(slot, seen[slot]) for slot in turned_over]
        seat = None if state.phase in ("over", "deal", "roll") else state.seat
        result = made = None
        if in_passing and isinstance(event, Resolve) and moment.before:
            up = list(zip(moment.before.state.up, event.kinds, strict=True))
            seat, result = event.seat, what_came_of(moment.before.state, event, state)
            if result == "recipe" and (recipe := recipe_for(moment.before.state, *event.kinds)):
                made = moment.before.state.recipes.index(recipe), _recipe(recipe)
        cards, ending = _scorecards(state), record.referee.ending(state)
        return MoonTable(
            slots="".join("1" if slot in here else "0" for slot in range(sum(state.rules.counts))),
            up=up,
            left=list(state.pool.items()),
            result=result,
            recipes=list(map(_recipe, state.recipes)),
            deck=len(state.deck),
            turn=state.turn,
            seat=seat,
            scores=[card.total for card in cards],
            served=[[serving.times for serving in card.dishes] for card in cards],
            spare=[list(card.leftovers.items()) for card in cards],
            taken=[card.recipe_points for card in cards],
            pairs=[pairs_held(state, seat) for seat in range(len(cards))],
            towards=list(map(towards, cards)),
            made=made,
            winners=None if ending is None else list(ending.winners),
        )

    def beat(self, record: Playthrough[State], moment: LogEntry[State]) -> str:
        state, event = moment.state, moment.event
        if isinstance(event, Reveal):
            if len(state.up) != 2:
                return "" if state.seat in record.people else "first"
            result = result_of(state, *(state.seen[slot] for slot in state.up))
            return "second" if result in ("miss", "recipe") else "first"
        if isinstance(event, Resolve) and moment.before:
            return what_came_of(moment.before.state, event, state)
        if isinstance(event, TurnUp | DealMenu):
            return "card" if state.turn else ""
        return _BEATS.get(type(event), "")

    def prompt(self, record: Playthrough[State], seats: frozenset[int]) -> Prompt | None:
        return Prompt(record.state.phase, record.legal_moves) if record.to_act in seats else None

    def can_hint(self, record: Playthrough[State]) -> bool:
        return bool(record.state.phase == "flip")

    def hint(self, game: Game[State]) -> Hint:
        from .hint import hint

        return hint(game)

    def extras(self, record: Playthrough[State], aids: Aids) -> MoonExtras:
        state = record.state
        ghosts = every_token(record.now) if aids.peek else {}
        if aids.memory_aid:
            ghosts |= state.seen
        extras = MoonExtras(
            ghosts={str(slot): kind for slot, kind in sorted(ghosts.items())},
            aid=None,
            costs=[],
            recipes=[],
            scorecards=list(map(_final_score, _scorecards(state))) if record.ending else [],
        )
        if state.phase == "give_back":
            extras["costs"] = [cost_of(state, pair) for pair in record.legal_moves]
        if not aids.chances or record.ending or state.phase != "flip" or why_no_chances(record):
            return extras
        if state.up:
            turn = turn_of(record)
            extras["recipes"] = [chance_row(card_name(r), turn.of_recipe(r)) for r in state.recipes]
        if aids.memory_aid:
            extras["aid"] = memory_aid(record)
        return extras


def _scorecards(state: State) -> list[Scorecard]:
    return [scorecard(state, seat, "", aided=False) for seat in range(len(state.menus))]


def _recipe(recipe: Recipe) -> Card:
    return Card(name=card_name(recipe), beans=list(recipe.beans), points=recipe.points)


def _menu(menu: Menu) -> MenuCard:
    dishes = [
        DishCard(name=card_name(dish), beans=beans_in(dish), points=dish.points, limit=dish.limit)
        for dish in menu.dishes
    ]
    return MenuCard(name=card_name(menu), dishes=dishes)


def _final_score(card: Scorecard) -> FinalScore:
    lines: list[tuple[str, list[str], str, float]] = []
    for dish, times, _ in card.dishes:
        served = f"{times} × {dish.points}"
        if times:
            lines.append((card_name(dish), beans_in(dish), served, times * dish.points))
    lines += [
        (card_name(recipe), list(recipe.beans), tr("recipe"), recipe.points)
        for recipe in card.recipes
    ]
    if card.house_points:
        lines.append((tr("Your rules"), [], "", card.house_points))
    return FinalScore(
        lines=lines,
        collected=list(card.beans.items()),
        stand_ins=card.stand_ins,
        leftovers=list(card.leftovers.items()),
        total=card.total,
    )

"""What a spectator sees of the table. Everything is picked by name, never passed whole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..boards.game import Game
from ..core.bots import is_built_in
from ..core.happenings import Event
from ..core.log import Moment
from ..jumble import Grab, Jumble, Roll, Shout
from ..jumble.dice import in_order
from ..moonbeans import Dish, GiveBack, MoonBeans, Recipe, Resolve, Reveal, Scorecard
from ..moonbeans.rules import result_of
from ..moonbeans.scorecard import scorecard
from ..moonbeans.state import DealMenu, Forfeit, Shuffle, StartRoll, TurnUp

Data = dict[str, Any]


def bot_label(bot: Any, name: str = "") -> str:
    return repr(bot).removesuffix("()") if is_built_in(bot) else f"{name} (yours)"


def scene(game: Game[Any]) -> Data:
    menus = game.state.menus if isinstance(game, MoonBeans) else ()
    return {
        "game": game.key,
        "title": game.title,
        "players": [
            {"name": name, "bot": None if bot is None else bot_label(bot, name)}
            for name, bot in game.record.players
        ],
        "menus": [
            {"name": menu.name, "dishes": [{**_card(d), "limit": d.limit} for d in menu.dishes]}
            for menu in menus
        ],
    }


def _card(card: Recipe | Dish) -> Data:
    beans = (
        card.beans
        if isinstance(card, Recipe)
        else [k for k, n in card.beans.items() for _ in range(n)]
    )
    return {"name": card.name, "beans": list(beans), "points": card.points}


def table(game: Game[Any], moment: Moment[Any], *, in_passing: bool = False) -> Data:
    """`in_passing` is for an event's own frame, which may show what is hidden again afterwards."""
    if isinstance(game, Jumble):
        return _jumble_table(moment)
    return _moon_table(moment, in_passing)


def _last_roll(last: Any, before: Any, event: Event) -> Any:
    if not isinstance(event, Roll):
        return last
    return last[0] + 1, list(event.faces), before.rules.results(before, event)


def _jumble_table(moment: Moment[Any]) -> Data:
    state, event = moment.state, moment.event
    rounds, faces, results = moment.fold(_last_roll, (0, None, None))
    return {
        "hands": [in_order(hand) for hand in state.hands],
        "faces": faces,
        "results": results,
        "round": rounds,
        "caller": state.caller,
        "seat": state.to_act,
        "grabbed": list(event.move) if isinstance(event, Grab) else None,
        "winner": state.winner,
    }


def _moon_table(moment: Moment[Any], in_passing: bool) -> Data:
    state, event = moment.state, moment.event
    seen, here = state.seen, set(state.table)
    up = [[slot, seen[slot]] for slot in (state.up[:-1] if state.phase == "reveal" else state.up)]
    seat, result = None if state.phase in ("over", "deal", "roll") else state.seat, None
    if in_passing and isinstance(event, Resolve) and moment.before:
        up = [list(flip) for flip in zip(moment.before.state.up, event.kinds, strict=True)]
        seat, result = event.seat, event.result
    cards = [scorecard(state, s, "", aided=False) for s in range(len(state.menus))]
    return {
        "slots": "".join("01"[slot in here] for slot in range(sum(state.rules.counts))),
        "up": up,
        "result": result,
        "recipes": [_card(recipe) for recipe in state.recipes],
        "deck": len(state.deck),
        "turn": state.turn,
        "seat": seat,
        "scores": [card.total for card in cards],
        "served": [[serving.times for serving in card.dishes] for card in cards],
        "spare": [[list(item) for item in card.leftovers.items()] for card in cards],
        "taken": [card.recipe_points for card in cards],
    }


_BEATS = {
    Roll: "roll",
    Grab: "grab",
    Shout: "shout",
    StartRoll: "start",
    GiveBack: "give_back",
    Forfeit: "give_back",
    Shuffle: "shuffle",
}


def beat(moment: Moment[Any], people: frozenset[int]) -> str:
    """Which pause an event gets. An empty beat gets none."""
    state, event = moment.state, moment.event
    if isinstance(event, Reveal):
        if len(state.up) == 1:
            return "" if state.seat in people else "first"
        result = result_of(state, *(state.seen[slot] for slot in state.up))
        return "second" if result in ("miss", "recipe") else "first"
    if isinstance(event, Resolve):
        return event.result
    if isinstance(event, TurnUp | DealMenu):
        return "card" if state.turn else ""
    return _BEATS.get(type(event), "")


def frames(game: Game[Any], moments: Sequence[Moment[Any]], texts: Sequence[str]) -> list[Data]:
    """A frame for each moment, holding only what changed on the table."""
    result, before = [], dict[str, Any]()
    for moment, text in zip(moments, texts, strict=True):
        now = table(game, moment, in_passing=True)
        change = {key: value for key, value in now.items() if before.get(key, ...) != value}
        pause = beat(moment, game.record.people)
        result.append({"at": moment.index, "text": text, "beat": pause, "change": change})
        before = now
    return result


def final_scorecard(card: Scorecard) -> Data:
    lines = [
        [
            dish.name,
            _card(dish)["beans"],
            f"{times} × {dish.points}" + f", {wild} by chameleon" * bool(wild),
            times * dish.points,
        ]
        for dish, times, wild in card.dishes
        if times
    ]
    lines += [[recipe.name, list(recipe.beans), "recipe", recipe.points] for recipe in card.recipes]
    return {"lines": lines, "leftovers": list(card.leftovers.items()), "total": card.total}

"""The workshop's bot: a `Rated` one, whose weights are sliders."""

from __future__ import annotations

import inspect

from ...core.definition import bot_kit
from ...core.definition.bot_kit import Slider, Values
from ...core.game.playthrough import Playthrough
from ...core.game.rules import Move
from ...core.text.words import quoted, sentences, tr
from ..bots.built_in import Forgetful
from ..bots.rated import FlipFacts, Rated, facts_of
from ..rules.rules import State
from .reasons import as_a_sentence, reasons

_WEIGHTS = (
    Slider("pairs", tr("Pairs"), tr("Taking a pair that it knows of"), 5),
    Slider("recipes", tr("Recipes"), tr("Taking a recipe that it knows of"), 1),
    Slider("menu", tr("Its menu"), tr("Beans that go into its dishes"), 0),
    Slider("curiosity", tr("Curiosity"), tr("Seeing a new token"), 4),
    Slider("luck", tr("Luck"), tr("The chance of a lucky pair"), 0),
    Slider("fear", tr("Fear"), tr("Keeping away from monsters"), 0),
    Slider("secrecy", tr("Secrecy"), tr("Not showing the next player a pair"), 0),
)
_MEMORY = Slider("memory", tr("Memory"), tr("Flips remembered"), 8, 30, tr("All"))
_KEYS = [slider.key for slider in _WEIGHTS]


def rate(
    flip: FlipFacts,
    pairs: float,
    recipes: float,
    menu: float,
    curiosity: float,
    luck: float,
    fear: float,
    secrecy: float,
) -> float:
    if flip.pair or flip.recipe:
        return 0.01 + 2 * pairs * flip.pair + recipes * flip.recipe / 2 + menu * flip.menu / 2
    if flip.seen:
        # Missing on purpose can be wise. Starting a turn that way could go on for ever.
        return 0 if flip.second else -1000
    return curiosity / 2 + 10 * (luck * flip.finds - fear * flip.monster - secrecy * flip.gives)


def _memory(values: Values) -> int | None:
    return None if values["memory"] == _MEMORY.most else values["memory"]


class BotKit(bot_kit.BotKit[State]):
    sliders = (*_WEIGHTS, _MEMORY)

    def bot(self, values: Values, name: str = "Bot") -> Rated:
        bot = Rated(rate, *(values[key] for key in _KEYS), memory=_memory(values))
        bot.__name__ = name
        return bot

    def code(self, values: Values, name: str) -> str:
        body = inspect.getsource(rate).partition(") -> float:\n")[2]
        weights = ", ".join(str(values[key]) for key in _KEYS)
        return (
            "from beanwidgets.moonbeans import Rated\n\n\n"
            f"def rate(flip, {', '.join(_KEYS)}):\n{body}\n\n"
            f"bot = Rated(rate, {weights}, memory={_memory(values)})\n"
            f"bot.__name__ = {name!r}\n"
        )

    def reason(self, values: Values, record: Playthrough[State], move: Move) -> str:
        state = record.state
        if state.phase != "flip":
            return tr("It gives back the pair that costs it the fewest points.")
        memory = _memory(values)
        known = state.seen if memory is None else Forgetful(memory).remembers(state)
        flips = {slot: known.get(slot) for slot in state.legal_moves}
        facts = {kind: facts_of(state, known, kind) for kind in dict.fromkeys(flips.values())}
        chosen = facts.pop(flips[move])
        why = _deciding_slider(values, chosen, list(facts.values()))
        if known != state.seen and any(
            _is_useful(facts_of(state, state.seen, state.seen[slot])) and not _is_useful(chosen)
            for slot in flips.keys() & state.seen.keys() - known.keys()
        ):
            return sentences(tr("It has forgotten a token that it could have used."), why)
        if move in state.seen and move not in known:
            return sentences(tr("It has forgotten this token, and takes it for a new one."), why)
        return sentences(as_a_sentence(reasons(record, move)[:1]), why)


def _is_useful(flip: FlipFacts) -> bool:
    return flip.pair or flip.recipe > 0


def _deciding_slider(values: Values, chosen: FlipFacts, others: list[FlipFacts]) -> str:
    """The one that did most to put this flip above the next best."""
    weights = [values[key] for key in _KEYS]
    rival = max(others, key=lambda flip: rate(flip, *weights), default=None)
    if rival is None or rate(rival, *weights) < -999:
        return ""

    def lead_from(slider: Slider) -> float:
        alone = [values[key] * (key == slider.key) for key in _KEYS]
        return rate(chosen, *alone) - rate(rival, *alone)

    slider = max(_WEIGHTS, key=lead_from)
    if lead_from(slider) <= 0.02:
        return ""
    return tr("What counted most: {slider}.", slider=quoted(slider.label))

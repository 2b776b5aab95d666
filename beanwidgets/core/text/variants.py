"""Messages that stand for several whole sentences.

"{player} won!" needs another verb in most languages when the player is "You", and "this {unit}"
another gender for a round than for a turn. So such a value is never just put into a translation.
It picks an English sentence of its own ("You won!", "this round"), which is then translated whole.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from itertools import product

#: The default name of the person at the keyboard.
YOU = "You"
#: The placeholders that hold a player's name.
PEOPLE = ("player", "owner")
#: What a game's length can be counted in. A message says {unit}, {units}, {Unit} or {Units}.
UNITS = ("round", "turn")

_AFTER_YOU = {" is": " are", " has": " have", " was": " were", "'s": "r", "": ""}


def variant_for(message: str, values: Mapping[str, object]) -> str:
    """The sentence that a message stands for, with these values."""
    if not values:
        return message
    you = next((name for name in PEOPLE if values.get(name) == YOU), "")
    unit = values.get("unit", "")
    return _variant(message, you, unit) if you or unit else message


def variants_of(message: str) -> list[str]:
    """Every sentence that a message can stand for, in an order that is the same for its plural."""
    people = ["", *(name for name in PEOPLE if f"{{{name}}}" in message)]
    units = UNITS if re.search(r"\{[uU]nits?\}", message) else ("",)
    return [_variant(message, you, unit) for you, unit in product(people, units)]


@cache
def _variant(message: str, you: str, unit: str) -> str:
    def as_unit(found: re.Match[str]) -> str:
        return (unit.capitalize() if found[1] == "U" else unit) + found[2]

    def as_you(found: re.Match[str]) -> str:
        starts_a_sentence = re.search(r"(^|[.!?”] )$", found.string[: found.start()])
        return ("You" if starts_a_sentence else "you") + _AFTER_YOU[found[1]]

    if unit:
        message = re.sub(r"\{([uU])nit(s?)\}", as_unit, message)
    if you and f"{{{you}}}" in message:
        message = re.sub(rf"\{{{you}\}}('s| is\b| has\b| was\b|)", as_you, message)
        message = message.replace(" their own ", " your own ")
    return message

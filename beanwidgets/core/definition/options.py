"""A game's options. Each is declared once, for saves, New game, the explorer and lessons."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial, wraps
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from ..arguments import flag, misfit, whole
from ..errors import BadArgument, unknown
from ..views import Control, Setting

#: A game's class of rules.
R = TypeVar("R")
V = TypeVar("V", bool, int)
P = ParamSpec("P")

_HOUSE_RULE = "house rule"


class Form(NamedTuple):
    """What was chosen with some options' controls."""

    players: int
    values: Mapping[str, Setting]
    exploring: bool = False


@dataclass(frozen=True)
class Option(Generic[R]):
    """A keyword argument of a game. This base class has no control, and keeps its value."""

    name: str
    default: object = None
    #: Every save holds it. Other options are saved only where they differ from their default.
    always_saved: bool = False
    #: What a save must hold for it.
    saved_type: type = object
    #: A board that a lesson has set must not give it away.
    secret: bool = False

    def value(self, rules: R) -> object:
        """The argument that gives these rules, as JSON data."""
        return getattr(rules, self.name)

    def is_usual(self, rules: R) -> bool:
        return self.value(rules) == self.default

    def code(self, rules: R) -> str:
        """The argument as it would be typed. Empty if it is too long for that."""
        return repr(self.value(rules))

    def controls(self, rules: R, *, exploring: bool) -> list[Control]:
        return []

    def chosen(self, rules: R, form: Form) -> object:
        """The argument for a new game, made from one with these rules."""
        return self.value(rules)

    def description(self, rules: R) -> str:
        """The sentence that tells players of it, when it is off its default. It may be empty."""
        return ""


@dataclass(frozen=True)
class HouseRule(Option[R]):
    """A switch, or a small whole number. `house_rule` declares one."""

    label: str = ""
    choices: range = range(0)
    #: Its sentence on the board, or a function that makes one from its value.
    sentence: str | Callable[[int], str] = ""

    def read(self, given: object) -> int:
        """The value that a user has passed, checked."""
        if not self.choices:
            return flag(given, self.name)
        return whole(given, self.name, self.choices[0], self.choices[-1])

    def controls(self, rules: R, *, exploring: bool) -> list[Control]:
        value = getattr(rules, self.name)
        if self.choices:
            return [choice(self.name, self.label, value, [(n, str(n)) for n in self.choices])]
        return [Control(kind="switch", key=self.name, label=self.label, value=value)]

    def chosen(self, rules: R, form: Form) -> object:
        return form.values[self.name]

    def description(self, rules: R) -> str:
        sentence = self.sentence
        return sentence(getattr(rules, self.name)) if callable(sentence) else sentence


def house_rule(
    default: V,
    label: str,
    description: str | Callable[[int], str] = "",
    *,
    choices: range = range(0),
    always_saved: bool = False,
) -> V:
    """Declare a house rule, as a field of a game's rules. Nothing else has to list it.

    It becomes a keyword of the game, a control in New game, in rooms and in the explorer, an entry
    in saves, and a setting of a lesson's board. `label` goes on its control, and `description`
    among the rules on the board. It is a switch, unless `choices` gives the numbers allowed.
    """
    option = partial(
        HouseRule,
        default=default,
        always_saved=always_saved,
        label=label,
        choices=choices,
        sentence=description,
    )
    return field(default=default, metadata={_HOUSE_RULE: option})


def house_rules_of(rules: type[R]) -> list[HouseRule[R]]:
    """Those that a class of rules declares, in their order."""
    declared = fields(rules)  # type: ignore[arg-type]
    return [f.metadata[_HOUSE_RULE](f.name) for f in declared if _HOUSE_RULE in f.metadata]


def read_house_rules(rules: type[R], given: Mapping[str, object]) -> dict[str, Any]:
    """A checked value for each house rule: the one given, or else its default."""
    known = house_rules_of(rules)
    for name in given.keys() - {rule.name for rule in known}:
        raise BadArgument(unknown("house rule", name, [rule.name for rule in known]))
    return {rule.name: rule.read(given.get(rule.name, rule.default)) for rule in known}


def with_house_rules(rules: type[R]) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Name each house rule in a constructor's signature, in the place of its `**house_rules`.

    Help, completion and the message for a misspelt keyword all read that signature.
    """

    def decorate(constructor: Callable[P, None]) -> Callable[P, None]:
        *own, _ = inspect.signature(constructor).parameters.values()
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        added = [keyword(rule.name, default=rule.default) for rule in house_rules_of(rules)]
        signature = vars(constructor)["__signature__"] = inspect.Signature([*own, *added])

        @wraps(constructor)
        def checked(*args: P.args, **kwargs: P.kwargs) -> None:
            try:
                signature.bind(*args, **kwargs)
            except TypeError:
                raise BadArgument(misfit(constructor, len(args), kwargs)) from None
            constructor(*args, **kwargs)

        return checked

    return decorate


def descriptions(options: Sequence[Option[R]], rules: R) -> list[str]:
    """A sentence for each way in which these rules differ from the usual ones."""
    unusual = [option for option in options if not option.is_usual(rules)]
    return list(filter(None, (option.description(rules) for option in unusual)))


def slider(key: str, label: str, value: int, low: int, high: int) -> Control:
    return Control(kind="slider", key=key, label=label, value=value, low=low, high=max(high, value))


def choice(key: str, label: str, value: Setting, offered: Sequence[tuple[Setting, str]]) -> Control:
    return Control(kind="choice", key=key, label=label, value=value, offered=list(offered))


def arguments(options: Sequence[Option[R]], rules: R) -> dict[str, object]:
    """The arguments that make these rules again, as a save holds them."""
    wanted = [option for option in options if option.always_saved or not option.is_usual(rules)]
    return {option.name: option.value(rules) for option in wanted}


def controls(options: Sequence[Option[R]], rules: R, *, exploring: bool) -> list[Control]:
    return [each for option in options for each in option.controls(rules, exploring=exploring)]


def chosen(options: Sequence[Option[R]], rules: R, form: Form) -> dict[str, object]:
    """The arguments for a new game. A control that the form leaves out stays as it was."""
    shown = controls(options, rules, exploring=form.exploring)
    values = {control["key"]: control["value"] for control in shown} | dict(form.values)
    for control in shown:
        if "follows" in control and control["key"] not in form.values:
            values[control["key"]] = values[control["follows"]]
    return {option.name: option.chosen(rules, form._replace(values=values)) for option in options}

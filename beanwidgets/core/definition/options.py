"""A game's options. Each is declared once, for saves, the board's settings and the explorer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from ..views import Control, Setting

#: A game's class of rules.
R = TypeVar("R")


class Form(NamedTuple):
    """What was chosen with some options' controls."""

    players: int
    values: Mapping[str, Setting]
    exploring: bool = False


@dataclass(frozen=True)
class Option(Generic[R]):
    """A keyword argument of a game. As it stands, it has no control, and keeps its value."""

    name: str
    default: object = None
    #: Every save holds it, as the first release expects. Other options go only where they differ.
    always_saved: bool = False
    #: What a save must hold for it.
    saved_type: type = object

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


@dataclass(frozen=True)
class Switch(Option[R]):
    default: object = False
    label: str = ""

    def controls(self, rules: R, *, exploring: bool) -> list[Control]:
        return [Control(kind="switch", key=self.name, label=self.label, value=self.is_on(rules))]

    def chosen(self, rules: R, form: Form) -> object:
        return form.values[self.name]

    def is_on(self, rules: R) -> bool:
        return bool(self.value(rules))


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

"""Jumble's options that need controls of their own. House rules are declared in `rules.py`."""

from __future__ import annotations

from ...core.definition.options import Form, Option, house_rules_of, slider
from ...core.text.words import capitalized, piece_name, tr
from ...core.views import Control
from .dice import ALL_COLORS, WILD, Die, in_order
from .rules import Rules

_OWN_DICE = "own dice"
_MOST_WEIGHT = 20


def _as_weights(rules: Rules, die: Die) -> dict[str, int]:
    return dict(zip(rules.faces, die, strict=True))


def _has_own_dice(rules: Rules) -> bool:
    return len(set(rules.dice)) > 1


def _sliders(
    rules: Rules, die: Die, prefix: str, heading: str, needs: dict[str, tuple[int, int]]
) -> list[Control]:
    weights, controls = _as_weights(rules, die), []
    for place, face in enumerate((*ALL_COLORS, WILD), 1):
        lowest = 0 if face == WILD else 1
        weight = weights.get(face, min(die[:-1]))
        control = slider(
            prefix + face, capitalized(piece_name(face)), weight, lowest, max(_MOST_WEIGHT, *die)
        )
        in_play = {} if face == WILD else {"colors": (place, len(ALL_COLORS))}
        control["heading"], control["needs"] = heading, needs | in_play
        controls.append(control)
    return controls


def _chosen_die(form: Form, prefix: str, before: Die) -> dict[str, object]:
    faces = (*ALL_COLORS[: int(form.values["colors"])], WILD)
    weights = {face: form.values[prefix + face] for face in faces}
    # A browser rounds very large numbers, so a die that was left alone is kept as it was.
    if len(before) == len(faces) and list(map(float, before)) == list(map(float, weights.values())):
        return dict(zip(faces, before, strict=True))
    return dict(weights)


class _OneDie(Option[Rules]):
    def value(self, rules: Rules) -> object:
        return None if _has_own_dice(rules) else _as_weights(rules, rules.die)

    def is_usual(self, rules: Rules) -> bool:
        return _has_own_dice(rules) or set(rules.die) == {1}

    def controls(self, rules: Rules, *, exploring: bool) -> list[Control]:
        return _sliders(rules, rules.die, "", tr("The die's weights"), {_OWN_DICE: (0, 0)})

    def chosen(self, rules: Rules, form: Form) -> object:
        return None if form.values[_OWN_DICE] else _chosen_die(form, "", rules.die)


class _OwnDice(Option[Rules]):
    def value(self, rules: Rules) -> object:
        return [_as_weights(rules, die) for die in rules.dice] if _has_own_dice(rules) else None

    def controls(self, rules: Rules, *, exploring: bool) -> list[Control]:
        label = tr("Each player has their own die")
        controls = [Control(kind="switch", key=_OWN_DICE, label=label, value=_has_own_dice(rules))]
        most = max(Rules.seats)
        for seat in range(most):
            heading = tr("Player {number}'s die", number=seat + 1)
            needs = {_OWN_DICE: (1, 1), "players": (seat + 1, most)}
            sliders = _sliders(rules, self._die(rules, seat), f"{seat} ", heading, needs)
            if not _has_own_dice(rules):  # Each die starts as the one that they shared.
                for control, face in zip(sliders, (*ALL_COLORS, WILD), strict=True):
                    control["follows"] = face
            controls += sliders
        return controls

    def chosen(self, rules: Rules, form: Form) -> object:
        if not form.values[_OWN_DICE]:
            return None
        return [_chosen_die(form, f"{s} ", self._die(rules, s)) for s in range(form.players)]

    def description(self, rules: Rules) -> str:
        # Which die is loaded may be for the class to find out.
        return tr("The players' dice are not all alike.")

    def _die(self, rules: Rules, seat: int) -> Die:
        return rules.dice[seat] if seat < rules.players else rules.die


class _Hands(Option[Rules]):
    def value(self, rules: Rules) -> object:
        return [in_order(hand) for hand in rules.hands]

    def is_usual(self, rules: Rules) -> bool:
        return not any(rules.hands)

    def chosen(self, rules: Rules, form: Form) -> object:
        # No form can set up a position, so a game chosen on a board starts from empty hands.
        same_table = (form.players, form.values["colors"]) == (rules.players, rules.colors)
        return self.value(rules) if form.exploring and same_table else None


OPTIONS: tuple[Option[Rules], ...] = (
    *house_rules_of(Rules),
    _OwnDice("dice", secret=True),
    _OneDie("die", always_saved=True, secret=True),
    _Hands("hands", always_saved=True),
)

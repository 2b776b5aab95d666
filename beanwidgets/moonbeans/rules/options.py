"""Moon Beans' options that need code of their own. House rules are declared in `rules.py`."""

from __future__ import annotations

from ...core.arguments import one_of
from ...core.definition.options import Form, Option, choice, house_rules_of, slider
from ...core.text.words import tr, tr_as
from ...core.views import Control
from . import cards
from .rules import Rules
from .tokens import MONSTER, PRESETS, beans_of

_SAME = "same"
_MOST_MONSTERS = 12
_POOLS = {
    "standard": tr_as("pool", "standard"),
    "eighty": tr_as("pool", "eighty"),
    "sixty": tr_as("pool", "sixty"),
    "quick": tr_as("pool", "quick"),
    "tiny": tr_as("pool", "tiny"),
}


def _preset(rules: Rules) -> str | None:
    pool = beans_of(rules.counts)
    return next((name for name, kinds in PRESETS.items() if kinds == pool), None)


class _Tokens(Option[Rules]):
    def value(self, rules: Rules) -> object:
        return dict(beans_of(rules.counts))

    def is_usual(self, rules: Rules) -> bool:
        return _preset(rules) == self.default

    def code(self, rules: Rules) -> str:
        return repr(_preset(rules) or self.value(rules))

    def controls(self, rules: Rules, *, exploring: bool) -> list[Control]:
        if exploring:
            monsters = beans_of(rules.counts)[MONSTER]
            return [slider("monsters", tr("Monsters"), monsters, 0, _MOST_MONSTERS)]
        pools = [
            (name, tr("{pool}: {size} tokens", pool=_POOLS[name], size=sum(kinds.values())))
            for name, kinds in PRESETS.items()
        ]
        if _preset(rules) is None:
            pools.append((_SAME, tr("the same as now")))
        return [choice(self.name, tr("Tokens"), _preset(rules) or _SAME, pools)]

    def chosen(self, rules: Rules, form: Form) -> object:
        if form.exploring:
            return {**beans_of(rules.counts), MONSTER: form.values["monsters"]}
        if form.values[self.name] == _SAME:
            return self.value(rules)
        return one_of(form.values[self.name], "pool called", PRESETS)


class _First(Option[Rules]):
    def chosen(self, rules: Rules, form: Form) -> object:
        return rules.first if rules.first in range(form.players) else None


class _Cards(Option[Rules]):
    def value(self, rules: Rules) -> object:
        return cards.as_data(rules.recipes, rules.menus)[self.name]

    def is_usual(self, rules: Rules) -> bool:
        return getattr(rules, self.name) in (cards.read_recipes(), cards.read_menus())

    def code(self, rules: Rules) -> str:
        return ""


OPTIONS: tuple[Option[Rules], ...] = (
    _Tokens("tokens", "standard", always_saved=True),
    _First("first", always_saved=True),
    *house_rules_of(Rules),
    # A save embeds its cards. A name there must never send us off to read another file.
    _Cards("recipes", always_saved=True, saved_type=list),
    _Cards("menus", always_saved=True, saved_type=list),
)

"""Moon Beans: its rules, cards, bots and probabilities."""

from .bots.built_in import Expert, Forgetful, Perfect, Random, Wizard
from .bots.rated import FlipFacts, Rated
from .game import MoonBeans
from .probability.recipe_matches import RecipeMatch
from .rules.cards import Dish, Menu, Recipe, read_menus, read_recipes, save_cards
from .rules.events import Flip, GiveBack, Resolve, Reveal
from .rules.rules import Rules, State
from .rules.scorecard import Scorecard
from .rules.tokens import BEANS, KINDS, PRESETS

__all__ = [
    "BEANS",
    "KINDS",
    "PRESETS",
    "Dish",
    "Expert",
    "Flip",
    "FlipFacts",
    "Forgetful",
    "GiveBack",
    "Menu",
    "MoonBeans",
    "Perfect",
    "Random",
    "Rated",
    "Recipe",
    "RecipeMatch",
    "Resolve",
    "Reveal",
    "Rules",
    "Scorecard",
    "State",
    "Wizard",
    "read_menus",
    "read_recipes",
    "save_cards",
]

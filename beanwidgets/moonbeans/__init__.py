"""Moon Beans: its rules, cards, bots and probabilities."""

from .bots import Expert, Forgetful, Perfect, Random, Wizard
from .cards import Dish, Menu, Recipe, read_menus, read_recipes, save_cards
from .game import MoonBeans, RecipeMatch
from .rated import FlipFacts, Rated
from .rules import Rules
from .scorecard import Scorecard
from .state import Flip, GiveBack, Resolve, Reveal, State
from .tokens import BEANS, KINDS, PRESETS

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

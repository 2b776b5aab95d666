"""Game review: how much of a result was luck, and how much was decisions."""

from .ledger import Ledger
from .review import Review

__all__ = ["Review"]

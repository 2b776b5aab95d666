"""Game review: how much of a result was luck, and how much was decisions."""

from .review import Ledger, Review

__all__ = ["Ledger", "Review"]

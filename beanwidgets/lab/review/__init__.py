"""Game review: how much of a result was luck, and how much was decisions."""

from .review import Review

__all__ = ["Review"]

"""Jumble on a board, in words and in pictures."""

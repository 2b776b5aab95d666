"""Moon Beans on a board, in words and in pictures."""

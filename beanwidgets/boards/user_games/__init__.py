"""The definition of a user's game: plain words, a plain board, and a bot at random."""

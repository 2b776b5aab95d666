"""The box for a game that a user has written: plain words, a plain board, and a bot at random."""

"""Exact forecasts: the game as a Markov chain, solved with sparse arrays."""

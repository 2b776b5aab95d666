"""Games for learning agents, through PettingZoo."""

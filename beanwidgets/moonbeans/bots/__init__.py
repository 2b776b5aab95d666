"""Moon Beans' bots, in plain Python. Their compiled twins are in `kernel`."""

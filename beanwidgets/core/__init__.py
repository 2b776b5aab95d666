"""What both games share: the game loop, chance, saves and errors."""

"""For a game's designer: how a game plays, and how its variants compare."""

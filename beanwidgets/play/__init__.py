"""The title screen, and the puzzles."""

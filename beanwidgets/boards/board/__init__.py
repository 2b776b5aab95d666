"""The live board of one game."""

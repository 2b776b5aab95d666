"""Users' files: reading and writing them safely, and the saved-game format."""

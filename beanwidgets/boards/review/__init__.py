"""A game's review, on screen and as a page."""

"""The games that are played in a room."""

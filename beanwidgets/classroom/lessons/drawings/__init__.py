"""Pictures as nodes, so that the screen and the paper draw the same thing."""

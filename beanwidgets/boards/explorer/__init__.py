"""The explorer, where a table is changed and simulated."""

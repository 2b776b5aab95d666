"""Exercises, a class's data and results, and sheets to print."""

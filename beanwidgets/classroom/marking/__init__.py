"""Exercises, and how their answers are marked."""

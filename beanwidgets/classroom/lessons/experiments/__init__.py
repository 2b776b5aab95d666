"""Experiments: the computer rolls, and a chart follows."""

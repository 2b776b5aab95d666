"""Lessons: one Markdown source each, unfolded on screen a step at a time, or printed."""

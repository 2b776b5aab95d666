"""The workshop, where a bot is built with sliders, watched, and tried out."""

"""Jumble's positions, dice, rules and house rules."""

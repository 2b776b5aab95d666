"""Jumble's bots."""

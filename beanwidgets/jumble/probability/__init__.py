"""Jumble's exact chances and waiting times."""

"""Serves activities to a class, and stores their work."""

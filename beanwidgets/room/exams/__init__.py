"""A class's tests."""

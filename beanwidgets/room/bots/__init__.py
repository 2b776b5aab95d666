"""The bots that a class builds in the workshop, and their league."""

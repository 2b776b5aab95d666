"""Processes that do slow work, so that it holds up no click."""

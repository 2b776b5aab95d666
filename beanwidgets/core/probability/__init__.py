"""Chances, distributions, forecasts and waiting times."""

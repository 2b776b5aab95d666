"""Simulation, tournaments and review."""

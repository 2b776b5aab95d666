"""Moon Beans' exact chances, waiting times and best flips."""

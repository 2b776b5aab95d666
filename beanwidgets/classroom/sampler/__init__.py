"""The sampler: a chance model that is built by hand, and then run."""

"""A league for a class: the bots that were handed in, and a page of the results."""

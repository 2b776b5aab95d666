"""When something first happens: in fractions, else in floats, else by sampling.

`listing` turns a walk into one row of chances for each position that a round can start from.
`following` pushes chance through those rows, and `sampling` plays the walk where they are too many.
"""

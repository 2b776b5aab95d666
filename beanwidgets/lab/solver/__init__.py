"""The general solver: exact values for any rules whose positions fit in memory.

`listing` finds the positions, `layers` puts them in an order in which each can be solved after
all that it leads to, `equations` solves one layer, and `table` keeps the results.
"""

"""Leagues: many bots, any of which may fail.

A `Season` hands out `Order`s, round by round. A `MatchPlayer` carries them out, in a process that
a `Worker` watches over. `Standings` ranks the results.
"""

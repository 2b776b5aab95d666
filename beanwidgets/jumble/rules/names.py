"""Jumble's numbers of colours, in words."""

from __future__ import annotations

from ...core.text.words import tr_as

#: For each number of colours: that many; and the last card, as "the fifth card" has it.
NUMBERS = {
    2: tr_as("colours", "two"),
    3: tr_as("colours", "three"),
    4: tr_as("colours", "four"),
    5: tr_as("colours", "five"),
    6: tr_as("colours", "six"),
    7: tr_as("colours", "seven"),
}
ORDINALS = {
    2: tr_as("card in order", "second"),
    3: tr_as("card in order", "third"),
    4: tr_as("card in order", "fourth"),
    5: tr_as("card in order", "fifth"),
    6: tr_as("card in order", "sixth"),
    7: tr_as("card in order", "seventh"),
}

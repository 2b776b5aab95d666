"""What Jumble's faces, and its numbers of colours, are called."""

from __future__ import annotations

#: For each number of colours: that many, and the last of them.
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}

ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}

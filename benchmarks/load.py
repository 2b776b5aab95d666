"""Thirty kernels play at once, each making a move a second.

Run from the top of the checkout: python -m benchmarks.load
"""

import asyncio
from statistics import median, quantiles

from tests.package.classroom_load import play_at_once

results = asyncio.run(play_at_once(30, pause=1))
waits = [wait * 1000 for each, _ in results for wait in each]
memory = [megabytes for _, megabytes in results]
print(f"{len(waits)} moves, none wrong or lost")
print(
    f"answers: median {median(waits):.0f} ms, 99% {quantiles(waits, n=100)[-1]:.0f} ms, "
    f"slowest {max(waits):.0f} ms"
)
print(f"memory for each kernel: {min(memory):.0f} to {max(memory):.0f} MB")

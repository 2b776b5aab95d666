"""The process that compiles every game's kernel ahead of need, for each of its bots."""

from __future__ import annotations

import os
import sys

import numpy as np

from ..boards.game import GAMES
from ..core.game.bots import Bot
from ..lab.simulation.engine import Engine
from ..lab.simulation.job import Job
from ..play import offers


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    for key, (_, definition) in GAMES.items():
        record = offers.usual(key)
        job = Job(record.referee, definition.accelerators, record.bots)
        bots: list[Bot] = [definition.bots.default]
        if definition.bot_kit:
            bots.append(definition.bot_kit.bot(definition.bot_kit.read({})))
        bots += definition.bots.kinds()
        if kernel := job.kernel():
            for bot in bots:
                if not kernel.is_warm((bot, bot)):
                    Engine(job._replace(bots=(bot, bot)), 10**9).play(0, np.arange(0))


if __name__ == "__main__":
    main()

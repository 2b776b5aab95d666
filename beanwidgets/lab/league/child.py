"""The process in which a league's entries run. It reads orders, and writes their outcomes.

It starts in a scratch folder, and stops when its input closes.
"""

from __future__ import annotations

import mmap
import os
import pickle
import queue
import shutil
import sys
import threading
import traceback
import warnings
from pathlib import Path
from typing import IO, Any

from ...core.errors import BeanError
from ...core.probability.forecast import finish
from .guard import Pulse
from .match_player import MatchPlayer


def _listen(pipe: IO[bytes], messages: queue.SimpleQueue[Any], folder: Path) -> None:
    try:
        while True:
            messages.put(pickle.load(pipe))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)


def main(pulse_file: Path) -> None:
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a bot prints goes nowhere, and its input() finds nothing to read.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    warnings.simplefilter("ignore")
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(asked, messages, pulse_file.parent), daemon=True).start()
    with pulse_file.open("r+b") as file:
        pulse = Pulse(mmap.mmap(file.fileno(), 0))
    sys.path[:], contest = messages.get()
    player = None
    while True:
        order = messages.get()
        try:
            player = player or MatchPlayer(pickle.loads(contest), pulse)
            answer: object = finish(player.carry_out(order))
        except BeanError as error:
            answer = type(error)(str(error))
        except Exception:
            answer = BeanError(f"The league's worker failed.\n{traceback.format_exc()}")
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]))

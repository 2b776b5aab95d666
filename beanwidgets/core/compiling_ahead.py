"""Compiling the games' kernels in the background, as one of our commands starts.

Numba keeps them on disk, so only the first start after installing takes long.
"""

from __future__ import annotations

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

#: Holds the number of the process that is compiling. A user sets it to "off" to have none.
VARIABLE = "BEANWIDGETS_COMPILER"


def start(module: str) -> None:
    """Run this module, which compiles. Whatever is started from now on can ask `is_under_way`."""
    if os.environ.get(VARIABLE) == "off" or find_spec("numba") is None or is_under_way():
        return
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    compiler = subprocess.Popen(
        [sys.executable, "-m", module, VARIABLE],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],
        creationflags=flags,
    )
    os.environ[VARIABLE] = str(compiler.pid)


def is_under_way() -> bool:
    number = os.environ.get(VARIABLE, "")
    if not number.isdecimal():
        return False
    import psutil

    try:
        # Once it has ended, it has no command line, or its number is another program's.
        return VARIABLE in psutil.Process(int(number)).cmdline()
    except psutil.Error:
        return False

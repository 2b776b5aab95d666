"""Clocks shared by the benchmarks."""

import subprocess
import sys
import time


def timed(work):
    """(seconds, result) of one call."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def best(work, repeats=3):
    return min(timed(work)[0] for _ in range(repeats))


def in_new_python(setup, code, env=None):
    """(seconds, peak megabytes) for `code` in a fresh interpreter."""
    script = (
        f"import time\n{setup}\nbegan = time.perf_counter()\n{code}\n"
        "print('', time.perf_counter() - began, "
        "next(int(l.split()[1]) for l in open('/proc/self/status') if 'VmHWM' in l) / 1024)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, env=env)
    return tuple(map(float, printed.split()[-2:]))

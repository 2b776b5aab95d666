"""A room of 30 and a room of 300, on one core, with each student acting every two seconds.

Run from the top of the checkout, on Linux: python -m benchmarks.room [LESSON]
"""

import asyncio
import gc
import os
import sys
import tempfile
import time
from statistics import median, quantiles

import psutil

import beanwidgets as bw
from beanwidgets.room.storage.folders import settings_in
from tests.package.classroom_load import kernel, printed
from tests.room.classes import kill
from tests.room.crowd import Pupil, assemble, settle

LESSON = int(sys.argv[1]) if sys.argv[1:] else 1
PAUSE, SECONDS = 2, 90
#: A lesson takes about this many clicks. Each student starts somewhere among them.
CLICKS_IN_A_LESSON = 90


def on_one_core(folder, lesson=None):
    """The server and its helpers get the first core, and the students the rest."""
    first, *others = CORES
    os.sched_setaffinity(0, [first])
    room = bw.Room(lesson, folder=folder)
    os.sched_setaffinity(0, others or [first])
    return room


def megabytes(pid):
    server = psutil.Process(pid)
    return [process.memory_info().rss / 1e6 for process in (server, *server.children())]


async def head_start(pupil, clicks):
    for _ in range(clicks):
        await pupil.act()
        await asyncio.sleep(0.05)


async def keep_acting(pupil, until, waits):
    await asyncio.sleep(pupil.chance.uniform(0, PAUSE))
    while time.monotonic() < until:
        waits.append(await pupil.act())
        await asyncio.sleep(PAUSE * pupil.chance.uniform(0.5, 1.5) - waits[-1])


async def measure(size, folder):
    room = on_one_core(folder, LESSON)
    teacher, pupils = await assemble(room, size)
    wall = Pupil(room.url, 0, role="projector", secret=settings_in(room.folder).key("projector"))
    await wall.open()
    await asyncio.gather(
        *(head_start(p, i * CLICKS_IN_A_LESSON // size) for i, p in enumerate(pupils))
    )
    await teacher.do("show", tab="questions", student=None)
    await wall.do("slide", key="step 3")
    gc.collect()
    gc.disable()  # The students' own pauses would be counted as the room's.
    waits, memory, until = [], [0], time.monotonic() + SECONDS
    busy = -sum(psutil.Process(room.pid).cpu_times()[:2])
    acting = asyncio.gather(*(keep_acting(pupil, until, waits) for pupil in pupils))
    while not acting.done():
        memory = max(memory, megabytes(room.pid), key=sum)
        await asyncio.sleep(1)
    await acting
    gc.enable()
    busy += sum(psutil.Process(room.pid).cpu_times()[:2])
    await settle(pupils)
    before = [pupil.seen() for pupil in pupils]
    kill(room)
    room = on_one_core(folder)
    for pupil in (teacher, wall, *pupils):
        await pupil.close()
    for pupil in pupils:
        await pupil.open()
    lost = sum(pupil.seen() != seen for pupil, seen in zip(pupils, before, strict=True))
    room.close()
    cuts = [1000 * cut for cut in quantiles(waits, n=100)]
    print(
        f"{size} students, {len(waits):,} clicks: median {1000 * median(waits):.1f} ms, "
        f"95% {cuts[94]:.1f} ms, 99% {cuts[98]:.1f} ms, slowest {1000 * max(waits):.0f} ms"
    )
    print(f"  the server was busy for {busy / SECONDS:.0%} of the time")
    print(f"  memory: {sum(memory):.0f} MB ({' + '.join(f'{part:.0f}' for part in memory)})")
    print(f"  screens that differ after SIGKILL and a restart: {lost}")
    return cuts[94], sum(memory), lost


async def one_kernel():
    async with kernel() as (manager, client):
        code = f"import beanwidgets as bw; w = bw.Lesson({LESSON}, 'A', None).widget; print(1)"
        await printed(client, code)
        return psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6


CORES = sorted(os.sched_getaffinity(0))
results = {}
for size in (30, 300):
    with tempfile.TemporaryDirectory() as scratch:
        try:
            results[size] = asyncio.run(measure(size, scratch))
        finally:
            bw.Room(folder=scratch).close()
(small, little, _), (large, much, _) = results[30], results[300]
print(f"95th percentile, 300 against 30: {large / small:.2f} times")
print(
    f"memory for each student: {much / 300:.2f} MB in all, {(much - little) / 270:.2f} MB for one "
    f"more, against {asyncio.run(one_kernel()):.0f} MB for a kernel with the lesson open"
)
sys.exit(sum(lost for *_, lost in results.values()))

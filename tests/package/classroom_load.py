"""A class on one server: many real kernels, each clicking through a game at the same time."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

import psutil
from jupyter_client import AsyncKernelManager

import beanwidgets as bw

from ..addresses import kernel_address


def new_game(seed):
    return f"bw.MoonBeans(tokens='quick', seed={seed})" if seed % 2 else f"bw.Jumble(seed={seed})"


@asynccontextmanager
async def kernel():
    with kernel_address() as address:
        manager = AsyncKernelManager(**address)
        await manager.start_kernel()
        client = manager.client()
        try:
            # Stopping a heartbeat that has only just started can hang, and the manager needs none.
            client.start_channels(hb=False)
            await client.wait_for_ready(120)
            yield manager, client
        finally:
            await manager.shutdown_kernel(now=True)
            client.stop_channels()


async def answer(client, wanted):
    """The messages that the kernel sends, up to the first that is wanted."""
    messages = [await client.get_iopub_msg(timeout=240)]
    while not wanted(messages[-1]):
        assert messages[-1]["msg_type"] != "error", messages[-1]["content"]
        messages.append(await client.get_iopub_msg(timeout=240))
    return messages


async def printed(client, code):
    client.execute(code)
    return (await answer(client, lambda m: m["msg_type"] == "stream"))[-1]["content"][
        "text"
    ].split()


async def student(seed, manager, client, everyone_ready, pause):
    code = f"import beanwidgets as bw; game = {new_game(seed)}; w = game.widget"
    comm, rev = await printed(client, f"{code}; print(w.model_id, w.view['rev'])")
    await everyone_ready()
    twin, waits = eval(new_game(seed), {"bw": bw}), []

    async def send(**content):
        nonlocal rev
        data = {"method": "custom", "content": {"id": "x", "rev": int(rev), **content}}
        client.shell_channel.send(client.session.msg("comm_msg", {"comm_id": comm, "data": data}))
        replies = await answer(
            client, lambda m: m["content"].get("data", {}).get("method") == "custom"
        )
        assert replies[-1]["content"]["data"]["content"] == {"id": "x"}
        for reply in replies:
            rev = reply["content"].get("data", {}).get("state", {}).get("view", {}).get("rev", rev)

    while not twin.over:
        move = None if twin.to_act is None else twin.default_bot(twin.state)[len(waits) % 2 - 1]
        began = time.perf_counter()
        await send(action="roll" if move is None else "play", move=move)
        waits.append(time.perf_counter() - began)
        twin.roll() if move is None else twin.play(move)
        await send(action="think")
        await asyncio.sleep(pause)
    assert await printed(client, "print(game.history)") == str(twin.history).split()
    return waits, psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6


async def play_at_once(students, pause=0.0):
    """Each student's waits in seconds, and their kernel's memory in megabytes."""
    kernels, ready, go = [], [], asyncio.Event()

    async def everyone_ready():
        ready.append(True)
        if len(ready) == students:
            go.set()
        await go.wait()

    async with AsyncExitStack() as running:
        for _ in range(students):
            kernels.append(await running.enter_async_context(kernel()))
        games = (student(i, *started, everyone_ready, pause) for i, started in enumerate(kernels))
        return await asyncio.gather(*games)

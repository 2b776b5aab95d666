"""Addresses for the servers and kernels that tests start, which no other process will take first.

Jupyter asks the system for free ports, lets go of them, and has the kernel bind them a second
later. Meanwhile the system may give one to another test's process, and the kernel dies.
"""

import os
import secrets
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path

# Linux, macOS and Windows hand out ports by themselves only from 32768 up.
NEVER_HANDED_OUT = range(20_000, 32_768)
# On Windows, ZeroMQ may lack socket files.
TRANSPORT = "tcp" if os.name == "nt" else "ipc"


def free_port():
    for _ in range(100):
        port = secrets.choice(NEVER_HANDED_OUT)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
    raise OSError("Found no free port on 127.0.0.1")


@contextmanager
def socket_folder():
    """A socket's path may have only 103 characters, too few for one under pytest's folders."""
    with tempfile.TemporaryDirectory(prefix="k", dir=None if os.name == "nt" else "/tmp") as name:
        yield Path(name)


@contextmanager
def kernel_address():
    """The settings of a KernelManager for one kernel."""
    with socket_folder() as folder:
        yield {"transport": TRANSPORT, "connection_file": str(folder / "kernel.json")}

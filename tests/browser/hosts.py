"""Real servers on this machine's loopback address, and a notebook driven through a browser."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager, suppress

import nbformat
import psutil
from playwright.sync_api import expect

from ..addresses import TRANSPORT, free_port, socket_folder

TOKEN = "test-token"
# Nothing here may look for news or updates on the network.
LAB_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port={port}",
    f"--IdentityProvider.token={TOKEN}",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def private_settings(home, runtime):
    """The environment variables that keep a server's settings and files to itself."""
    settings = home / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    (home / "config").mkdir(exist_ok=True)
    for name in ("jupyter_config.json", "voila.json"):
        (home / "config" / name).write_text(json.dumps({"KernelManager": {"transport": TRANSPORT}}))
    folders = {
        "JUPYTER_CONFIG_DIR": home / "config",
        "JUPYTER_DATA_DIR": home / "data",
        "JUPYTER_RUNTIME_DIR": runtime,
        "JUPYTERLAB_SETTINGS_DIR": home / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": home / "workspaces",
        "IPYTHONDIR": home / "ipython",
        "XDG_CONFIG_HOME": home / "xdg",
        "XDG_STATE_HOME": home / "xdg",
    }
    return {"MARIMO_SKIP_UPDATE_CHECK": "1"} | {key: str(path) for key, path in folders.items()}


@contextmanager
def serve(arguments, home, python=(sys.executable,), env=None):
    """Run `python -m ...` with private settings, and yield its address once it answers."""
    with socket_folder() as runtime:
        env = {**(env or os.environ), **private_settings(home, runtime)}
        with running(arguments, home, python, env) as address:
            yield address


@contextmanager
def running(arguments, home, python, env):
    port = free_port()
    log = home / "server.log"
    command = [*python, "-m", *(str(word).replace("{port}", str(port)) for word in arguments)]
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=home, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while True:
            try:
                socket.create_connection(("127.0.0.1", port), 1).close()
                break
            except OSError:
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        if server.poll() is None:
            family = psutil.Process(server.pid).children(recursive=True)
            server.kill()
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


@contextmanager
def page_with_no_code(home, *flags):
    """Run `beanwidgets play`, and yield its address and the token that it made up."""
    command = ["beanwidgets", "play", "--no-browser", "--port={port}", *flags]
    with serve(command, home) as address:
        deadline = time.monotonic() + 60
        # The port opens a moment before the token is printed.
        while not (found := re.search(r"token=([0-9a-f]+)\s", (home / "server.log").read_text())):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield address, found[1]


def status_of(url):
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            return response.status, response.url
    except urllib.error.HTTPError as error:
        return error.code, error.url


class Notebook:
    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, address, folder, cells, route="lab/workspaces/{id}/tree"):
        name = uuid.uuid4().hex[:8]
        self.page, self.path = page, folder / f"{name}.ipynb"
        self.url = f"{address}/{route.format(id=name)}/{name}.ipynb?token={TOKEN}"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        sources = ["import beanwidgets as bw\n" + cells[0], *cells[1:]]
        book = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in sources],
            metadata={"kernelspec": kernel},
        )
        nbformat.write(book, self.path)
        self.open()

    def open(self):
        self.page.goto(self.url)
        self.ready()

    def ready(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        )
        self.page.evaluate("() => window.jupyterapp.restored.then(() => {})")

    def command(self, name, **args):
        run = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(run, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def run(self, index, wait=True):
        self.page.evaluate(f"() => {{ {self.PANEL}.content.activeCellIndex = {index} }}")
        if wait:
            self.command("notebook:run-cell")
        else:
            self.page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell') }")

    def kernel(self, call):
        self.page.evaluate(f"() => {self.PANEL}.sessionContext.{call}.then(() => {{}})")

    def python(self, code):
        """What code prints in the kernel. None if dropped, as it is just after an error."""
        script = f"""async (code) => {{
            const future = {self.PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
            let text = "";
            future.onIOPub = ({{ content }}) => {{ text += content.text ?? content.evalue ?? "" }};
            const {{ status }} = (await future.done).content;
            return status === "aborted" ? null : text.trim();
        }}"""
        return self.page.evaluate(script, code)

    def interrupt(self, index):
        """Stop a running cell, and wait until the kernel takes code again."""
        self.command("notebook:interrupt-kernel")
        expect(self.output(index)).to_contain_text("KeyboardInterrupt")
        while self.python("pass") is None:
            time.sleep(0.05)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def board(self, index=0):
        board = self.page.locator(".board").nth(index)
        board.dispatch_event("wheel")  # As a person scrolls, which ends a new board's arrival.
        board.scroll_into_view_if_needed()
        return board


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def settled(board):
    """Wait until the board takes clicks, and return what it is waiting for."""
    expect(board).to_have_attribute("data-turn", re.compile("^(?!waiting|showing)"))
    return board.get_attribute("data-turn")


def act(board, action):
    """Do something that makes a move, and wait for the answer to be shown."""
    before = board.get_attribute("data-rev")
    action()
    expect(board).not_to_have_attribute("data-rev", before)
    return settled(board)


def set_option(board, name, value):
    button(board, "Speed & options").click()
    if isinstance(value, bool):
        board.get_by_label(name).set_checked(value)
    else:
        board.get_by_label(name, exact=True).last.select_option(label=value)
    button(board, "Close").click()


def play_by_clicking(board):
    """Finish a game as a person would, remembering only the tokens that were on screen."""
    seen, turn = {}, settled(board)
    for _ in range(2000):
        if turn == "over":
            return
        if turn == "flip":
            target = board.locator(f'[data-slot="{choose_slot(board, seen)}"]')
        elif turn == "roll":
            target = button(board, "Roll!")
        else:
            target = board.locator("[data-next]").first
        turn = act(board, target.click)
    raise AssertionError("The game did not end")


def choose_slot(board, seen):
    labels = board.locator(".token").evaluate_all("all => all.map(t => t.ariaLabel)")
    states = [label.split(": ")[1].split(",")[0] for label in labels]
    down = [slot for slot, state in enumerate(states) if state == "face down"]
    up = {s: kind for s, kind in enumerate(states) if kind not in ("face down", "empty")}
    seen.update(up)
    seen["flips"] = flips = seen.get("flips", 0) + 1
    partners = [slot for slot in down if slot in seen and seen[slot] in up.values()]
    if partners:
        del seen[partners[0]]  # A shuffle may have moved it, so it gets one try.
        return partners[0]
    return down[flips * 7919 % 104729 % len(down)]

import json
import os
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from beanwidgets.launch import cli, contents, server

from ..browser.hosts import LAB_FLAGS, TOKEN, serve


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """The flags that JupyterLab would be started with, under this configuration."""
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    started = []
    monkeypatch.setattr(server, "serve", lambda command: started.append(command) or 0)

    def start(*words, config="", file="jupyter_server_config.py"):
        (tmp_path / file).write_text(config)
        assert cli.main(list(map(str, words))) == 0
        return dict(flag.lstrip("-").partition("=")[::2] for flag in started[-1][1:])

    return start


@pytest.mark.parametrize(
    ("file", "config"),
    [
        ("jupyter_server_config.py", "c.ServerApp.root_dir = {root}"),
        ("jupyter_lab_config.json", '{{"ServerApp": {{"root_dir": {root}}}}}'),
        ("jupyter_notebook_config.py", "c.NotebookApp.notebook_dir = {root}"),
    ],
)
def test_the_notebooks_go_inside_a_configured_root(launch, tmp_path, file, config):
    flags = launch(config=config.format(root=json.dumps(str(tmp_path / "school"))), file=file)
    assert (tmp_path / "school" / "beanwidgets-notebooks" / "welcome.ipynb").exists()
    assert flags["LabApp.default_url"] == "/lab/tree/beanwidgets-notebooks/welcome.ipynb"
    assert "ServerApp.root_dir" not in flags


def test_a_named_folder_outranks_the_root_only_if_it_lies_outside(launch, tmp_path):
    root = ("--ServerApp.root_dir", tmp_path / "school")
    inside = launch("--dir", tmp_path / "school" / "7 B", *root)
    assert inside["LabApp.default_url"] == "/lab/tree/7%20B/welcome.ipynb"
    outside = launch("--dir", tmp_path / "home", config=f"c.ServerApp.root_dir = '{root[1]}'")
    assert outside["ServerApp.root_dir"] == str(tmp_path / "home")


def test_a_configured_server_really_keeps_its_root_and_its_contents_manager(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "school").mkdir()
    (tmp_path / "config" / "jupyter_server_config.py").write_text(
        "from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager\n"
        "class Schools(AsyncLargeFileManager):\n"
        "    async def get(self, *args, **kwargs):\n"
        "        return {**await super().get(*args, **kwargs), 'mimetype': 'school'}\n"
        "c.ServerApp.contents_manager_class = Schools\n"
        f"c.ServerApp.root_dir = {str(tmp_path / 'school')!r}\n"
    )
    with serve(["beanwidgets", *LAB_FLAGS], tmp_path) as address:
        url = f"{address}/api/contents/beanwidgets-notebooks/welcome.ipynb?token={TOKEN}"
        with urllib.request.urlopen(url, timeout=60) as response:
            assert json.load(response)["mimetype"] == "school"


def test_messages_go_undelayed_unless_the_server_has_its_own_way_to_kernels(launch):
    setting = "ServerApp.kernel_websocket_connection_class"
    assert launch()[setting].endswith("Undelayed")
    assert setting not in launch(config=f"c.{setting} = 'school.Connection'")
    assert setting not in launch(config="c.GatewayClient.url = 'http://127.0.0.1:1'")


def test_keys_are_left_out_unless_asked_for_and_those_there_are_warned_of(launch, tmp_path, capsys):
    folder = tmp_path / "class"
    for flags in ([], ["--no-keys"], ["--keys", "--no-keys"]):
        launch("--dir", folder, *flags)
    assert not list(folder.rglob("answer-keys")) and list(folder.rglob("class-results.ipynb"))
    assert "ServerApp.contents_manager_class" in launch("--dir", folder, "--keys")
    assert "answer keys" not in capsys.readouterr().err
    launch("--dir", folder)
    assert str(Path("lessons", "answer-keys")) in capsys.readouterr().err


def test_nulls_in_a_notebook_do_not_stop_it_opening():
    dead = {"metadata": {"beanwidgets": {"process": -1}}, "data": {contents.WIDGET: {}}}
    odd = [None, {"metadata": None}, {**dead, "data": None}, {"metadata": {"beanwidgets": 3}}]
    contents.drop_dead_widgets({"cells": [None, {"outputs": None}, {"outputs": [*odd, dead]}]})
    assert dead["data"] == {}


def test_ctrl_c_leaves_the_server_to_stop_itself():
    """As on Windows, where the command waits for the server and Ctrl-C reaches them both."""
    slow = (
        "import signal, sys, time\n"
        "signal.signal(signal.SIGINT, lambda *details: print('asked', flush=True))\n"
        "print('up', flush=True); input(); time.sleep(0.5); sys.exit(7)"
    )
    command = (
        "import signal, sys; from beanwidgets.launch.server import run_to_its_end\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.exit(run_to_its_end([sys.executable, '-c', {slow!r}]))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", command], start_new_session=True, **pipes) as run:
        assert run.stdout.readline() == "up\n"
        os.killpg(run.pid, signal.SIGINT)
        assert run.stdout.readline() == "asked\n"
        run.communicate("\n")
    assert run.returncode == 7

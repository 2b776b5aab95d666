"""Starting a Jupyter server, within what its owner has already configured."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from . import notebooks

if TYPE_CHECKING:
    from traitlets.config import Config

FOLDER = "beanwidgets-notebooks"
_UNDELAYED = f"{__package__}.connection.Undelayed"

#: Where Jupyter takes its top folder from, the strongest first. The later ones are older names.
_ROOT_SETTINGS = (
    ("AsyncLargeFileManager", "root_dir"),
    ("FileContentsManager", "root_dir"),
    ("ContentsManager", "root_dir"),
    ("ServerApp", "root_dir"),
    ("ServerApp", "notebook_dir"),
    ("NotebookApp", "notebook_dir"),
)


def lab(chosen: str | None, flags: list[str], *, keys: bool) -> int:
    """Open JupyterLab on the welcome notebook. `chosen` is the folder that --dir named."""
    config = _configuration(flags)
    root = next(filter(None, (config[app].get(name) for app, name in _ROOT_SETTINGS)), None)
    root = root and Path(root).expanduser().resolve()
    folder = Path(chosen or FOLDER).expanduser().resolve()
    ours = {}
    if root and not folder.is_relative_to(root):
        if chosen is None:
            folder = root / FOLDER
        else:  # What was asked for just now outranks a setting.
            root = None
            ours = {f"{app}.root_dir": str(folder) for app, _ in _ROOT_SETTINGS[:4]}
    welcome = notebooks.copy_to(folder, keys=keys).relative_to(root or folder)
    print(f"Your notebooks are in {folder}", flush=True)
    if not root:
        os.chdir(folder)
    ours["LabApp.default_url"] = f"/lab/tree/{quote(welcome.as_posix())}"
    if not any(config[app].get("contents_manager_class") for app in ("ServerApp", "NotebookApp")):
        ours["ServerApp.contents_manager_class"] = f"{__package__}.contents.StillBoards"
    gateway = config.GatewayClient.get("url") or os.environ.get("JUPYTER_GATEWAY_URL")
    if not gateway and not config.ServerApp.get("kernel_websocket_connection_class"):
        ours["ServerApp.kernel_websocket_connection_class"] = _UNDELAYED
    given = {flag.split("=")[0].lstrip("-") for flag in flags}
    defaults = [f"--{name}={value}" for name, value in ours.items() if name not in given]
    return serve(["jupyterlab", *defaults, *flags])


def _configuration(flags: list[str]) -> Config:
    """Jupyter's own configuration files, under the flags that were given."""
    from jupyter_core.application import JupyterApp

    values = {}
    for flag, following in zip(flags, [*flags[1:], ""], strict=False):
        name, equals, value = flag.lstrip("-").partition("=")
        if flag.startswith("-"):
            values[name] = value if equals else following
    app = JupyterApp(config_file=values.get("config", ""))
    for file in ("jupyter_notebook_config", "jupyter_server_config", "jupyter_lab_config"):
        app.config_file_name = file
        app.load_config_file()
    for name, value in values.items():
        section, dot, setting = name.partition(".")
        if dot and section[:1].isupper():
            app.config[section][setting] = value
    return app.config


def serve(module_and_flags: list[str]) -> int:
    command = [sys.executable, "-m", *module_and_flags]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Ctrl-C and `kill` then reach the server itself.
    return run_to_its_end(command)


def run_to_its_end(command: list[str]) -> int:
    """Windows sends Ctrl-C to the server too. `subprocess.run` would kill it as it tidies up."""
    server = subprocess.Popen(command)
    while True:
        try:
            return server.wait()
        except KeyboardInterrupt:
            continue

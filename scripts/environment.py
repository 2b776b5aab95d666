"""A private Python environment for the checkout, made on first use."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def programs(folder: Path) -> Path:
    return folder / ("Scripts" if os.name == "nt" else "bin")


def prepare(folder: Path, *requirements: str) -> Path:
    """Install into `folder` unless that was done for this pyproject.toml. Returns its Python."""
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(f"beanwidgets needs Python 3.10 or newer, and this is {sys.version.split()[0]}.")
    python, stamp = programs(folder) / "python", folder / "installed"
    recipe = (ROOT / "pyproject.toml").read_bytes() + repr((ROOT, requirements)).encode()
    wanted = hashlib.sha256(recipe).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder.name}. This takes a minute or two, once.", flush=True)
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")

    def succeeds(*command: str) -> bool:
        return subprocess.run([python, "-m", *command], cwd=ROOT, check=False).returncode == 0

    # uv is much quicker, but only pip reads a school's own pip settings, so it is the fallback.
    # A package's newest release may have no wheel for this computer, and need a compiler. Both
    # are told to take an older one that has.
    quick = ("uv", "pip", "install", "-q", "--compile-bytecode", "--only-binary", ":all:")
    pip = ("pip", "install", "--prefer-binary")
    if not succeeds(*pip, "-q", "pip>=25.1"):
        sys.exit("Nothing could be downloaded. Check the network, and run this command again.")
    has_uv = succeeds(*pip, "-q", "--only-binary", ":all:", "uv")
    installed = has_uv and succeeds(*quick, "--python", str(python), *requirements)
    if not installed and not succeeds(*pip, *requirements):
        sys.exit(
            "Installing failed, and the lines above say why. If they speak of building a package, "
            "it has no ready-made release for this computer and this Python: try another Python."
        )
    stamp.write_text(wanted)
    return python

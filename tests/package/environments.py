"""Other Pythons and other installs, made on the spot."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
OLDEST, NEWEST = "3.10", "3.14"


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "-q", *arguments], check=True, cwd=ROOT)


def find_python(version, scratch):
    """One that is here already, or conda-forge's, or else the version for uv to fetch."""
    for python in sorted(Path.home().glob(f".pyenv/versions/{version}.*/bin/python")):
        return python
    if shutil.which("micromamba"):
        create = ["micromamba", "create", "-qy", "-p", scratch / "python", "-c", "conda-forge"]
        subprocess.run([*create, f"python={version}"], check=True)
        return scratch / "python" / "bin" / "python"
    return version


def environment(scratch, *requirements, version=None):
    base = find_python(version, scratch) if version else sys.executable
    uv("venv", "--python", base, scratch / "env")
    python = scratch / "env" / "bin" / "python"
    uv("pip", "install", "--python", python, *requirements)
    return python


def without_write_access(folder, python):
    """Make a folder read-only, and return a command for a Python that must respect that."""
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    drop_privilege = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return [*drop_privilege, python]

"""A JupyterLite site: the lessons, for a class that has nothing installed."""

from __future__ import annotations

import base64
import hashlib
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata, util
from pathlib import Path

import nbformat

from ..core.errors import BeanError
from ..web.building.packing import files_of
from . import notebooks

#: Pyodide loads a package only when a cell names it, so each notebook asks for what ours imports.
_INSTALL = "%pip install -q beanwidgets"


def build(site: Path, flags: list[str], *, keys: bool) -> int:
    if not (util.find_spec("jupyterlite_core") and util.find_spec("jupyterlite_pyodide_kernel")):
        raise BeanError(
            "Building a site needs two more packages. Install them with:\n"
            f'  "{sys.executable}" -m pip install jupyterlite-core jupyterlite-pyodide-kernel'
        )
    if site.exists() and not (site / "jupyter-lite.json").exists() and any(site.iterdir()):
        raise BeanError(f"{site} holds other files. Name a new or empty folder for the site.")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        notebooks.copy_to(work / "files", keys=keys)
        for path in (work / "files").rglob("*.ipynb"):
            _add_install_cell(path)
        (work / "pypi").mkdir()
        # The widget packages go too, so that they match the site's own front-end extensions.
        for name in ("beanwidgets", "anywidget"):
            _wheel(name, work / "pypi")
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(site)]
        code = subprocess.run([*command, *flags], cwd=work, check=False).returncode
    if not keys:
        notebooks.warn_of_keys(site)  # An earlier build may have left them.
    if code == 0:
        print(f"Built {site}. To try it: python -m http.server --bind 127.0.0.1 -d {site}")
    return code


def _add_install_cell(path: Path) -> None:
    notebook = nbformat.read(path, 4)  # type: ignore[no-untyped-call]
    first = next(i for i, cell in enumerate(notebook.cells) if cell.cell_type == "code")
    notebook.cells.insert(first, nbformat.v4.new_code_cell(_INSTALL))  # type: ignore[no-untyped-call]
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


def _wheel(name: str, folder: Path) -> None:
    """Pack an installed pure-Python package, so that building a site needs no network."""
    installed, files = metadata.distribution(name), files_of(name)
    version = installed.version
    info = f"{name}-{version}.dist-info"
    files[f"{info}/METADATA"] = (installed.read_text("METADATA") or "").encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [
        f"{path},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode()[:-1]},{len(data)}"
        for path, data in files.items()
    ]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, data in files.items():
            wheel.writestr(path, data, zipfile.ZIP_DEFLATED)

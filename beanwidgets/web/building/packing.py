"""Python's packages as zips for a browser. The same files always give the same bytes."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping
from importlib import metadata, util
from pathlib import Path, PurePosixPath

Files = Mapping[str, bytes]

#: Each library that is fetched on demand: its modules, with the distributions that they are in.
LIBRARIES = {
    "reading": {"markdown_it": "markdown-it-py", "mdurl": "mdurl", "simpleeval": "simpleeval"},
    "chardet": {"chardet": "chardet"},
    "maths": {"latex2mathml": "latex2mathml"},
    "templates": {"jinja2": "jinja2", "markupsafe": "markupsafe"},
}
#: Each of these libraries has plain Python to use in place of its compiled parts.
_NOT_FOR_A_BROWSER = (".so", ".pyd", ".dylib", ".c", ".pyi", ".po")
_NOT_OF_THE_ENGINE = ("launch/", "room/", "web/building/", "classroom/lessons/sources/", "static/")
#: A review that is saved as a page holds the boards' code.
_STATIC = ("static/art.json", "static/widget.js")
_NOT_OF_NUMPY = {"tests", "f2py", "testing", "include", "_pyinstaller", "_examples"}


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Anybody may read it.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def files_of(module: str) -> dict[str, bytes]:
    """An installed module or package, by paths from the folder that it is in."""
    spec = util.find_spec(module)
    assert spec is not None and spec.origin is not None
    home = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    return {
        file.relative_to(home.parent).as_posix(): file.read_bytes()
        for file in [home, *sorted(home.rglob("*"))]
        if file.is_file() and not {"__pycache__", "examples"} & set(file.relative_to(home).parts)
    }


def _for_a_browser(files: Files) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if not path.endswith(_NOT_FOR_A_BROWSER)}


def engine(contents: str) -> bytes:
    files = {
        path: data
        for path, data in _for_a_browser(files_of("beanwidgets")).items()
        if not path.partition("/")[2].startswith(_NOT_OF_THE_ENGINE) or path.endswith(_STATIC)
    }
    return zipped({**files, "contents.json": contents.encode()})


def library(modules: Mapping[str, str]) -> bytes:
    """With each distribution's description and licence."""
    files: dict[str, bytes] = {}
    for module, distribution in modules.items():
        files |= files_of(module)
        for file in metadata.files(distribution) or []:
            is_wanted = file.name.upper().startswith(("METADATA", "LICEN", "COPYING"))
            if is_wanted and file.parts[0].endswith(".dist-info"):
                files[file.as_posix()] = file.read_binary()
    return zipped(_for_a_browser(files))


def numpy(wheel: bytes) -> bytes:
    """Without its tests and its tools for compilers, which are nearly half of it."""
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        paths = map(PurePosixPath, archive.namelist())
        wanted = (
            path
            for path in paths
            if path.suffix not in (".pyi", ".a", ".pxd") and not _NOT_OF_NUMPY & set(path.parts)
        )
        names = {str(path) for path in wanted} & set(archive.namelist())
        return zipped({name: archive.read(name) for name in names})

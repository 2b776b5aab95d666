"""The two files that a site needs from elsewhere. Each is fetched once, and checked at each use."""

from __future__ import annotations

import hashlib
import os
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from ...core.errors import BeanError
from ...core.offload import Report
from ...core.storage.files import write_bytes
from ...core.storage.work_files import contents
from ...core.text.words import tr

#: Names another folder to keep them in.
CACHE = "BEANWIDGETS_CACHE"
_MOST_BYTES, _PATIENCE_SECONDS = 15_000_000, 30


class Download(NamedTuple):
    url: str
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


#: js/package.json has the same version, and NumPy's wheel must be one for this version's Python.
PYODIDE = Download(
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Download(
    "https://files.pythonhosted.org/packages/03/bb/"
    "0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def fetched(download: Download, report: Report) -> bytes:
    folder = Path(os.environ.get(CACHE) or user_cache_path("beanwidgets", appauthor=False))
    file = folder / download.name
    data = contents(file) or b""
    if download.matches(data):
        return data
    report(tr("Fetching {file}. That is needed only once…", file=download.name))
    try:
        with urllib.request.urlopen(download.url, timeout=_PATIENCE_SECONDS) as response:
            data = bytes(response.read(_MOST_BYTES))
    except (OSError, HTTPException) as error:
        raise _not_fetched(download, folder, str(getattr(error, "reason", error))) from None
    if not download.matches(data):
        raise _not_fetched(download, folder, tr("something else came in its place"))
    with suppress(OSError, BeanError):  # It will be fetched again next time.
        folder.mkdir(parents=True, exist_ok=True)
        write_bytes(file, data)
    return data


def _not_fetched(download: Download, folder: Path, reason: str) -> BeanError:
    return BeanError(
        tr(
            "{file} could not be fetched ({reason}). Check the connection and try again. If your "
            "network blocks it, download {url} elsewhere, and put it in the folder {folder}",
            file=download.name,
            reason=reason,
            url=download.url,
            folder=str(folder),
        )
    )

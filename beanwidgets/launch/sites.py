"""`beanwidgets site`: a folder for any static host, or a SCORM zip."""

from __future__ import annotations

import webbrowser
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

from ..classroom import names
from ..classroom.lessons.lesson import checked_source
from ..classroom.lessons.reading.source import Source, open_source, shipped_files
from ..core.errors import BeanError
from ..core.storage.files import path_of, write_bytes
from ..core.storage.work_files import contents
from ..core.text.languages import chosen_language
from ..core.text.words import shown, tr
from ..room.server import addresses
from ..web.building import edition, packing
from ..web.building.edition import HASHED, PAGE

FOLDER = "beanwidgets-web"
#: Browsers keep work by address, so the port is always the same unless it is chosen.
PORT = 8877
_FOR_HOMEWORK = tr(
    "It holds its own answers, so it is for homework and practice. Tests belong in a room."
)


def _say(words: str) -> None:
    print(shown(words), flush=True)


def _chosen(lessons: Sequence[str]) -> list[Source]:
    return [checked_source(lesson) for lesson in dict.fromkeys(lessons)]


def is_a_site(folder: Path) -> bool:
    return b'id="beanwidgets-edition"' in (contents(folder / PAGE) or b"")


def build(folder: Path, lessons: Sequence[str] | None) -> None:
    _check_is_free(folder)
    sources = _chosen(lessons) if lessons else list(map(open_source, shipped_files()))
    home = edition.home_for(sources) if lessons else "games"
    _write(folder, edition.site_files(sources, _say, home=home, language=chosen_language()))
    _say(tr("The site is in {folder}. Copy that folder to any web host.", folder=folder))
    _say(_FOR_HOMEWORK)


def _check_is_free(folder: Path) -> None:
    """Hidden files, such as a repository's, are no sign of anybody's work."""
    if folder.is_dir():
        is_free = is_a_site(folder) or all(file.name[0] == "." for file in folder.iterdir())
    else:
        is_free = not folder.exists()
    if not is_free:
        raise BeanError(f"{folder} holds other files. Name a new or empty folder for the site.")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    """The page goes last, so that a folder which is being served always has a whole edition."""
    with suppress(OSError):  # Writing says why.
        (folder / HASHED).mkdir(parents=True, exist_ok=True)
    for path in sorted(files, key=lambda path: path == PAGE):
        write_bytes(folder / path, files[path])
    for file in (folder / HASHED).iterdir():
        if edition.HASHED_NAME.fullmatch(file.name) and f"{HASHED}/{file.name}" not in files:
            file.unlink()


def build_scorm(place: str | None, lessons: Sequence[str] | None) -> None:
    if not lessons or len(set(lessons)) > 1:
        raise BeanError("A SCORM zip holds one lesson. Name it, as in: --lesson 3 --scorm")
    (lesson,), file = _chosen(lessons), path_of(place or ".").absolute()
    if file.suffix.lower() != ".zip":
        file /= names.file_name(f"beanwidgets {lesson.name} scorm.zip").lower().replace(" ", "-")
    data = packing.zipped(edition.scorm_files(lesson, _say, chosen_language()))
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(file, data)
    _say(tr("Add {file} to your course as a SCORM package. Do not unzip it.", file=file))
    _say(_FOR_HOMEWORK)


class _Files(SimpleHTTPRequestHandler):
    #: Windows may say otherwise, and a browser runs a worker only if it is served as a script.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def send_head(self) -> BinaryIO | None:
        """Only the site's own files, and nothing else that lies in its folder."""
        folder, file = Path(self.directory), Path(self.translate_path(self.path))
        at_the_top = file in [folder / name for name in ("", PAGE, "offline.js", "licences.txt")]
        if at_the_top or (
            file.parent == folder / HASHED and edition.HASHED_NAME.fullmatch(file.name)
        ):
            return super().send_head()
        self.send_error(404)
        return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(folder: Path, port: int | None, *, browser: bool) -> None:
    port = PORT if port is None else port
    files = partial(_Files, directory=str(folder))
    try:
        server = ThreadingHTTPServer((addresses.LOOPBACK, port), files)
    except OSError as error:
        raise BeanError(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from None
    with server, suppress(KeyboardInterrupt):
        url = f"http://{addresses.LOOPBACK}:{server.server_port}/"
        _say(tr("The site is at {url} until you press Ctrl+C.", url=url))
        if browser:
            webbrowser.open(url)
        server.serve_forever()

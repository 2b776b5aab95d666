"""Every file of a site.

All but the page and the service worker are named by a hash of their contents. So a page can never
be given a file of another edition, and a new edition fetches only what has changed.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import re
import tarfile
from collections.abc import Sequence
from functools import cache

from ...classroom import names
from ...classroom.lessons.reading.source import Source
from ...classroom.practice.skills import skills_in
from ...core.activity import AT_THE_KEYBOARD
from ...core.display import art
from ...core.display.pages import render
from ...core.errors import BeanError
from ...core.offload import Report
from ...core.text.languages import ENGLISH, Language, languages, speaking
from ...core.text.words import localized, shown, tr
from ...core.views import words_for
from ...play.saved_games import SavedGames
from ..contents import Contents, LessonEntry
from ..running.links import link_to
from ..views import Edition, LessonChoice, SiteFile, TitleScreen
from . import downloads, packing
from .icon import icon

PAGE, HASHED = "index.html", "files"
HASHED_NAME = re.compile(r"[a-z]+-[0-9a-f]{12}\.[a-z]+")
#: Some hosts serve .mjs and .wasm wrongly, and many do not compress, so neither ending is used.
_OF_PYODIDE = {
    "loader.js": "pyodide.mjs",
    "runtime.js": "pyodide.asm.mjs",
    "python.bin": "pyodide.asm.wasm",
    "stdlib.zip": "python_stdlib.zip",
    "lock.json": "pyodide-lock.json",
}


def key_of(lesson: Source) -> str:
    """What a link calls it."""
    return lesson.name.removeprefix("Lesson ") if lesson.shipped else lesson.name


@cache
def _pyodide(package: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        streams = {name: archive.extractfile(f"package/{own}") for name, own in _OF_PYODIDE.items()}
        files = {name: stream.read() for name, stream in streams.items() if stream}
    files["python.bin"] = gzip.compress(files["python.bin"], 6, mtime=0)
    # Its list of packages would lead to another host.
    files["lock.json"] = json.dumps({**json.loads(files["lock.json"]), "packages": {}}).encode()
    return files


def _manifest(title: str, picture: SiteFile) -> bytes:
    """What a phone needs to put the site on its home screen."""
    source = picture["path"].removeprefix(f"{HASHED}/")
    icons = [{"src": source, "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}]
    about = {"name": title, "start_url": "../", "scope": "../", "display": "standalone"}
    return json.dumps({**about, "background_color": "#fff4ee", "icons": icons}).encode()


def _title_screen(lessons: Sequence[Source], language: Language) -> TitleScreen:
    choices = [
        LessonChoice(
            key=key_of(lesson),
            title=lesson.title,
            goal=lesson.about("goal"),
            ages=lesson.about("ages"),
            minutes=lesson.minutes,
        )
        for lesson in lessons
    ]
    view = SavedGames({}, lambda place, save: None).open_picker(None).view(AT_THE_KEYBOARD)
    return localized(TitleScreen(words=words_for(language), view=view, lessons=choices), language)


def _contents(lessons: Sequence[Source]) -> Contents:
    seen: set[str] = set()
    for lesson in lessons:
        called = {names.key_of(lesson.name), names.key_of(key_of(lesson))}
        if called & seen:
            raise BeanError(
                tr("Two of these lessons are called “{name}”. Rename one.", name=lesson.name)
            )
        seen |= called
    return Contents({key_of(each): LessonEntry(name=each.name, text=each.text) for each in lessons})


def site_files(
    lessons: Sequence[Source],
    report: Report,
    *,
    home: str = "games",
    language: Language | None = None,
    is_scorm: bool = False,
) -> dict[str, bytes]:
    """By their paths in the site's folder. `home` is the link that it opens with."""
    contents, written = _contents(lessons), dict[str, bytes]()

    def add(name: str, data: bytes) -> SiteFile:
        stem, _, ending = name.partition(".")
        path = f"{HASHED}/{stem}-{hashlib.sha256(data).hexdigest()[:12]}.{ending}"
        written[path] = data
        return SiteFile(path=path, size=len(data))

    own = {
        **_pyodide(downloads.fetched(downloads.PYODIDE, report)),
        "engine.zip": packing.engine(contents.text()),
        "page.js": art.bundle("site.js").encode(),
        "worker.js": art.bundle("site-worker.js").encode(),
        "icon.png": icon(),
    }
    files = {name.partition(".")[0]: add(name, data) for name, data in own.items()}
    wheel = downloads.fetched(downloads.NUMPY, report)
    libraries = {"numpy": add("numpy.zip", packing.numpy(wheel))}
    for name, modules in packing.LIBRARIES.items():
        libraries |= dict.fromkeys(modules, add(f"{name}.zip", packing.library(modules)))
    with speaking(language or ENGLISH):
        title = shown(lessons[0].title) if len(lessons) == 1 else "beanwidgets"
        files["manifest"] = add("manifest.json", _manifest(title, files["icon"]))
        edition = Edition(
            id="",
            files=files,
            libraries=libraries,
            titles={code: _title_screen(lessons, each) for code, each in languages().items()},
            language=language.code if language else "",
            home=home,
            has_practice=bool(skills_in(lessons)),
            is_scorm=is_scorm,
        )
        edition["id"] = hashlib.sha256(json.dumps(edition).encode()).hexdigest()[:16]
        written[PAGE] = render("site.html", title=title, edition=edition).encode()
        written["licences.txt"] = render("site-licences.txt", downloads=downloads).encode()
    if not is_scorm:
        written["offline.js"] = art.bundle("site-offline.js").encode()
    return written


def home_for(lessons: Sequence[Source]) -> str:
    """A site of chosen lessons opens on them."""
    return link_to("lesson", key_of(lessons[0])) if len(lessons) == 1 else "lessons"


def scorm_files(lesson: Source, report: Report, language: Language | None) -> dict[str, bytes]:
    files = site_files([lesson], report, home=home_for([lesson]), language=language, is_scorm=True)
    # The same for every edition of a lesson, so that a platform keeps its students' attempts.
    id = hashlib.sha256(names.key_of(lesson.name).encode()).hexdigest()[:12]
    with speaking(language or ENGLISH):
        manifest = render("imsmanifest.xml", id=id, title=lesson.title, paths=sorted(files))
    return {**files, "imsmanifest.xml": manifest.encode()}

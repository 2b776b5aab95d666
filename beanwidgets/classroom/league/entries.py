"""A league's entries: bots, or the files in a folder or in a school platform's zip."""

from __future__ import annotations

import linecache
import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, NamedTuple

from ...core.arguments import MAX_NAME, name_of
from ...core.errors import BeanError, show, suggestion
from ...core.game.bot_names import telling_names
from ...core.game.bots import Bot
from ...core.game.players import distinct
from ...core.storage.files import decode, path_of
from ...core.text.words import shown, tr
from ...lab.league.orders import Entry
from .. import names
from ..results.submissions import Collection, Submission

MAX_ENTRIES = 200

_NEARLY_PYTHON = (".py.txt", ".ipynb")
#: What platforms add to the name of a student's folder.
_AROUND_A_NAME = re.compile(r"_\d+_assignsubmission.*|^\d+-\d+ - | - \w+ \d+, \d{4}.*|\.zip$")
#: A file's name that does not say whose it is.
_ANYBODYS = re.compile(
    r"(?:my|bot|main|final|solution|entry|homework|untitled|new|copy|v|[\W\d_])*", re.IGNORECASE
)
_modules = count(1)


class Entries(NamedTuple):
    entered: list[Entry]
    #: What is wrong with any that cannot even be tried.
    unread: dict[str, str]
    files: dict[str, str]


def read_entries(given: object) -> Entries:
    if isinstance(given, str | Path):
        return _handed_in(path_of(given))
    if isinstance(given, list | tuple):
        _check_number(len(given))
        taken: set[str] = set()
        given = dict(zip((distinct(n, taken) for n in telling_names(given)), given, strict=True))
    if not isinstance(given, Mapping):
        raise BeanError(
            'entries must be {"name": bot}, or the name of a folder or a zip of .py files, not '
            f"{show(given)}."
        )
    _check_number(len(given))
    entered = [entry_of(name_of(name, "A bot's name"), bot) for name, bot in given.items()]
    return Entries(entered, {}, {})


def _check_number(entries: int) -> None:
    if not 2 <= entries <= MAX_ENTRIES:
        raise BeanError(f"A league needs 2 to {MAX_ENTRIES} entries, not {entries:,}.")


def entry_of(name: str, bot: object) -> Entry:
    """Each bot travels by itself, so that one that cannot spoils no other."""
    import cloudpickle

    try:
        return Entry(name, partial(cloudpickle.loads, cloudpickle.dumps(bot)))
    except Exception as error:
        why = f"It cannot be sent to another process ({error}). Make it use only plain values."
        return Entry(name, partial(_refuse, why))


def _refuse(why: str) -> Bot:
    raise BeanError(why)


def file_entry(name: str, file: str, data: bytes) -> Entry:
    return Entry(name, partial(_run_file, file, data))


def _run_file(file: str, data: bytes) -> Bot:
    """Only its own name stands in a traceback, since a league's page may be published."""
    text = decode(data, file)
    module = ModuleType(f"entry_{next(_modules)}")
    sys.modules[module.__name__], module.__file__ = module, file
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    if "bot" not in vars(module):
        hint = suggestion("bot", [name for name in vars(module) if not name.startswith("_")])
        raise BeanError(
            shown(tr("{file} must define bot, as in def bot(state): …", file=file)) + hint
        )
    bot: Any = module.bot
    return bot  # type: ignore[no-any-return]


def _handed_in(root: Path) -> Entries:
    if sys.platform == "emscripten":
        raise BeanError(
            "Handed-in files need a process of their own, which a browser cannot start."
        )
    collection = Collection(root)
    files = _latest([each for each in collection.files if each.name.lower().endswith(".py")])
    if not files:
        raise BeanError(
            f"There is no .py file in {str(root)!r}. Each entry is one that defines bot."
        )
    _check_number(len(files))
    places = {each.place for each in files}
    # A folder that holds every entry is the class's, and no one student's.
    class_folder = next(iter(places)) if len(places) == 1 else ()
    strays = _strays(collection.files, places - {class_folder})
    named = _named([*files, *strays], class_folder)
    advice = tr("It is not a .py file. Hand in a plain Python file that defines bot.")
    unread = collection.problems | {name: shown(advice) for name in named[len(files) :]}
    entered = [
        file_entry(name, f"{name}.py", each.data) for name, each in zip(named, files, strict=False)
    ]
    paths = {name: each.name for name, each in zip(named, (*files, *strays), strict=True)}
    return Entries(entered, unread, paths)


def _strays(files: Sequence[Submission], entered: set[tuple[str, ...]]) -> list[Submission]:
    """What was handed in, in place of a .py file. One is enough for each student."""
    strays: dict[object, Submission] = {}
    for each in files:
        is_meant = each.name.lower().endswith(_NEARLY_PYTHON) or _is_from_a_platform(each)
        if is_meant and not each.name.lower().endswith(".py") and each.place not in entered:
            strays[each.place if _is_from_a_platform(each) else each.name] = each
    return list(strays.values())


def _is_from_a_platform(file: Submission) -> bool:
    return bool(file.account or (file.place and _AROUND_A_NAME.search(file.place[-1])))


def _latest(files: Sequence[Submission]) -> list[Submission]:
    """Of one student's attempts at a platform, the last. Nothing else is taken for a copy."""
    latest: dict[object, Submission] = {}
    for each in sorted(files, key=lambda each: each.lateness):
        latest[each.place, each.title if each.account else PurePosixPath(each.name).name] = each
    return sorted(latest.values())


def _named(files: Sequence[Submission], class_folder: tuple[str, ...]) -> list[str]:
    """Each is named for its file, or for its student where that would say too little."""
    stems = [each.title if each.account else PurePosixPath(each.name).stem for each in files]
    stems = [stem.removesuffix(".py") for stem in stems]
    times, taken, found = Counter(map(str.casefold, stems)), set[str](), []
    for each, stem in zip(files, stems, strict=True):
        is_telling = times[stem.casefold()] == 1 and not _ANYBODYS.fullmatch(stem)
        is_vague = not (is_telling and each.name.lower().endswith(".py"))
        student = _student(each) if is_vague and each.place != class_folder else ""
        name = names.tidy(student or stem)[: MAX_NAME - 4]
        found.append(distinct(name or "Bot", taken))
    return found


def _student(file: Submission) -> str:
    path = PurePosixPath(file.name)
    if file.account:
        return path.stem.split("_")[0] if file.account[0].isdecimal() else file.account[0]
    return _AROUND_A_NAME.sub("", file.place[-1]) if file.place else ""

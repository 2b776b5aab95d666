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
from typing import Any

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
_modules = count(1)


def read_entries(given: object) -> tuple[list[Entry], dict[str, str]]:
    """The entries, and {name: what is wrong} for any that cannot even be tried."""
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
    return [entry_of(name_of(name, "A bot's name"), bot) for name, bot in given.items()], {}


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


def _handed_in(root: Path) -> tuple[list[Entry], dict[str, str]]:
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
    places = {each.place for each in files}
    strays = [
        each
        for each in collection.files
        if each.name.lower().endswith(_NEARLY_PYTHON) and not (each.place and each.place in places)
    ]
    _check_number(len(files))
    named = _named([*files, *strays])
    advice = tr("It is not a .py file. Hand in a plain Python file that defines bot.")
    unread = collection.problems | {name: shown(advice) for name in named[len(files) :]}
    entries = zip(named, files, strict=False)
    return [file_entry(name, f"{name}.py", each.data) for name, each in entries], unread


def _latest(files: Sequence[Submission]) -> list[Submission]:
    """Of one student's attempts at a platform, the last. Nothing else is taken for a copy."""
    latest: dict[object, Submission] = {}
    for each in sorted(files, key=lambda each: each.lateness):
        latest[each.place, each.title if each.account else PurePosixPath(each.name).name] = each
    return sorted(latest.values())


def _named(files: Sequence[Submission]) -> list[str]:
    """Each is named for its file, or for its student where many files have one name."""
    stems = [each.title if each.account else PurePosixPath(each.name).stem for each in files]
    stems = [stem.removesuffix(".py") for stem in stems]
    times, taken, found = Counter(map(str.casefold, stems)), set[str](), []
    for each, stem in zip(files, stems, strict=True):
        is_common = times[stem.casefold()] > 1 or stem.casefold() == "bot"
        name = names.tidy((_student(each) if is_common else "") or stem)[: MAX_NAME - 4]
        found.append(distinct(name or "Bot", taken))
    return found


def _student(file: Submission) -> str:
    path = PurePosixPath(file.name)
    if file.account:
        return path.stem.split("_")[0] if file.account[0].isdecimal() else file.account[0]
    return _AROUND_A_NAME.sub("", file.place[-1]) if file.place else ""

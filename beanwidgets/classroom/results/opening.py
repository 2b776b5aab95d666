"""Opening handed-in files, so that no one student's can use up the time or the memory."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...boards.load import game_from
from ...core.errors import BeanError
from ...core.storage.files import decode, parse_json
from ..dice_data.reading import read_rolls
from ..dice_data.tally import Tally
from ..lessons.students.progress import Progress, is_progress, progress_from
from ..quizzes.answer_sheet import AnswerSheet, is_sheet, sheet_from
from .matching import Answers, Counted, Found, Played, Progressed
from .submissions import Submission

#: Games are replayed to check them. These are events: in a file, in a folder, and in all.
MOST_EVENTS, MOST_EVENTS_TOGETHER, MOST_EVENTS_IN_ALL = 20_000, 300_000, 1_000_000
#: Questions and attempts in one folder.
MOST_ANSWERS_TOGETHER = 60_000
#: Each label is three columns of everybody's row.
MOST_LABELS = 2000

#: A brace, after any byte-order mark and spaces, in any of the encodings that are read.
_STARTS_AS_JSON = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]{0,99}\{")


class _Parsed(NamedTuple):
    file: Submission
    #: A game is still its save's data.
    content: Any
    events: int = 0
    answers: int = 0


def open_all(files: Iterable[Submission], problems: dict[str, str]) -> list[Found]:
    """What cannot be opened is added to `problems`."""
    folders: dict[str, list[Submission]] = {}
    for file in files:
        folders.setdefault(posixpath.dirname(file.name), []).append(file)
    parsed = []
    for folder, inside in folders.items():
        fitting, too_much = _parse_what_fits(inside, problems)
        if too_much and folder and len(folders) > 1:  # It is one student's.
            problems[folder] = _too_much(folder)
        else:
            parsed += fitting
            problems |= {file.name: _too_much(file.name) for file in too_much}
    found, labels, events = [], set[str](), 0
    for each in sorted(parsed, key=lambda each: each.answers + each.events):
        try:
            own, events = _labels_of(each.content), events + each.events
            if len(labels) + len(own - labels) > MOST_LABELS or events > MOST_EVENTS_IN_ALL:
                raise BeanError(_too_much(each.file.name))
            found.append(_opened(each))
            labels |= own
        except BeanError as error:
            problems[each.file.name] = str(error)
    return sorted(found, key=lambda each: each.file.name)


def _parse_what_fits(
    files: list[Submission], problems: dict[str, str]
) -> tuple[list[_Parsed], list[Submission]]:
    """The smallest files first; and then those that are past a folder's limits."""
    parsed, events, answers = list[_Parsed](), 0, 0
    smallest_first = sorted(files, key=lambda file: len(file.data))
    for place, file in enumerate(smallest_first):
        try:
            each = _parse(file)
        except BeanError as error:
            problems[file.name] = str(error)
            continue
        events, answers = events + each.events, answers + each.answers
        if events > MOST_EVENTS_TOGETHER or answers > MOST_ANSWERS_TOGETHER:
            return parsed, smallest_first[place:]
        parsed.append(each)
    return parsed, []


def _too_much(name: str) -> str:
    return f"{name} has too many questions or moves to be read with the rest. Read it alone."


def _parse(file: Submission) -> _Parsed:
    if file.name.lower().endswith(".csv") and re.search(r" rolls\b", file.title):
        try:
            return _Parsed(file, Tally(read_rolls(decode(file.data, "It") + "\n").counts))
        except BeanError as error:
            raise BeanError(f"{file.name} cannot be read. {error}") from None
    if file.name.lower().endswith(".ipynb"):
        raise BeanError(
            f"{file.name} is a notebook. The marks are in the student's “progress.json” or "
            "“answers.json” file."
        )
    if not file.name.lower().endswith(".json") and not _STARTS_AS_JSON.match(file.data):
        raise BeanError(f"{file.name} is not a saved game or a file of answers.")
    data = parse_json(file.data, file.name, "a saved game or answers")
    if is_sheet(data):
        sheet = sheet_from(data, file.name)
        return _Parsed(file, sheet, answers=len(sheet.answers))
    if not is_progress(data):
        return _Parsed(file, data, _events_in([data], file))
    progress = progress_from(data, file.name)
    events = _events_in([game for work in progress.work for game in work.games], file)
    return _Parsed(file, progress, events, sum(max(1, len(w.tries)) for w in progress.work))


def _events_in(games: list[Any], file: Submission) -> int:
    """Setting a game up costs about as much as twenty events."""
    lists = [game.get("events") if isinstance(game, dict) else None for game in games]
    events = sum(20 + len(each) if isinstance(each, list) else 20 for each in lists)
    if events > MOST_EVENTS:
        raise BeanError(
            f"{file.name} is too long: its games have over {MOST_EVENTS:,} events. A saved game of "
            "that length can be opened with bw.load."
        )
    return events


def _labels_of(content: object) -> set[str]:
    if isinstance(content, Progress):
        return {work.label for work in content.questions}
    return set(content.by_label) if isinstance(content, AnswerSheet) else set()


def _opened(parsed: _Parsed) -> Found:
    file, content = parsed.file, parsed.content
    if isinstance(content, Tally):
        return Counted(file, content)
    if isinstance(content, Progress):
        return Progressed(file, content)
    if isinstance(content, AnswerSheet):
        return Answers(file, content)
    return Played(file, game_from(content, file.name))

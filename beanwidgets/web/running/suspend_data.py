"""A student's progress in the 4,096 characters that SCORM 1.2 keeps. See docs/files.md.

Whatever the lesson can give again, such as its words and its replies, is left out. Then things
are dropped, the least precious first, until the rest fits. Marks and counts of tries never are.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...classroom.lessons.plan import Plan
from ...classroom.lessons.reading.source import Source
from ...classroom.lessons.students.progress import Progress, TooNew, Try, Work, progress_from
from ...classroom.lessons.tasks.question import Question
from ...core.errors import BeanError
from ...core.storage.files import JsonObject
from ...core.text.words import tr

MAX_LENGTH = 4096
_FORMAT, _VERSION = "beanwidgets", "1"
#: Ends an answer that has been cut short.
_CUT = "…"
_FROM_THE_LESSON = ("step", "kind", "label")
_MOST_UNPACKED = 1_000_000

#: What was done, by a short key for each step's name.
_Steps = dict[str, JsonObject]


class Packed(NamedTuple):
    text: str
    writing_left_out: bool


def _key_of(step: str) -> str:
    return f"{zlib.crc32(step.casefold().encode('utf-8', 'replace')):x}"[:6]


def _in_short(work: Work) -> JsonObject:
    data = {key: value for key, value in work.data().items() if key not in _FROM_THE_LESSON}
    if work.asked:
        data["asked"] = 1
    if work.tries:
        data["tries"] = [[each.typed, int(each.right)] for each in work.tries]
        if work.text == work.tries[-1].typed:
            data.pop("text", None)
    return data


def pack(progress: Progress) -> Packed:
    worked = [work for work in progress.work if work.has_anything]
    steps = {_key_of(work.step): _in_short(work) for work in worked}
    written = [steps[_key_of(work.step)] for work in worked if work.kind == "writing"]
    top = [progress.seed, progress.saved, _key_of(progress.place), _key_of(progress.reached)]
    for _ in _shrinking(steps, written):
        plain = json.dumps([*top, steps], ensure_ascii=False, separators=(",", ":"))
        deflated = zlib.compress(plain.encode("utf-8", "replace"))
        text = f"{_FORMAT} {_VERSION} {base64.b64encode(deflated).decode()}"
        if len(text) <= MAX_LENGTH:
            break
    return Packed(text, any("text" not in data for data in written))


def _shrinking(steps: _Steps, written: list[JsonObject]) -> Iterator[None]:
    """Makes `steps` smaller between one yield and the next."""
    everything = list(steps.values())
    yield
    for data in reversed(everything):
        if data.pop("games", None):
            yield
    for data in everything:
        for attempt in data.get("tries", [])[:-1]:
            attempt[0] = _CUT
    yield
    for data in sorted(everything, key=lambda data: -len(data.get("text", ""))):
        is_long = len(data.get("text", "")) > 100
        if is_long or any(data is each for each in written):
            del data["text"]
            yield
    for data in sorted(everything, key=lambda data: -len(str(data))):
        for key in data.keys() & {"rolls", "thrown_after", "trials", "model"}:
            del data[key]
        yield
    # Only answers that are absurdly long, or a hundred of them, come to this.
    for right, most in ((0, 40), (0, 10), (1, 40), (1, 10), (1, 0)):
        for data in everything:
            for attempt in data.get("tries", [])[-1:]:
                if attempt[1] <= right and len(attempt[0]) > most:
                    attempt[0] = attempt[0][:most] + _CUT
            if right and "text" in data:
                data["text"] = data["text"][: max(most, 1)]
        yield


def unpack(text: str, source: Source, whose: Progress) -> Progress | None:
    """None if there is nothing that can be read."""
    name, _, rest = text.partition(" ")
    version, _, body = rest.partition(" ")
    if name == _FORMAT and version.isdecimal() and version != _VERSION:
        raise TooNew(tr("A newer edition of this lesson saved your work. Tell your teacher."))
    try:
        # Some platforms pass it through a form, which turns each + into a space.
        deflated = base64.b64decode(body.replace(" ", "+"))
        plain = zlib.decompressobj().decompress(deflated, _MOST_UNPACKED)
        return _restored(json.loads(plain), source, whose)
    except (BeanError, ValueError, TypeError, LookupError, AttributeError, zlib.error):
        return None


def _restored(data: Any, source: Source, whose: Progress) -> Progress:
    seed, saved, place, reached, steps = data
    plan, work = Plan(source, seed), []
    for step in plan.steps:
        task, done = step.task, steps.get(_key_of(step.name))
        if task is None or done is None:
            continue
        tries = [_tried(task, typed, bool(right)) for typed, right in done.get("tries", [])]
        asked = task.asked if done.get("asked") else ""
        text = done.get("text", tries[-1].typed if tries else "")
        own = Work(step.name, task.kind, step.label, asked, text, tries).data()
        work.append({**done, "asked": "", **own})
    names = {_key_of(step.name): step.name for step in plan.steps}
    where = {"place": names.get(place, ""), "reached": names.get(reached, "")}
    whole = {**whose.data(), **where, "seed": seed, "saved": saved, "work": work, "includes": []}
    return progress_from(whole, source.name)


def _tried(task: object, typed: str, right: bool) -> Try:
    if not isinstance(task, Question) or typed.endswith(_CUT):
        return Try(typed, right, "")
    verdict = task.judge(typed)
    return Try(typed, right, verdict.reply, verdict.mistake)


def fill_in_tries(one: Progress, other: Progress) -> None:
    """Where one has a try that was cut short, it takes the other's, so that it counts once."""
    tries_of = {work.step: work.tries for work in other.work if work.tries}
    for work in one.work:
        others = tries_of.get(work.step, [])
        for place, pair in enumerate(zip(work.tries, others, strict=False)):
            cut, whole = sorted(pair, key=lambda each: (not each.typed.endswith(_CUT), each.typed))
            start = cut.typed.removesuffix(_CUT)
            if start != cut.typed and cut.right == whole.right and whole.typed.startswith(start):
                work.tries[place] = others[place] = whole

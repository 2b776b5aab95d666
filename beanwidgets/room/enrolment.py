"""Adding a class list to a room, so that nobody is entered twice and no two are taken for one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..classroom import names
from ..classroom.gradebook.class_list import ClassList, Listed, identifiers
from ..classroom.gradebook.headings import meaning_of
from ..core.errors import BeanError, first_few
from ..core.text.words import sentences, tr, tr_plural
from . import limits
from .roster import Student, read_name
from .state import RoomState


def enrol(room: RoomState, class_list: ClassList) -> str:
    """Says what was done. If any name is refused, nothing is."""
    roster, entries = room.roster, class_list["students"]
    labels = [_label(entry["name"]) for entry in entries]
    known = _already_here(entries, [*roster.members, *roster.removed.values()])
    back = [student.id for student in known.values() if student.removed]
    if len(roster) + len(back) + len(entries) - len(known) > limits.MOST_STUDENTS:
        raise BeanError(
            tr(
                "A class takes {most} students. Make another class for some of these.",
                most=limits.MOST_STUDENTS,
            )
        )

    room.restore(back)
    others = [student for student in roster.members if student not in known.values()]
    # An export gives the order. Names alone go after those who are on the list already.
    first_place = 0 if class_list["headings"] else max((s.list_place for s in roster), default=0)
    for place, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        student = known.get(place) or roster.enter(label)
        if entry["cells"] or not student.listed:
            student.listed, student.list_place = _updated(student, entry), first_place + place + 1
        roster.save(student)
    if class_list["headings"]:
        for place, student in enumerate(sorted(others, key=lambda s: s.list_place), len(entries)):
            student.list_place = place + 1
            roster.save(student)
        # A column of names must not take the place of a platform's columns.
        if class_list["platform"] != "plain" or room.settings.platform == "plain":
            room.settings.platform = class_list["platform"]
            room.settings.headings = class_list["headings"]
    room.save_settings()

    newcomers = [label for place, label in enumerate(labels) if place not in known]
    return sentences(
        tr_plural("{n} student was added.", "{n} students were added.", len(newcomers)),
        tr("Here already: {number}.", number=len(known)) if known else "",
        _possible_doubles(others, newcomers),
    )


def _label(name: str) -> str:
    """A long name loses its last words on screen. The gradebook still has all of it."""
    most = limits.LONGEST_NAME
    short = name if len(name) <= most else name[: most + 1].rpartition(" ")[0] or name[:most]
    try:
        return read_name(short)
    except BeanError:
        raise BeanError(tr("“{name}” cannot be a student's name.", name=short)) from None


def _already_here(entries: Sequence[Listed], students: Sequence[Student]) -> dict[int, Student]:
    """By their place in the list. An identifier decides, and then a name that only one can have."""
    found = _by_identifier(entries, students)
    by_name: dict[str, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        if place not in found:
            by_name[names.key_of(entry["name"])].append(place)

    for key, places in by_name.items():
        theirs = [
            student
            for student in students
            if key in _names_of(student)
            and student not in found.values()
            and not all(_is_another(student, entries[place]) for place in places)
        ]
        # The same names, pasted again, say nothing new about who is who.
        is_repeated = all(s.listed for s in theirs) and not entries[places[0]]["cells"]
        if is_repeated or len(places) == len(theirs) == 1:
            found |= dict(zip(places, theirs, strict=False))
            continue
        for place in places:
            same = (s for s in theirs if s.listed == entries[place] and s not in found.values())
            if student := next(same, None):
                found[place] = student
    return found


def _by_identifier(entries: Sequence[Listed], students: Sequence[Student]) -> dict[int, Student]:
    """Twins may have one parent's address, so a value that two share counts for neither."""
    owners: dict[tuple[str, str], list[Student]] = defaultdict(list)
    for student in students:
        for pair in identifiers(student.listed).items() if student.listed else ():
            owners[pair].append(student)
    uses = Counter(pair for entry in entries for pair in identifiers(entry).items())

    found: dict[int, Student] = {}
    for place, entry in enumerate(entries):
        pairs = [
            pair for pair in identifiers(entry).items() if uses[pair] == len(owners[pair]) == 1
        ]
        matches = {owners[pair][0] for pair in pairs}
        if len(matches) == 1 and not matches & set(found.values()):
            found[place] = matches.pop()
    return found


def _names_of(student: Student) -> set[str]:
    return {
        names.key_of(student.name),
        names.key_of(student.listed["name"] if student.listed else ""),
    }


def _is_another(student: Student, entry: Listed) -> bool:
    own = identifiers(student.listed) if student.listed else {}
    return any(own.get(meaning, value) != value for meaning, value in identifiers(entry).items())


def _updated(student: Student, entry: Listed) -> Listed:
    """A spreadsheet may have dropped the zeros that an identifier had last time."""
    cells = dict(student.listed["cells"]) if student.listed else {}
    for heading, cell in entry["cells"].items():
        has_lost_zeros = cell and meaning_of(heading) and cells.get(heading, "").lstrip("0") == cell
        if not has_lost_zeros:
            cells[heading] = cell
    return Listed(name=entry["name"], cells=cells)


def _possible_doubles(others: Sequence[Student], newcomers: Sequence[str]) -> str:
    doubtful = [s.name for s in others if any(names.are_alike(s.name, new) for new in newcomers)]
    if not doubtful:
        return ""
    return tr(
        "These were here under a name like a newcomer's: {names}. If that is one child, press "
        "their name and merge the two.",
        names=first_few(doubtful),
    )

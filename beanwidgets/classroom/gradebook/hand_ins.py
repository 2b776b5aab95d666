"""Whose marks each hand-in holds, among the students of a class list."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.errors import BeanError, show
from ...core.game.players import distinct
from ...core.text.words import listing
from .. import names
from ..lessons.students.progress import Totals
from .class_list import ClassList, Listed, comparable, first_name_first, identifiers
from .sheet import Gradebook, Marked, gradebook

_MOST_ASKED = 40


class HandIn(NamedTuple):
    """One student's marks at one piece of work."""

    student: str
    #: Empty for a quiz.
    id: str
    file: str
    #: Their number at the platform, if that put it in the file's name.
    account: str
    piece: str
    totals: Totals


def by_name_alone(hand_ins: Sequence[HandIn]) -> Gradebook:
    """With no class list. Two ids are two students, even under one name."""
    rows: dict[tuple[str, ...], tuple[str, dict[str, Totals]]] = {}
    taken: set[str] = set()
    for each in hand_ins:
        whose: tuple[str, ...] = (each.id or names.key_of(each.student), each.account)
        if whose in rows and each.piece in rows[whose][1]:
            whose = (*whose, each.file)
        if whose not in rows:
            rows[whose] = distinct(each.student, taken), {}
        rows[whose][1][each.piece] = each.totals
    marked = [Marked(Listed(name=name, cells={}), work) for name, work in rows.values()]
    return gradebook("plain", [], marked)


def by_class_list(
    hand_ins: Sequence[HandIn], class_list: ClassList, who: Mapping[str, str | None]
) -> Gradebook:
    """`who` answers the questions that this raises: {hand-in: student, or None to leave it out}."""
    students = class_list["students"]
    answers = {names.key_of(hand_in): student for hand_in, student in who.items()}
    found: dict[tuple[int, str], list[HandIn]] = {}
    questions: dict[str, str] = {}
    for each in hand_ins:
        given = [k for k in map(names.key_of, (each.file, each.id, each.student)) if k in answers]
        answer = answers[given[0]] if given else each.student
        if answer is None:
            continue
        places = [] if given else _with_account(students, each.account)
        places = places or _called(students, answer)
        if len(places) == 1:
            found.setdefault((places[0], each.piece), []).append(each)
        elif places:
            which = listing((_described(students[place]) for place in places), "or")
            questions[each.file] = f"is by {answer}, who may be {which}."
        else:
            questions[each.student] = _nobody(students, answer)

    for (place, piece), theirs in found.items():
        if len(theirs) > 1:
            whose = students[place]["name"]
            twice = f"is one of {len(theirs)} hand-ins of {piece} by {whose}. Only one can count."
            questions |= {each.file: twice for each in theirs}
    if questions:
        raise BeanError(_asking(questions))

    work: list[dict[str, Totals]] = [{} for _ in students]
    for (place, piece), (hand_in,) in found.items():
        work[place][piece] = hand_in.totals
    rows = list(map(Marked, students, work))
    return gradebook(class_list["platform"], class_list["headings"], rows)


def _with_account(students: list[Listed], account: str) -> list[int]:
    return [at for at, each in enumerate(students) if identifiers(each).get("id") == account]


def _called(students: list[Listed], typed: str) -> list[int]:
    """Those with that very name, or with that as their id, login or address."""
    key, code = names.key_of(first_name_first(typed)), comparable(typed.strip())
    return [
        place
        for place, student in enumerate(students)
        if names.key_of(student["name"]) == key or code in identifiers(student).values()
    ]


def _described(student: Listed) -> str:
    for cell in student["cells"].values():
        if comparable(cell) in identifiers(student).values():
            return f'"{cell}" ({student["name"]})'
    return f'"{student["name"]}"'


def _nobody(students: list[Listed], typed: str) -> str:
    alike = [_described(each) for each in students if names.are_alike(each["name"], typed)]
    hint = f" Is it {listing(alike[:3], 'or')}?" if alike else ""
    return f"matches nobody: {show(typed)} is not on the class list.{hint}"


def _asking(questions: Mapping[str, str]) -> str:
    asked = [f'- "{hand_in}" {why}' for hand_in, why in questions.items()][:_MOST_ASKED]
    return "\n".join(
        [
            "Nothing was written, because it is not clear whose work this is:",
            *asked,
            "Answer each with a name, an id or an address from the class list, or with None to "
            f'leave it out, as in who={{"{next(iter(questions))}": "..."}}.',
        ]
    )

"""A class list: from a platform's export, a spreadsheet, pasted text or a list of names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypedDict

from ...core.arguments import items_of, name_of
from ...core.errors import BeanError
from ...core.storage.files import path_of, read_bytes
from ...core.text.words import tr
from .. import names
from ..dice_data.reading import grids
from ..dice_data.reading.sources import is_file, text_or_sheets
from .headings import EMAIL, IDENTIFIERS, Columns, Platform, meaning_of, read_headings

MAX_BYTES, MAX_STUDENTS = 1_000_000, 2000
_ROWS_ABOVE_THE_HEADINGS, _LONGEST_CELL = 10, 200
#: Rows that platforms add among the students.
_NOT_A_STUDENT = re.compile(
    "points( possible)?|date|(class )?average|total|puntos|fecha|(media|promedio)( de la clase)?"
)
_TEST_STUDENT = ("test student", "estudiante de prueba")
#: Whatever Canvas calls its test student, their login is a SHA-1 digest.
_TEST_LOGIN = re.compile("[0-9a-f]{40}")
_ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_BULLET = re.compile(r"^(\d{1,3}[.)]?|[-*•])\s+")


class Listed(TypedDict):
    """One student on a class list."""

    #: With the first name first.
    name: str
    #: What the export's identifying columns hold, by heading.
    cells: dict[str, str]


class ClassList(TypedDict):
    platform: Platform
    #: Of the identifying columns. Empty for names alone.
    headings: list[str]
    students: list[Listed]


def read_class_list(source: object) -> ClassList:
    """From the path of a file, pasted text, a DataFrame, or a list of names."""
    if is_file(source):
        path = path_of(source)
        return class_list_in_file(path.name, read_bytes(path, MAX_BYTES))
    if isinstance(source, str):
        return class_list_in_text(source, tr("The list"))
    if getattr(source, "ndim", 0) == 2 and hasattr(source, "iloc"):
        return _in_rows(grids.from_frame(source).rows, "The DataFrame")
    given = items_of(source, "A class list", '["Ada Lovelace", "Ben Okafor"]', MAX_STUDENTS)
    typed = (name for name in given if not isinstance(name, str) or name.strip())
    return _of_names([name_of(name, "Each name") for name in typed], tr("The list"))


def class_list_in_file(name: str, data: bytes) -> ClassList:
    found = text_or_sheets(name, data, zeros_as_shown=True)
    if isinstance(found, str):
        return class_list_in_text(found, name)
    with_headings = [sheet for sheet in found if _find_headings(sheet.rows)]
    if len(with_headings or found) > 1:
        raise BeanError(
            tr(
                "{file} has several sheets. Save this class's sheet as a file of its own.",
                file=name,
            )
        )
    return _in_rows((with_headings or found)[0].rows, name)


def class_list_in_text(text: str, name: str) -> ClassList:
    if len(text) > MAX_BYTES:
        raise _too_long(name)
    grid = grids.from_text(text, name)
    found = None if grid.loose else _find_headings(grid.rows)
    # Under one heading, a comma is part of the name.
    if found and sum(map(bool, grid.rows[found[0]])) > 1:
        return _of_table(grid.rows, *found, name)
    lines = [line.strip("\ufeff ,;\t") for line in text.splitlines()]
    return _of_lines([line for line in lines if line.strip('"')], name)


def _in_rows(rows: list[list[str]], name: str) -> ClassList:
    if found := _find_headings(rows):
        return _of_table(rows, *found, name)
    return _of_lines(["\t".join(filter(None, row)) for row in rows if any(row)], name)


def _find_headings(rows: list[list[str]]) -> tuple[int, Columns] | None:
    """The widest such row, since a title above it may be a word such as "Students"."""
    filled = [place for place, row in enumerate(rows) if any(row)][:_ROWS_ABOVE_THE_HEADINGS]
    found = [(at, read_headings(rows[at], rows[at + 1 : at + 30])) for at in filled]
    likely = [(at, columns) for at, columns in found if columns]
    return max(likely, key=lambda pair: len(pair[1].kept), default=None)


def _of_table(rows: list[list[str]], at: int, columns: Columns, file: str) -> ClassList:
    headings = rows[at]
    students: list[Listed] = []
    if len(rows) > 2 * MAX_STUDENTS + at and sum(map(any, rows)) > 2 * MAX_STUDENTS:
        raise _too_long(file)
    for number, row in enumerate(rows[at + 1 :], at + 2):
        cells = [_KEPT_AS_TEXT.sub(r"\1", cell) for cell in row] + [""] * len(headings)
        parts = [cells[column] for column in columns.of_the_name]
        student = Listed(
            name=names.tidy(" ".join(parts)) if len(parts) > 1 else first_name_first(parts[0]),
            cells={headings[column]: cells[column] for column in columns.kept if headings[column]},
        )
        is_repeated = row == headings or (identifiers(student) and student in students)
        # Such as "Date" and "Points", in whatever language, above the first student.
        is_a_label = (
            not (students or all(parts) or identifiers(student)) and columns.platform != "plain"
        )
        if not is_repeated and not is_a_label and _is_a_student(student, columns.platform):
            _check_row(student, file, number)
            students.append(student)
    kept = list(dict.fromkeys(filter(None, (headings[column] for column in columns.kept))))
    return _checked(ClassList(platform=columns.platform, headings=kept, students=students), file)


def _is_a_student(student: Listed, platform: Platform) -> bool:
    key, known_by = names.key_of(student["name"]), identifiers(student)
    is_a_test = key in _TEST_STUDENT or _TEST_LOGIN.fullmatch(known_by.get("login", ""))
    if platform == "canvas" and is_a_test and "number" not in known_by:
        return False
    return bool(known_by) or (bool(key) and not _NOT_A_STUDENT.fullmatch(key))


def _check_row(student: Listed, file: str, row: int) -> None:
    if not student["name"]:
        raise BeanError(tr("{file}, row {row}, has no name. Add it.", file=file, row=row))
    for heading, cell in student["cells"].items():
        if len(cell) > _LONGEST_CELL:
            raise BeanError(
                tr("{file}, row {row}, is too long to be a student. Mend it.", file=file, row=row)
            )
        if _ROUNDED_BY_EXCEL.fullmatch(cell):
            raise BeanError(
                tr(
                    "{file}, row {row}: a spreadsheet has rounded “{heading}” to {cell}. Export "
                    "the list again, and use it without opening it.",
                    file=file,
                    row=row,
                    heading=heading,
                    cell=cell,
                )
            )


def _of_lines(lines: list[str], file: str) -> ClassList:
    """Text with no headings: a student on each line, or everybody on one."""
    if len(lines) > MAX_STUDENTS + 1:
        raise _too_long(file)
    if lines and meaning_of(lines[0]) in ("name", "first"):
        lines = lines[1:]
    if len(lines) == 1 and (";" in lines[0] or lines[0].count(",") > 1):
        return _of_names(lines[0].split(";" if ";" in lines[0] else ","), file)
    if (len(lines) == 1 and "," in lines[0]) or any(line.count(", ") > 1 for line in lines):
        unclear = max(lines, key=lambda line: line.count(", "))
        raise BeanError(
            tr(
                "“{line}” may be one student or several. Put each on a line of their own, with "
                "the first name first.",
                line=unclear[:60],
            )
        )
    return _of_names(map(_name_on_a_line, lines), file)


def _name_on_a_line(line: str) -> str:
    """Cells that were copied from a spreadsheet are joined, without marks or addresses."""
    cells = re.split(r"\t|;|,(?!\s)", _BULLET.sub("", line).replace('"', ""))
    words = " ".join(cell for cell in cells if any(map(str.isalpha, cell))).split()
    return " ".join(word for word in words if not EMAIL.fullmatch(word)) or line


def _of_names(typed: Iterable[str], file: str) -> ClassList:
    students = [Listed(name=first_name_first(name), cells={}) for name in typed if name.strip()]
    return _checked(ClassList(platform="plain", headings=[], students=students), file)


def _checked(found: ClassList, file: str) -> ClassList:
    if len(found["students"]) > MAX_STUDENTS:
        raise _too_long(file)
    if not found["students"]:
        raise BeanError(tr("{file} has no names in it. Put one on each line.", file=file))
    for name in (student["name"] for student in found["students"]):
        if EMAIL.search(name) or not any(map(str.isalpha, name)):
            raise BeanError(
                tr(
                    "{file} has “{text}” where a name should be. Put the names in a column with "
                    "the heading Name.",
                    file=file,
                    text=name[:60],
                )
            )
    return found


def _too_long(file: str) -> BeanError:
    return BeanError(
        tr("{file} is too long for a class list. Give one class at a time.", file=file)
    )


def first_name_first(name: str) -> str:
    """Such as "Ada Lovelace" for "Lovelace, Ada". Anything after a second comma stays last."""
    last, *others = name.split(",")
    return names.tidy(" ".join([*others[:1], last, *others[1:]]))


def comparable(identifier: str) -> str:
    """A form that is the same after a spreadsheet has dropped the zeros."""
    return identifier.casefold().lstrip("0")


def identifiers(student: Listed) -> dict[str, str]:
    """By their meaning, in a comparable form."""
    found = {}
    for heading, cell in student["cells"].items():
        meaning = meaning_of(heading) or ("email" if EMAIL.fullmatch(cell) else "")
        # Google Classroom writes "Points" under the addresses.
        is_a_label = meaning == "email" and "@" not in cell
        if meaning in IDENTIFIERS and cell and not is_a_label:
            found[meaning] = comparable(cell)
    return found

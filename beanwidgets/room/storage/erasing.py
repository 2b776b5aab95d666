"""Deleting students from a room's database, or from a copy of it."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from contextlib import suppress

from ...core.storage import saves
from ...play.saved_games import DETOUR
from ..tables.plans import Plan
from .database import Database, Reader

#: A removed student's name in the games that they played with others.
NOBODY = "Somebody"


def plans_in(store: Reader) -> Iterator[tuple[int, Plan]]:
    return ((id, Plan.from_text(text)) for id, text in store.rows("SELECT id, plan FROM tables"))


def erase(store: Database, students: Collection[int]) -> None:
    """Their work goes too. Games that others played in stay, without their name."""
    for student in students:
        store.write("DELETE FROM students WHERE id = ?", student)
        for table in ("progress", "totals", "side_games", "other_attempts"):
            store.write(f"DELETE FROM {table} WHERE student = ?", student)
    left = {id for (id,) in store.rows("SELECT id FROM students")}
    for id, plan in plans_in(store):
        seats = [seat for seat, chair in enumerate(plan.chairs) if chair.student in students]
        if seats and not any(chair.student in left for chair in plan.chairs):
            store.write("DELETE FROM tables WHERE id = ?", id)
            continue
        for seat in seats:
            rename_in_store(store, id, seat, NOBODY)


def rename_in_store(store: Database, table: int, seat: int, name: str) -> None:
    """In a table's game, and in those that its players have played on from it."""
    for id, text in store.rows("SELECT id, game FROM tables WHERE id = ?", table):
        store.write("UPDATE tables SET game = ? WHERE id = ?", _renamed(text, seat, name), id)
    place = f"{DETOUR}table {table}"
    for student, text in store.rows("SELECT student, game FROM side_games WHERE place = ?", place):
        row = student, place, _renamed(text, seat, name)
        store.write("REPLACE INTO side_games VALUES (?, ?, ?)", *row)


def _renamed(save: str | None, seat: int, name: str) -> str | None:
    with suppress(ValueError, LookupError, TypeError):  # There may be no game yet.
        data = json.loads(save or "")
        saves.rename_seat(data["players"], seat, name)
        return saves.compact(data)
    return save

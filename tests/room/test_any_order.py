"""Whatever a class does, in whatever order, nothing breaks and all of it is in the database."""

import json
import random
from contextlib import closing, suppress
from itertools import count
from types import SimpleNamespace

import pytest

import beanwidgets as bw
from beanwidgets.room import addresses, records
from beanwidgets.room.dashboard import Dashboard
from beanwidgets.room.desk import Desk
from beanwidgets.room.projector import Projector
from beanwidgets.room.state import RoomState
from beanwidgets.room.store import Store

from .crowd import Pupil, lasting

NO_ERRANDS = SimpleNamespace(start=lambda errand, follower: lambda: None)
TABLES = [("jumble", {"colors": 2}, "Random"), ("moonbeans", {"tokens": "tiny"}, "Perfect")]


def a_table(chance):
    game, settings, bot = chance.choice(TABLES)
    bots = [chance.choice([None, None, bot]) for _ in range(chance.randint(1, 3))]
    return {"game": game, "settings": settings, "bots": bots}


def from_a_student(traits, chance, table):
    pupil = Pupil("", chance.random())
    pupil.traits = traits
    if traits["view"]["inner"] and chance.random() < 0.75:
        return pupil.next_command()
    own = (traits["view"]["table"] or {"id": table})["id"]
    return chance.choice(
        [
            {"action": "tab", "tab": chance.choice(["lesson", "games", "games"])},
            {"action": "set_up", **a_table(chance)},
            {"action": "sit", "table": table},
            {"action": chance.choice(["begin", "leave", "take_back", "rematch"]), "table": own},
            {
                "action": "undo",
                "to": traits["view"]["inner"],
                "rev": (traits["inner"] or {}).get("rev"),
            },
        ]
    )


def from_the_teacher(ids, chance, table):
    student = chance.choice(ids)
    return chance.choice(
        [
            {"action": "lesson", "name": chance.choice(["", "Lesson 1", "Lesson 3"])},
            {"action": "hold", "step": chance.choice([None, None, 2])},
            {"action": "switch", "switch": "games_open", "on": chance.random() < 0.8},
            {
                "action": "rename",
                "student": student,
                "name": chance.choice(["Random", "Pip", "Somebody"]),
            },
            {"action": "remove", "student": student},
            {"action": "seat", "students": chance.sample(ids, 3), **a_table(chance)},
            {"action": "replace", "table": table, "seat": chance.randrange(3)},
            {"action": "end", "table": table},
            {"action": "clear_rolls", "student": student, "step": 3},
            {"action": "show", "tab": chance.choice(["tables", "questions"]), "student": student},
        ]
    )


def screens(room, desks):
    for student in room.roster:
        desks.setdefault(student.id, Desk(room, student))
    return {s.id: json.loads(json.dumps(desks[s.id].traits())) for s in room.roster}


def kept(traits):
    return {
        id: lasting({"view": each["view"], "inner": each["inner"]}) for id, each in traits.items()
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_random_class(seed, tmp_path, monkeypatch):
    chance, numbers = random.Random(seed), count()
    monkeypatch.setattr("os.urandom", chance.randbytes)
    monkeypatch.setattr(random, "SystemRandom", lambda: chance)
    with closing(Store(tmp_path)) as store:
        room, desks = RoomState(store, NO_ERRANDS), {}
        room.settings.secret = str(seed)
        room.change_lesson("Lesson 1")
        host = SimpleNamespace(
            folder=tmp_path,
            trouble="",
            invitation=lambda: addresses.invitation(room.settings, None),
        )
        teacher, wall = Dashboard(room, host), Projector(room, host)
        for turn in range(400):
            while len(room.roster) < 5:
                room.roster.add(f"Student {next(numbers)}", str(next(numbers)))
            traits = screens(room, desks)
            if turn % 20 == 0:
                store.commit()
                assert kept(screens(RoomState(store, NO_ERRANDS), {})) == kept(traits)
                for slide in wall.traits()["view"]["slides"]:
                    wall.handle(wall.viewer, {"action": "slide", "key": slide["key"]})
                    assert wall.traits()["view"]["pooled"]
            table, id = chance.choice([*room.tables.open] or [1]), chance.choice(list(traits))
            with suppress(bw.BeanError):
                if chance.random() < 0.1:
                    teacher.handle(teacher.viewer, from_the_teacher(list(traits), chance, table))
                    json.dumps(teacher.traits())
                else:
                    desks[id].handle(desks[id].viewer, from_a_student(traits[id], chance, table))
        store.commit()
    assert not records.results(tmp_path).problems and records.games(tmp_path)

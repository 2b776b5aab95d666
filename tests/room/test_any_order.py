"""Whatever a class does, in whatever order, nothing breaks and all of it is in the database."""

import json
import random
from contextlib import closing, suppress
from itertools import count
from types import SimpleNamespace, UnionType
from typing import Literal, Union, get_args, get_origin, is_typeddict

import pytest

import beanwidgets as bw
from beanwidgets.boards.views import BoardCommand, ChangeScreen, ReviewCommand
from beanwidgets.classroom.lessons.views import LessonCommand
from beanwidgets.core.commands import fields_of
from beanwidgets.jumble.presentation.views import JumbleCommand
from beanwidgets.room.client import records
from beanwidgets.room.screens.dashboard import Dashboard
from beanwidgets.room.screens.join import JoinScreen
from beanwidgets.room.screens.projector import Projector
from beanwidgets.room.screens.student import StudentScreen
from beanwidgets.room.server import addresses
from beanwidgets.room.sign_in_guard import Sender
from beanwidgets.room.state import RoomState
from beanwidgets.room.storage.database import Database

from .crowd import Pupil, lasting

NO_CALLS = SimpleNamespace(start=lambda call, follower: lambda: None)
TABLES = [("jumble", {"colors": 2}, "Random"), ("moonbeans", {"tokens": "tiny"}, "Perfect")]
HERE = Sender("127.0.0.1", "")
FOR_A_LESSON_OR_A_BOARD = get_args(
    LessonCommand | BoardCommand | ReviewCommand | ChangeScreen | JumbleCommand
)
ODD_VALUES = {
    bool: [True, False],
    int: [-1, 0, 1, 2, 3, 5, 17, 10**6, 2**63, -(10**30)],
    float: [0.5, -1e308],
    str: [
        *("", " ", "6", "wild", "jumble", "Leader", "Lesson 1", "lesson Lesson 3", "table 1"),
        *("9^4999", "9^2000*(1000-1,000)", "1/0", "\0", "\ud83d", "<b>", "x" * 3000, "BBBB-222"),
    ],
}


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
            {"action": "remove", "students": chance.sample(ids, chance.randint(1, 2))},
            {"action": "restore", "students": [chance.randint(1, max(ids))]},
            {"action": "merge", "keep": student, "other": chance.choice(ids)},
            {"action": chance.choice(["delete_removed", "new_code"]), "student": student},
            {"action": "seat", "students": chance.sample(ids, 3), **a_table(chance)},
            {"action": "replace", "table": table, "seat": chance.randrange(3)},
            {"action": "end", "table": table},
            {"action": "clear_rolls", "student": student, "step": 3},
            {"action": "show", "tab": chance.choice(["tables", "questions"]), "student": student},
        ]
    )


def screens(room, desks, aids):
    """A page that comes back tells the room again which `aids` it has on."""
    for student in room.roster:
        if student.id not in desks:
            desk = desks[student.id] = StudentScreen(room, student)
            if student.id in aids:
                desk.handle(desk.viewer, aids[student.id])
    return {s.id: json.loads(json.dumps(desks[s.id].traits())) for s in room.roster}


def carry_out(screen, command, aids):
    screen.handle(screen.viewer, command)
    if isinstance(screen, StudentScreen) and command["action"] == "help" and "to" not in command:
        aids[screen.student.id] = command


def kept(traits):
    return {
        id: lasting({"view": each["view"], "inner": each["inner"]}) for id, each in traits.items()
    }


def any_value(hint, chance):
    """Of that type, but seldom one that a screen would send."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return chance.choice(parts)
    if origin in (Union, UnionType):
        return any_value(chance.choice(parts), chance)
    if origin is list:
        return [any_value(parts[0], chance) for _ in range(chance.randrange(4))]
    if origin is dict:
        return {
            any_value(str, chance): any_value(parts[1], chance) for _ in range(chance.randrange(2))
        }
    if is_typeddict(hint):
        return {key: any_value(part, chance) for key, part in fields_of(hint).items()}
    return chance.choice(ODD_VALUES.get(hint, [None, {}, [[]], *ODD_VALUES[int], *ODD_VALUES[str]]))


def any_command(screen, traits, chance):
    if not isinstance(screen, StudentScreen) or chance.random() < 0.3:
        return any_value(chance.choice(screen.commands), chance)
    command = any_value(chance.choice(FOR_A_LESSON_OR_A_BOARD), chance)
    inner = traits["inner"] or {}
    task = (inner.get("step") or {}).get("task") or {}
    on_screen = {
        "to": traits["view"]["inner"],
        "rev": task.get("board", inner).get("rev", task.get("trials", 0)),
        "step": (inner.get("step") or {}).get("index", 0),
        "owner": inner.get("owner", ""),
    }
    command |= {"to": any_value(str, chance), "late": chance.random() < 0.3}
    return command | {key: value for key, value in on_screen.items() if chance.random() < 0.85}


@pytest.mark.parametrize(("seed", "nonsense"), [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0.6), (5, 0.6)])
def test_a_random_class(seed, nonsense, tmp_path, monkeypatch):
    chance, numbers = random.Random(seed), count()
    monkeypatch.setattr("os.urandom", chance.randbytes)
    monkeypatch.setattr(random, "SystemRandom", lambda: chance)
    with closing(Database(tmp_path / "room.sqlite")) as store:
        room, desks, aids = RoomState(store, NO_CALLS), {}, {}
        room.settings.secret = str(seed)
        room.change_lesson("Lesson 1")
        host = SimpleNamespace(
            folder=tmp_path,
            trouble="",
            notice="",
            share=lambda: None,
            stop=lambda: None,
            classes=lambda: [room],
            commit_all=lambda: None,
            new_class=lambda name: room,
            invitation=lambda: addresses.invitation(room.settings, None),
        )
        teacher, wall = Dashboard(room, host), Projector(room, host)
        for turn in range(400):
            while len(room.roster) < 5:
                room.roster.add(f"Student {next(numbers)}", str(next(numbers)))
            traits = screens(room, desks, aids)
            if turn % 20 == 0:
                store.commit()
                assert kept(screens(RoomState(store, NO_CALLS), {}, aids)) == kept(traits)
                for slide in wall.traits()["view"]["slides"]:
                    wall.handle(wall.viewer, {"action": "slide", "key": slide["key"]})
                    assert wall.traits()["view"]["slide"] == slide["key"]
            table, id = chance.choice([*room.tables.open] or [1]), chance.choice(list(traits))
            with suppress(bw.BeanError):
                if chance.random() < 0.15:
                    teacher.handle(teacher.viewer, from_the_teacher(list(traits), chance, table))
                    json.dumps(teacher.traits())
                else:
                    carry_out(desks[id], from_a_student(traits[id], chance, table), aids)
            for screen in (
                desks[id],
                teacher,
                wall,
                JoinScreen(lambda: room, host, str(next(numbers)), HERE),
            ):
                if room.roster.get(id) and chance.random() < nonsense:
                    command = any_command(screen, traits[id], chance)
                    with suppress(bw.BeanError):
                        carry_out(screen, command, aids)
                    json.dumps(screen.traits())
        store.commit()
    assert not records.results(tmp_path).problems and (nonsense or records.games(tmp_path))

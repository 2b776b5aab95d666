"""Games at which each person has a screen of their own."""

import json
import random
import time

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import Refused
from beanwidgets.room.state import RoomState
from beanwidgets.room.storage.database import Database
from beanwidgets.room.tables import manager
from beanwidgets.room.tables.game_table import GameTable
from beanwidgets.room.tables.plans import Chair, Plan
from beanwidgets.room.workers.pool import WorkerPool

from .pages import play_out


def names_at(page):
    return [chair["name"] for chair in page.look().view["table"]["chairs"]]


def table_with(game):
    chairs = [Chair(student=seat + 1) for seat in range(len(game.players))]
    table = GameTable(1, Plan(game.key, {}, chairs), lambda table: None)
    table.begin(game)
    for seat in range(len(chairs)):
        table.board_of(seat, lambda: None)
    return table


def test_students_set_up_a_table_and_bots_take_the_chairs_that_stay_empty(start):
    ada, ben, cy = start().join("Ada", "Ben", "Cy")
    ada.do("set_up", game="jumble", bots=[None, None, None, "Random"], settings={"advanced": True})
    ben.until(lambda: ben.view["waiting"])
    (table,) = ben.view["waiting"]
    assert table["rules"] == ["Advanced game: equal rolls cancel"]
    ben.do("sit", table=table["id"])
    assert names_at(ada) == ["Ada", "Ben", "", "Pip"]
    assert "not at that table" in cy.refusal("begin", table=table["id"])
    ben.do("begin", table=table["id"])
    assert [player["name"] for player in ada.look().board["players"]] == [
        "Ada",
        "Ben",
        "Pip",
        "Pip 2",
    ]
    assert "last chair" in cy.refusal("sit", table=table["id"]) and cy.view["waiting"] == []


def test_a_table_that_cannot_be_played_is_refused(start):
    (ada,) = start().join("Ada")
    for game, bots, settings in (
        ("chess", [None], {}),
        ("jumble", [], {}),
        ("jumble", ["Leader"], {}),
        ("jumble", [None] * 5, {}),
        ("jumble", [None, "Expert"], {}),
        ("jumble", [None], {"red": 10**300}),
        ("jumble", [None], {"colors": "five"}),
        ("moonbeans", [None], {"recipes": "cards.json"}),
    ):
        assert "went wrong" not in ada.refusal("set_up", game=game, bots=bots, settings=settings)
        assert ada.view["table"] is None


def test_each_rolls_their_own_die_and_the_round_is_the_one_that_the_seed_gives():
    game, twin = bw.Jumble(["Ada", "Ben", "Cy"], seed=4), bw.Jumble(["Ada", "Ben", "Cy"], seed=4)
    table, roll = table_with(game), {"action": "roll", "rev": 0}
    for seat in (2, 2, 0):
        table.handle(seat, roll)
    assert not game.history and table.view(1)["company"]["ready"] == [0, 2]
    assert [table.view(seat)["turn"] for seat in range(3)] == ["wait", "roll", "wait"]
    with pytest.raises(Refused):
        table.handle(1, {**roll, "faces": ["red", "wild", "red"]})
    table.handle(1, roll)
    twin.roll()
    assert game.history == twin.history
    table.handle(0, roll)
    assert table.view(1)["company"]["ready"] == []


def test_a_tables_rolls_stop_at_the_most_events_that_a_game_may_have(monkeypatch):
    monkeypatch.setattr("beanwidgets.boards.board.activity.MOST_EVENTS", 0)
    game = bw.Jumble(["Ada", "Ben"], seed=4)
    table, roll = table_with(game), {"action": "roll", "rev": 0}
    table.handle(0, roll)
    with pytest.raises(Refused, match="can have 0 events"):
        table.handle(1, roll)
    assert not game.history


def test_the_first_shout_wins_and_nobody_shouts_for_another():
    game = bw.Jumble(["Ada", "Ben"], hands=[["orange", "green", "red", "yellow"]] * 2)
    game.roll(["purple", "purple"])
    table, shout = table_with(game), {"action": "shout", "rev": 1}
    with pytest.raises(Refused, match="for Ada to do"):
        table.handle(1, {**shout, "seat": 0})
    table.handle(1, {**shout, "seat": 1})
    table.handle(0, {**shout, "seat": 0})
    assert game.winners == (1,)


def test_nobody_moves_for_another_or_changes_the_game_for_all():
    game = bw.MoonBeans(["Ada", "Ben"], first=0, seed=1)
    table = table_with(game)
    table.handle(0, {"action": "play", "move": 0, "rev": table.view(0)["rev"]})
    before, rev = game.record, table.view(0)["rev"]
    for seat, command in (
        (1, {"action": "play", "move": 1}),
        (1, {"action": "step"}),
        (0, {"action": "undo"}),
        (0, {"action": "again"}),
        (0, {"action": "review"}),
        (0, {"action": "review_again"}),
        (0, {"action": "branch", "at": 1}),
        (0, {"action": "carry_on", "place": 0}),
        (0, {"action": "new", "players": [{"name": "Me", "bot": None}], "settings": {}}),
    ):
        with pytest.raises(Refused):
            table.handle(seat, {**command, "rev": rev})
    assert game.record is before


def test_nothing_that_a_student_is_sent_shows_a_hidden_token(start):
    lesson = start()
    ada, ben = lesson.join("Ada", "Ben")
    lesson.table(ada, ben, game="moonbeans", tokens="tiny")
    for page in (ada, ben):
        page.do("help", show_chances=True, memory_aid=True, within=3, chances_for=None, peek=True)
    play_out(ada, ben, choose=random.Random(1).choice)
    (game,) = lesson.room.games
    assert game.over and not game.record.aided
    turned = [getattr(event, "slot", None) for event in game.history]
    for text in ada.heard + ben.heard:
        assert str(game.seed) not in text
        if board := json.loads(text)["set"].get("inner"):
            assert board["extras"]["ghosts"] == {} and board["extras"]["aid"] is None
            assert {slot for slot, _ in board["table"]["up"]} <= set(turned[: board["rev"]][-4:])


def test_a_bot_stands_in_only_for_somebody_who_is_away_until_they_come_back(tmp_path):
    room = RoomState(Database(tmp_path / "room.sqlite"), WorkerPool())
    ada, ben = room.roster.add("Ada", "a"), room.roster.add("Ben", "b")
    table = room.tables.set_up(Plan.asked_for("jumble", [None, None], {"wild": 0}), ada)
    room.tables.sit(table, ben)
    ada.here = ben.here = True
    for seat in (0, 1):
        table.board_of(seat, lambda: None)
    table.handle(0, {"action": "roll", "rev": 0})
    ben.here = False
    room.each_second()
    with pytest.raises(Refused, match="Ben is still here"):
        room.tables.replace(table, 1, even_if_here=False)
    ben.at_table -= manager.AWAY_SECONDS + 1
    room.each_second()
    assert [chair["missed"] for chair in room.tables.view(table, ada)["chairs"]] == [None, "away"]
    room.tables.replace(table, 1, even_if_here=False)
    assert table.game.round == 1 and table.view(1)["turn"] == "wait"
    with pytest.raises(Refused):
        table.handle(0, {"action": "undo", "rev": 1})
    with pytest.raises(Refused, match="Nobody else"):
        room.tables.replace(table, 0, even_if_here=True)
    table.take_back(1)
    assert table.view(1)["turn"] == "roll" and table.game.record.people == {0, 1}


def test_somebody_who_keeps_the_others_waiting_can_be_replaced_but_not_during_a_pause():
    table = table_with(bw.Jumble(["Ada", "Ben", "Cy"], seed=4))
    assert table.slow_seats(-1, paused=False) == []
    table.handle(1, {"action": "roll", "rev": 0})
    assert table.slow_seats(30, paused=False) == []
    time.sleep(0.3)
    assert table.slow_seats(0.25, paused=False) == [0, 2]
    assert table.slow_seats(0.25, paused=True) == []


def test_each_is_told_when_the_turn_is_their_own():
    table = table_with(bw.MoonBeans(["Ada", "Ben"], first=0, seed=1))
    said = [table.view(seat)["status"].partition(":")[0] for seat in (0, 1)]
    assert said == ["It is your turn", "It is Ada's turn"]


def test_whoever_leaves_on_their_turn_is_replaced_and_the_game_still_loads(start):
    lesson = start()
    pages = lesson.join("Ada", "Ben")
    number = lesson.table(*pages, game="moonbeans", tokens="tiny")
    leaver, stayer = sorted(pages, key=lambda page: page.board["turn"] == "wait")
    leaver.take_a_turn()
    leaver.do("leave", table=number)
    assert leaver.view["table"] is None and stayer.look().board["turn"] != "wait"
    lesson.crash_and_restart()
    play_out(stayer, choose=random.Random(1).choice)
    assert lesson.room.games[0].over


def test_play_again_leads_everybody_to_one_new_table(start):
    lesson = start()
    ada, ben = lesson.join("Ada", "Ben")
    first = lesson.table(ada, ben, bots=["Random"], colors=2)
    ada.move("again")
    play_out(ada, ben)
    ada.move("again")
    assert names_at(ada) == ["Ada", "", "Pip"] and ben.look().view["table"]["id"] == first
    assert ben.view["table"]["rematch"] == ["Ada"]
    ben.do("rematch", table=first)
    assert names_at(ada) == ["Ada", "Ben", "Pip"] and ada.board["fixed"]["full_set"] == "two"


def test_the_teacher_seats_a_class_evenly_and_can_clear_a_table(start):
    lesson = start(1)
    pages = lesson.join(*"ABCDEFG")
    lesson.table(*pages[:2])
    everybody = [row["id"] for row in lesson.teacher.look().view["students"]]
    lesson.teacher.do("seat", students=everybody, game="jumble", bots=[None] * 3, settings={})
    seated = {tuple(names_at(page)) for page in pages}
    assert sorted(table.count("Fudge") for table in seated) == [0, 1, 1]
    assert all(
        page.view["name"] in names_at(page) and page.board["turn"] == "roll" for page in pages
    )
    lesson.teacher.do("show", tab="tables", student=None)
    assert len(lesson.teacher.view["tables"]) == 3
    number = pages[0].view["table"]["id"]
    lesson.teacher.do("replace", table=number, seat=pages[0].board["company"]["seat"])
    assert pages[0].look().board["turn"] == "wait"
    lesson.teacher.do("end", table=number)
    assert pages[0].look().view["table"] is None

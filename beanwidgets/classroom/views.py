"""What an exercise, a hand-in and a tally send, and the commands that they take."""

from __future__ import annotations

from typing import Literal, TypedDict


class ExerciseView(TypedDict):
    kind: Literal["exercise"]
    question: str
    picture: str | None
    described: str
    answer: str
    right: bool | None
    reply: str
    #: Some attempt was right, even if the last was not.
    earned: bool
    saved: bool
    problem: str


class HandInView(TypedDict):
    kind: Literal["hand_in"]
    marks: str
    #: Each file's name, and its contents as a data address.
    files: list[tuple[str, str]]
    problem: str


class TallyView(TypedDict):
    kind: Literal["tally"]
    counts: list[tuple[str, int]]
    #: What each of those faces is called.
    names: list[str]
    sentence: str
    csv: str
    undo: bool
    autosave: str | None
    problem: str


class Check(TypedDict):
    action: Literal["check"]
    text: str


class AddRoll(TypedDict):
    action: Literal["add"]
    face: str


class GoBack(TypedDict):
    action: Literal["undo", "start_again"]


TallyCommand = AddRoll | GoBack

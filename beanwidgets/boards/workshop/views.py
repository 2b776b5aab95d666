"""What the workshop sends, and the commands that it takes."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...core.views import Character
from ..views import ReplayView


class Build(TypedDict):
    """All that there is to a bot. A room stores it."""

    name: str
    values: dict[str, int]


class SliderView(TypedDict):
    key: str
    label: str
    about: str
    most: int
    at_the_top: str


class Trial(TypedDict):
    #: The bot's share of the wins, and the ends of its 95 % interval.
    share: float
    low: float
    high: float
    figures: str
    verdict: str
    games: str


class Rival(TypedDict):
    character: Character
    trial: Trial | None


class WorkshopView(TypedDict):
    kind: Literal["workshop"]
    game: str
    build: Build
    sliders: list[SliderView]
    rivals: list[Rival]
    #: The sliders have moved since the trials.
    outdated: bool
    watching: ReplayView | None
    code: str
    #: Where there is a league: whether this very bot is in it, an earlier one, or none.
    entered: Literal["this", "earlier", "none", "withdrawn"] | None


class SetSlider(TypedDict):
    action: Literal["slide_to"]
    key: str
    value: int


class NameBot(TypedDict):
    action: Literal["name_bot"]
    name: str


class WatchBot(TypedDict):
    action: Literal["watch_bot"]
    rival: int


class WorkshopPress(TypedDict):
    action: Literal["try_bot", "stop_watching", "enter_bot"]


WorkshopCommand = SetSlider | NameBot | WatchBot | WorkshopPress

"""What a static site's page is given, and the commands that it sends."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import SetHelp
from ..core.views import Words
from ..play.views import GamePickerView

Place = Literal["games", "lessons", "lesson", "practice", "sampler"]


class LessonChoice(TypedDict):
    #: What a link calls it.
    key: str
    title: str
    goal: str
    ages: str
    minutes: int


class TitleScreen(TypedDict):
    """All that can be shown in one language before Python has started."""

    words: Words
    view: GamePickerView
    lessons: list[LessonChoice]


class SiteFile(TypedDict):
    #: From the site's folder. It holds a hash of the contents, so editions never share a name.
    path: str
    size: int


class Edition(TypedDict):
    """One build of the site. It is written into the page."""

    id: str
    #: By their jobs. Python starts from these.
    files: dict[str, SiteFile]
    #: The zip of each library that is fetched only when it is imported, by its modules' names.
    libraries: dict[str, SiteFile]
    #: By language.
    titles: dict[str, TitleScreen]
    #: The one that it starts in. Empty to let each browser choose.
    language: str
    #: The link that the site opens with, if its address has none.
    home: str
    has_practice: bool
    is_scorm: bool


class Bookmark(TypedDict):
    """What a tab has open, beyond its link, so that a reload comes back to it."""

    link: str
    student: str
    game: str
    puzzle: str


class Learner(TypedDict):
    """Whom a platform has opened the lesson for, and what it has kept for them."""

    id: str
    name: str
    suspend_data: str


class PlatformReport(TypedDict):
    #: Out of 100. None until it is begun, and for a lesson with no marks.
    score: float | None
    completed: bool
    suspend_data: str
    #: Some of their writing did not fit into that.
    writing_left_out: bool


class SiteView(TypedDict):
    place: Place
    #: Commands for the activity on screen give this as their `to`.
    address: str
    #: The link that was last followed, and what was wrong with it, if anything.
    link: str
    bad_link: str
    bookmark: Bookmark
    report: PlatformReport | None


class FollowLink(TypedDict):
    action: Literal["follow"]
    link: str
    #: Whose ladder is on show. They take the first person's seat in a game.
    player: str
    bookmark: Bookmark | None
    learner: Learner | None


class OpenWork(TypedDict):
    action: Literal["open_work"]
    #: Its name, and its bytes in base 64.
    file: str
    data: str


class SitePress(TypedDict):
    action: Literal["link", "look"]


SiteCommand = FollowLink | OpenWork | SitePress | SetHelp

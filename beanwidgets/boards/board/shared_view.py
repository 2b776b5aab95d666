"""The parts of a board's view that are the same for everybody who looks at it."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from ...core.definition.presenter import Aids, Shown
from ...core.game.session import GameSession
from ...core.text.words import sentences
from .. import scenes, setup_forms
from ..character_names import as_told
from ..views import Chances, TableSetup
from . import chances_panel
from .help import HelpSettings

#: Of a longer run of events, only the last are shown one by one.
MOST_FRAMES = 600


class SharedView:
    """One position's view. A `locked` table is one that has been set for the player."""

    def __init__(self, session: GameSession, *, locked: bool) -> None:
        self.of = session.revision, session.since, locked
        self._locked = locked
        record = self.record = as_told(session.record)
        presenter = record.definition.presenter
        news = record.now.line(max(session.since, record.now.index - MOST_FRAMES))[1:]
        told = [(moment, record.tell(moment)) for moment in news]
        self.frames = scenes.frames(record, [(moment, text) for moment, text in told if text])
        said = [
            frame["text"] for frame in self.frames if frame["beat"] not in presenter.minor_beats
        ]
        self.last = sentences(*said[-3:])
        self.scene, self.table = scenes.scene(record), presenter.table(record, record.now)
        self.setup: TableSetup | None = None if locked else setup_forms.setup(session.record)
        self._chances: dict[HelpSettings, Chances] = {}
        self._extras: dict[Aids, Shown] = {}

    @classmethod
    def shared(cls, session: GameSession, *, locked: bool) -> SharedView:
        """On a server, one position is drawn for each seat, and again as each forecast comes."""
        kept = _latest.get(session)
        if kept is None or kept.of != (session.revision, session.since, locked):
            kept = _latest[session] = cls(session, locked=locked)
        return kept

    def chances(self, wanted: HelpSettings) -> Chances:
        if wanted not in self._chances:
            chances = self._chances[wanted] = chances_panel.chances(self.record, wanted)
            if self._locked:
                chances["looks_ahead"] = chances["by_player"] = False
        return self._chances[wanted]

    def extras(self, aids: Aids) -> Shown:
        if aids not in self._extras:
            self._extras[aids] = self.record.definition.presenter.extras(self.record, aids)
        return self._extras[aids]


_latest: WeakKeyDictionary[GameSession, SharedView] = WeakKeyDictionary()

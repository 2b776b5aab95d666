"""The workshop on screen. All that it takes is a name, and a whole number for each slider."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, Protocol, get_args

from ...core.activity import Activity, Viewer
from ...core.arguments import name_of, whole
from ...core.display.html import tag
from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.offload import run_offloaded
from ...core.random import read_seed
from ...core.text.words import shown, tr
from ..views import ReplayView
from .views import (
    Build,
    NameBot,
    Rival,
    SetSlider,
    SliderView,
    Trial,
    WatchBot,
    WorkshopCommand,
    WorkshopPress,
    WorkshopView,
)

LONGEST_NAME = 20


class Keeper(Protocol):
    """Where there is a league, this stores the bot, and takes it as an entry."""

    @property
    def entered(self) -> Build | None: ...

    @property
    def was_withdrawn(self) -> bool: ...

    def keep(self, build: Build) -> None: ...

    def enter(self, build: Build) -> None: ...


class Workshop(Activity):
    commands = get_args(WorkshopCommand)

    def __init__(
        self, game: BaseGame, build: Build | None = None, keeper: Keeper | None = None
    ) -> None:
        super().__init__()
        self._game, self._keeper, self.kit = game, keeper, game.record.bot_kit
        self.build = build or Build(name="", values=self.kit.read({}))
        self._seed = read_seed(None)
        #: The latest trials, after the values that they were of.
        self._tried: tuple[dict[str, int], list[Trial]] | None = None
        self._watching: ReplayView | None = None

    @property
    def named(self) -> Build:
        """With a name, even if it has not been given one."""
        return {**self.build, "name": self.build["name"] or shown(tr("My bot"))}

    def change(self, name: str | None, values: Mapping[str, object]) -> None:
        name = self.build["name"] if name is None else _read_name(name)
        self.build = Build(name=name, values=self.kit.read({**self.build["values"], **values}))
        if self._keeper:
            self._keeper.keep(self.build)
        self.changed()

    def view(self, viewer: Viewer) -> WorkshopView:
        record = self._game.record
        roster, (tried, results) = record.bot_roster, self._tried or (self.build["values"], [])
        return WorkshopView(
            kind="workshop",
            game=record.definition.presenter.look,
            build=self.build,
            sliders=[
                SliderView(
                    key=s.key, label=s.label, about=s.about, most=s.most, at_the_top=s.at_the_top
                )
                for s in self.kit.sliders
            ],
            rivals=[
                Rival(character=roster.character(bot), trial=results[place] if results else None)
                for place, bot in enumerate(roster.offered)
            ],
            outdated=tried != self.build["values"],
            watching=self._watching,
            code=self.kit.code(self.build["values"], self.named["name"]),
            entered=self._entered(),
        )

    def _entered(self) -> Literal["this", "earlier", "none", "withdrawn"] | None:
        if self._keeper is None:
            return None
        entered = self._keeper.entered
        if entered is None:
            return "withdrawn" if self._keeper.was_withdrawn else "none"
        return "this" if entered == self.build else "earlier"

    def stand_in(self) -> dict[str, str]:
        text = tr("A workshop for building a bot. Run this cell to use it.")
        return {"text/plain": text, "text/html": tag("p", text)}

    def _on_slide_to(self, viewer: Viewer, command: SetSlider) -> None:
        self.change(None, {command["key"]: command["value"]})

    def _on_name_bot(self, viewer: Viewer, command: NameBot) -> None:
        self.change(command["name"], {})

    def _on_try_bot(self, viewer: Viewer, command: WorkshopPress) -> None:
        from . import trials

        values = self.build["values"]
        key = tuple(values.values())
        results = run_offloaded(trials.tried, self._game, self.build, key=key, report=self.report)
        self._tried = values, results
        self.changed()

    def _on_watch_bot(self, viewer: Viewer, command: WatchBot) -> None:
        from . import trials

        offered = self._game.record.bot_roster.offered
        rival = offered[whole(command["rival"], "The rival's place", 0, len(offered) - 1)]
        asked = self._game, self.named, rival, self._seed
        self._watching = run_offloaded(trials.watched, *asked, key=repr(asked[1:]))
        self._seed += 1
        self.changed()

    def _on_stop_watching(self, viewer: Viewer, command: WorkshopPress) -> None:
        self._watching = None
        self.changed()

    def _on_enter_bot(self, viewer: Viewer, command: WorkshopPress) -> None:
        if self._keeper is None:
            raise BeanError(tr("There is no league here to enter."))
        if not self.build["name"]:
            raise BeanError(tr("Give your bot a name first. The class will see it."))
        self._keeper.enter(self.build)
        self.changed()


def _read_name(typed: object) -> str:
    name = " ".join(typed.split()) if isinstance(typed, str) else typed
    if isinstance(name, str) and len(name) > LONGEST_NAME:
        raise BeanError(
            tr(
                "A name can have up to {longest_name} letters. Make it shorter.",
                longest_name=LONGEST_NAME,
            )
        )
    return "" if name == "" else name_of(name, "A bot's name")

"""`bw.workshop`: the workshop in a notebook."""

from __future__ import annotations

from ..boards.workshop.activity import Workshop
from ..core.arguments import explain_bad_call
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.bots import Bot
from ..lab.simulate import read_game
from ..widgets.activity import ActivityWidget
from . import offers


class WorkshopWidget(ActivityWidget[Workshop]):
    @property
    def sliders(self) -> dict[str, int]:
        """Where each stands."""
        return dict(self.activity.build["values"])

    def set(self, name: str | None = None, **sliders: int) -> None:
        """Name the bot, or move sliders, as in `set("Sly", secrecy=6)`."""
        self.activity.change(name, sliders)

    @property
    def bot(self) -> Bot:
        """The bot as it is now. Moving a slider afterwards does not change this one."""
        build = self.activity.named
        return self.activity.kit.bot(build["values"], build["name"])

    @property
    def code(self) -> str:
        """Python that defines the same `bot`. Saved as a file, it can be handed in to a league."""
        build = self.activity.named
        return self.activity.kit.code(build["values"], build["name"])


@explain_bad_call
def workshop(game: BaseGame | None = None) -> WorkshopWidget:
    """Build a Moon Beans bot with sliders. It plays this game, or else on the quick pool."""
    game = offers.workshop_game() if game is None else read_game(game).copy()
    if game.record.definition.bot_kit is None or len(game.players) < 2:
        raise BeanError(
            "The workshop builds bots for Moon Beans, with two or more players. Write "
            "bw.workshop(), or give it such a game, as in bw.workshop(bw.MoonBeans(3))."
        )
    return WorkshopWidget(Workshop(game))

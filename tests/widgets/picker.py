"""The title screen in a widget, so that tests can show it without starting a room."""

import traitlets

from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.boards.board.widget import BoardWidget
from beanwidgets.core.display import art
from beanwidgets.play.game_picker import GamePicker
from beanwidgets.play.puzzle_activity import for_the_title_screen
from beanwidgets.widgets.activity import ActivityWidget


class GamePickerWidget(BoardWidget):
    _esm = traitlets.Unicode(art.bundle("play.js")).tag(sync=True)

    def __init__(self, *games):
        ActivityWidget.__init__(self, GamePicker(games, for_the_title_screen()))
        self.observe(self.pass_on_help, list(HelpSettings._fields))

    def pass_on_help(self, change):
        wanted = HelpSettings(*(getattr(self, name) for name in HelpSettings._fields))
        self.activity.set_help(wanted)

"""Any activity as an anywidget: its view travels in a trait, and its commands as messages."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from ..core.activity import AT_THE_KEYBOARD, Activity, answer
from ..core.arguments import read_language
from ..core.display import art
from ..core.text.languages import ENGLISH, Language, chosen_language, languages, speaking
from ..core.text.words import localized, shown, tr
from ..core.views import Reply, Words, words_for
from . import outputs

A = TypeVar("A", bound=Activity)


class ActivityWidget(anywidget.AnyWidget, Generic[A]):
    """Shows an activity. A subclass has a trait for each of the activity's `side_values`."""

    _esm = traitlets.Unicode(art.bundle()).tag(sync=True)
    #: All that the browser may know.
    view: Any = traitlets.Dict(read_only=True).tag(sync=True)
    #: There is background work to do. The browser asks for a slice whenever it is idle.
    working = traitlets.Bool(read_only=True).tag(sync=True)

    #: "en" or "es". Until it is set, the first browser that shows the widget sets it.
    language = traitlets.Unicode(ENGLISH.code).tag(sync=True)
    language_is_set = traitlets.Bool(read_only=True).tag(sync=True)
    #: A cell has just shown it. The browser clears this, so that a reload moves nothing.
    just_shown = traitlets.Bool(True).tag(sync=True)
    words: Any = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, activity: A, *, kept: bool = True, language: Language | None = None) -> None:
        # A board has no width of its own, so in an HBox it takes what the others leave.
        super().__init__(layout={"width": "100%", "min_width": "min(20em, 100%)", "flex": "1 1 0%"})
        if language := language or chosen_language():
            self.language = language.code
        self.activity = activity
        #: The user holds this widget, so rerunning a cell must not close it.
        self.kept = kept
        activity.watchers.append(self.refresh)
        self.on_msg(self._receive)
        self.observe(lambda change: self.refresh(), "language")
        self.refresh()

    @traitlets.default("words")
    def _first_words(self) -> Words:
        """A page that loads late is drawn from the first state, before any view has reached it."""
        return words_for(ENGLISH)

    @traitlets.validate("language")
    def _read_language(self, proposal: Mapping[str, object]) -> str:
        language = read_language(proposal["value"]) or ENGLISH
        self.set_trait("language_is_set", True)
        return language.code

    def refresh(self) -> None:
        """Send the view again, if it has changed."""
        activity, language = self.activity, languages()[self.language]
        with self.hold_sync(), self.hold_trait_notifications():
            self.set_trait("words", words_for(language))
            self.set_trait("view", localized(activity.view(AT_THE_KEYBOARD), language))
            for name, value in activity.side_values(AT_THE_KEYBOARD).items():
                self.set_trait(name, localized(value, language))
            self.set_trait("working", activity.working)

    def _receive(self, _: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        sender = {"id": message.get("id")}
        reply: Reply = {"error": tr("That was interrupted. Try again.")}
        self.activity.report = lambda words: self._tell({**sender, "progress": words})
        try:
            with speaking(languages()[self.language]):
                reply = answer(lambda: self._carry_out(message))
        finally:
            self._tell({**sender, **reply})

    def _tell(self, message: Mapping[str, object]) -> None:
        self.send(localized(message, languages()[self.language]))

    def _carry_out(self, message: dict[str, object]) -> Reply | None:
        if message.get("action") == "think":
            self.activity.think()
        elif message.get("action") == "resend":
            self.send_state([key for key in self.keys if not key.startswith("_")])
        else:
            return self.activity.handle(AT_THE_KEYBOARD, message)
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self.just_shown = True
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        with speaking(languages()[self.language]):
            stand_in = {kind: shown(text) for kind, text in self.activity.stand_in().items()}
        return outputs.shown(self, {**data, **stand_in}, metadata)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        if "activity" in vars(self):
            self._let_go()
        super().close()  # type: ignore[no-untyped-call, unused-ignore]

    def _let_go(self) -> None:
        self.activity.close()

"""Things that show themselves, as a cell's last line, with a widget made on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from ..widgets.activity import ActivityWidget

W = TypeVar("W", bound="ActivityWidget[Any]")


class Displayed(Generic[W]):
    _widget: W | None = None

    def _new_widget(self) -> W:
        raise NotImplementedError

    @property
    def widget(self) -> W:
        """The live widget."""
        widget = self._display_()
        widget.kept = True
        return widget

    def _display_(self) -> W:  # marimo's name for it
        if self._widget is None or self._widget.comm is None:
            self._widget = self._new_widget()
        return self._widget

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._display_()._repr_mimebundle_(**kwargs)

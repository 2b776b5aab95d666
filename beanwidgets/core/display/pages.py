"""Whole HTML pages, from the Jinja templates in beanwidgets/templates/."""

from __future__ import annotations

from functools import cache

from ..interrupts import uninterrupted
from ..text.languages import current_language
from ..text.words import Text, piece_name, shown, tr, tr_plural
from .art import drawings
from .html import Html

with uninterrupted():
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup


def _said(value: object) -> object:
    return shown(value) if isinstance(value, Text) else value


def _drawing(name: str) -> Markup:
    return Markup(drawings()[name])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("beanwidgets"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_said,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {}  # Keys keep their order, which screens go by.
    environment.globals.update(tr=tr, tr_plural=tr_plural, piece_name=piece_name, drawing=_drawing)
    return environment


def render(template: str, **values: object) -> Html:
    """Every value is escaped unless it is `Html`, and every text is in the current language."""
    page = _environment().get_template(f"{template}.j2")
    return Html(page.render(language=current_language().code, **values))

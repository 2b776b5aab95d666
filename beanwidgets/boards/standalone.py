"""A view as one file, in the current language, which needs no Python and no network."""

from __future__ import annotations

from base64 import b64encode

from ..core.activity import View
from ..core.display import art
from ..core.display.html import Html
from ..core.display.pages import render
from ..core.text.languages import current_language
from ..core.text.words import localized
from ..core.views import words_for


def standalone_page(template: str, view: View, **values: object) -> str:
    language = current_language()
    return str(
        render(
            template,
            code=Html(b64encode(art.bundle().encode()).decode()),
            view=localized(view, language),
            words={**words_for(language), "languages": []},
            **values,
        )
    )

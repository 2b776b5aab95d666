"""Pages to print: rules, cards, tokens, tally sheets, worksheets and lessons."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...core.arguments import explain_bad_call, one_of, read_language
from ...core.display.html import Html
from ...core.display.pages import render
from ...core.errors import BeanError
from ...core.storage.files import PathLike, path_of, write_text
from ...core.text.languages import current_language, speaking
from ...core.text.words import tr
from ...jumble import COLORS, FACES
from ...jumble.presentation.picture import card
from ...jumble.rules.rules import PILE
from ...moonbeans import Menu, MoonBeans, Recipe, read_menus, read_recipes
from ...moonbeans.rules.cards import card_name
from ...moonbeans.rules.tokens import beans_of, read_pool
from ..marking.exercises import Exercise
from ..positions import jumble_position, moonbeans_position
from . import lesson_pages
from .lesson_pack import lesson_sheets
from .printed_rules import JUMBLE, MOON_BEANS

#: Each has a template in beanwidgets/templates/paper/.
_SHEETS = (
    "jumble-cards",
    "moonbeans-tokens",
    "moonbeans-recipes",
    "moonbeans-menus",
    "tally-sheet",
    "worksheets",
    "worksheet-answers",
    "rules",
)


def _exercises(seed: int | str) -> dict[str, list[Exercise]]:
    ask = Exercise.from_game
    pool = moonbeans_position(seed)
    turned = moonbeans_position(f"{seed} b", face_up=True)
    remembered = moonbeans_position(f"{seed} c", seen=2, face_up=True)
    tiny = MoonBeans(1, tokens="tiny", recipes=[], seed=seed)
    return {
        tr("Dice"): [
            ask(jumble_position(seed, cards=1), "draw"),
            ask(jumble_position(f"{seed} b", cards=4), "finish"),
            ask(jumble_position(f"{seed} c", advanced=True), "draw"),
            ask(jumble_position(f"{seed} d", 3, advanced=True), "cancel"),
        ],
        tr("Tokens"): [
            ask(tiny, "pair"),
            ask(pool, pool.recipes[0]),
            ask(turned, "pair"),
            ask(remembered, "monster", slots=[3]),
        ],
    }


@explain_bad_call
def print_sheets(
    folder: PathLike = "beanwidgets-sheets",
    *,
    paper: str = "a4",
    seed: int | str = 1,
    tokens: str | Mapping[str, int] = "standard",
    recipes: Iterable[Recipe] | PathLike | None = None,
    menus: Iterable[Menu] | PathLike | None = None,
    lessons: Iterable[int | PathLike] | None = None,
    students: Iterable[str] | None = None,
    language: str | None = None,
) -> list[Path]:
    """Write HTML pages for "a4" or "letter" paper, and return their paths. Print from a browser.

    `lessons` are numbers or paths: by default, all of ours. `students` get a worksheet each.
    `language` is "en" or "es".
    """
    paper, root = one_of(paper, "paper called", ("a4", "letter")), path_of(folder)
    pool = [kind for kind, n in beans_of(read_pool(tokens)).items() for _ in range(n)]
    values = {
        "paper": paper,
        "seed": seed,
        "faces": FACES,
        "pool": pool,
        "recipes": read_recipes(recipes),
        "menus": read_menus(menus),
        "card_name": card_name,
        "worksheets": _exercises(str(seed)),
        "games": [JUMBLE, MOON_BEANS],
    }
    with speaking(read_language(language) or current_language()):
        cards = [Html(card(color, 0, 0, 100)) for _ in range(PILE) for color in COLORS]
        sheets: dict[str, str] = {
            name: render(f"paper/{name}.html", title=name, cards=cards, **values)
            for name in _SHEETS
        }
        for name, pages in lesson_sheets(lessons, students, str(seed)).items():
            sheets[name] = lesson_page(name, pages, paper)
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BeanError(f"The folder {str(root)!r} cannot be made: {error.strerror}.") from None
    return [write_text(root / f"{name}-{paper}.html", page) for name, page in sheets.items()]


def lesson_page(title: str, pages: Sequence[Html], paper: str = "auto") -> str:
    """A document of a lesson's pages. By default it suits whatever paper the printer has."""
    style = Html(lesson_pages.style())
    return str(render("paper/lesson.html", title=title, pages=pages, paper=paper, style=style))

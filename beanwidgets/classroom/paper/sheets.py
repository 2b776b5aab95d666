"""Pages to print: rules, cards, tokens, tally sheets, worksheets and lessons."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...core.arguments import explain_bad_call, one_of
from ...core.display import art
from ...core.display.html import Html, join, tag
from ...core.errors import BeanError
from ...core.storage.files import PathLike, path_of, write_text
from ...jumble import COLORS, FACES
from ...jumble.presentation.picture import card
from ...jumble.rules.rules import PILE
from ...moonbeans import Menu, MoonBeans, Recipe, read_menus, read_recipes
from ...moonbeans.rules.tokens import beans_of, read_pool
from ..marking.exercises import Exercise
from ..positions import jumble_position, moonbeans_position
from . import lesson_pages as lesson_paper
from .lesson_pack import lesson_sheets
from .printed_rules import JUMBLE, MOON_BEANS, PrintedRules

#: Every page keeps within 186 by 254 mm, which fits both papers.
_PAGES = """
*{box-sizing:border-box}body{margin:0;font:11pt/1.3 sans-serif;color:#000}
section{width:186mm;margin:auto;break-after:page}section:last-child{break-after:auto}
"""
_STYLE = (
    _PAGES
    + """
h1{font-size:14pt;margin:0 0 3mm}p{margin:0 0 2mm}svg,img{vertical-align:middle}
.cut{display:flex;flex-wrap:wrap}
.cut>div{border:.2mm dashed #555;break-inside:avoid;text-align:center;overflow-wrap:anywhere}
table{border-collapse:collapse;width:100%}td,th{border:.2mm solid #555;padding:1mm 2mm}
.cut td{border:0;border-top:.2mm dotted #555;padding:.3mm 1mm;font-size:8.5pt;text-align:left}
article{break-inside:avoid;margin-bottom:4mm}article img{max-height:34mm;display:block}
"""
)


def _drawing(name: str, millimetres: float) -> Html:
    size = f'width="{millimetres}mm" height="{millimetres}mm"'
    return Html(f'<svg {size} viewBox="0 0 100 100">{art.drawings()[name]}</svg>')


def _named(name: str, millimetres: float, width: float) -> Html:
    label = tag("div", name, style="font-size:8pt")
    return tag(
        "span", _drawing(name, millimetres), label, style=f"display:inline-block;width:{width}mm"
    )


def _pages(title: str, pieces: Sequence[object], each: int, size: str) -> list[Html]:
    """Pieces to cut out, `each` to a page."""
    boxes = [tag("div", piece, style=size) for piece in pieces]
    return [
        join(tag("h1", title), Html(f'<div class="cut">{join(*boxes[i : i + each])}</div>'))
        for i in range(0, len(boxes), each)
    ]


def _rows(rows: Iterable[Sequence[object]], style: str = "") -> Html:
    return tag("table", *(tag("tr", *(tag("td", c) for c in row), style=style) for row in rows))


def _how_to_play(game: PrintedRules) -> Html:
    rows = [
        [_drawing(drawing, 15), tag("b", heading), words] for drawing, heading, words in game.rules
    ]
    return join(
        tag("h1", game.title),
        tag("p", game.needs),
        _rows(rows, "height:22mm"),
        tag("p", tag("small", game.credit), style="margin-top:3mm"),
    )


def _jumble() -> list[Html]:
    frame = '<svg width="34mm" height="43mm" viewBox="-2 -2 104 129">{}</svg>'
    cards = [Html(frame.format(card(color, 0, 0, 100))) for _ in range(PILE) for color in COLORS]
    (page,) = _pages(
        "Jelly Bean Jumble: cards", cards, 20, "width:37mm;height:47mm;padding-top:2mm"
    )
    key = _rows(
        [[join(tag("b", f"{n} = "), _named(face, 13, 14)) for n, face in enumerate(FACES, 1)]]
    )
    return [
        join(
            page,
            tag("h1", "Die key: what each number on an ordinary die means", style="margin-top:6mm"),
            key,
        )
    ]


def _recipe(recipe: Recipe) -> Html:
    name = tag("div", tag("b", recipe.name), style="height:10mm;font-size:10pt")
    return join(
        name, *(_named(kind, 14, 19) for kind in recipe.beans), tag("b", f"{recipe.points} points")
    )


def _menu(menu: Menu) -> Html:
    rows = [
        [
            join(
                dish.name,
                tag(
                    "div",
                    " + ".join(f"{n} {kind}" for kind, n in dish.beans.items()),
                    style="font-size:7pt",
                ),
            ),
            join(
                *(_drawing(kind, 6.5) for kind, n in dish.beans.items() for _ in range(min(n, 4)))
            ),
            f"{dish.points} points",
            "☐" * dish.limit if dish.limit < 7 else f"up to {dish.limit}",
        ]
        for dish in menu.dishes
    ]
    return join(tag("h1", menu.name), _rows(rows))


def _tally() -> list[Html]:
    faces = [
        [join(tag("b", f"{n} "), _named(face, 13, 16)), "", ""] for n, face in enumerate(FACES, 1)
    ]
    widths = Html('<col style="width:30mm"><col><col style="width:25mm">')
    body = [
        tag("tr", *(tag("td", cell) for cell in row))
        for row in [["Face", "Tally marks", "Count"], *faces, ["Total", "", ""]]
    ]
    rolls = _rows(
        [[tag("small", 10 * row + i + 1) for i in range(10)] for row in range(6)],
        "height:12mm;vertical-align:top",
    )
    return [
        join(
            tag("h1", "Tally sheet"),
            tag("p", "Name or group: ______________________   Date: ____________"),
            tag("table", widths, *body),
            tag("h1", "Each roll, in order", style="margin-top:6mm"),
            rolls,
        )
    ]


def _exercises(seed: int | str) -> dict[str, list[Exercise]]:
    ask = Exercise.from_game
    pool = moonbeans_position(seed)
    turned = moonbeans_position(f"{seed} b", face_up=True)
    remembered = moonbeans_position(f"{seed} c", seen=2, face_up=True)
    tiny = MoonBeans(1, tokens="tiny", recipes=[], seed=seed)
    return {
        "Dice": [
            ask(jumble_position(seed, cards=1), "draw"),
            ask(jumble_position(f"{seed} b", cards=4), "finish"),
            ask(jumble_position(f"{seed} c", advanced=True), "draw"),
            ask(jumble_position(f"{seed} d", 3, advanced=True), "cancel"),
        ],
        "Tokens": [
            ask(tiny, "pair"),
            ask(pool, pool.recipes[0]),
            ask(turned, "pair"),
            ask(remembered, "monster", slots=[3]),
        ],
    }


def _worksheet(title: str, exercises: Sequence[Exercise], seed: int | str, *, key: bool) -> Html:
    items = []
    for number, exercise in enumerate(exercises, 1):
        if key:
            steps = [
                tag("p", f"{step.words}: {step.sum}", style="margin:0")
                for step in getattr(exercise.answer, "working", ())
            ]
            body = join(*steps, tag("p", tag("b", f"Answer: {exercise.answer_text()}")))
        else:
            body = tag(
                "p", "Working and answer:", style="height:34mm;border:.2mm solid #555;padding:1mm"
            )
        items.append(tag("article", tag("p", tag("b", f"{number}. "), exercise.question), body))
    top = "" if key else tag("p", "Name: ______________________")
    heading = f"{title}: answer key (set {seed})" if key else f"{title} (set {seed})"
    return join(tag("h1", heading), top, *items)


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
) -> list[Path]:
    """Write HTML pages for "a4" or "letter" paper, and return their paths. Print from a browser.

    `lessons` are numbers or paths: by default, all ten. `students` get a worksheet each.
    """
    paper, root = one_of(paper, "paper called", ("a4", "letter")), path_of(folder)
    pool = [kind for kind, n in beans_of(read_pool(tokens)).items() for _ in range(n)]
    worksheets = _exercises(str(seed)).items()
    sheets = {
        "jumble-cards": _jumble(),
        "moonbeans-tokens": _pages(
            "Moon Beans: tokens (stick on card, so that nothing shows through)",
            [_named(kind, 17, 22) for kind in pool],
            80,
            "width:23mm;height:23mm",
        ),
        "moonbeans-recipes": _pages(
            "Moon Beans: recipes",
            list(map(_recipe, read_recipes(recipes))),
            18,
            "width:62mm;height:39mm;padding:2mm 1mm",
        ),
        "moonbeans-menus": _pages(
            "Moon Beans: menus",
            list(map(_menu, read_menus(menus))),
            4,
            "width:93mm;min-height:112mm;padding:3mm",
        ),
        "tally-sheet": _tally(),
        "worksheets": [_worksheet(title, items, seed, key=False) for title, items in worksheets],
        "worksheet-answers": [
            _worksheet(title, items, seed, key=True) for title, items in worksheets
        ],
        "rules": [_how_to_play(JUMBLE), _how_to_play(MOON_BEANS)],
    }
    styles = dict.fromkeys(sheets, _STYLE)
    sheets |= lesson_sheets(lessons, students, str(seed))
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BeanError(f"The folder {str(root)!r} cannot be made: {error.strerror}.") from None
    return [
        write_text(root / f"{name}-{paper}.html", _document(name, pages, paper, styles.get(name)))
        for name, pages in sheets.items()
    ]


def lesson_page(title: str, pages: Sequence[Html]) -> str:
    """For whatever paper the printer has."""
    return _document(title, pages, "auto", None)


def _document(title: str, pages: Sequence[Html], paper: str, style: str | None) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8">{tag("title", title)}'
        f"<style>@page{{size:{paper};margin:12mm}}{style or _PAGES + lesson_paper.style()}</style>"
        f"<body>{join(*(tag('section', page) for page in pages))}</body></html>\n"
    )

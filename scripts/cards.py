"""The welcome notebook's cards: a picture for each game, lesson and tour, which links to it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from beanwidgets.classroom.lessons.reading.source import open_source, shipped_files
from beanwidgets.core.display import art
from beanwidgets.core.display.art import place
from beanwidgets.jumble import COLORS
from beanwidgets.jumble.presentation.picture import card as playing_card

SHOP, WOOD, PAPER = "#ffe9df", "#22235f", "#ece8fb"
INK, PINK, VIOLET, PALE = "#35203f", "#c2185b", "#7c5cd6", "#f1f0ff"
#: A card is this much higher than its scene, for its words.
SCENE, WORDS = 84, 62


class Card(NamedTuple):
    name: str
    link: str
    small: str
    title: str
    ground: str
    scene: str
    width: int = 168

    @property
    def file(self) -> str:
        return f"pictures/{self.name}.svg"

    def markdown(self) -> str:
        return f"[![{self.small}: {self.title}]({self.file})]({self.link})"

    def picture(self) -> str:
        frame = f'x="1" y="1" width="{self.width - 2}" height="{SCENE + WORDS - 2}" rx="11"'
        lines = art.wrapped(self.title, 11, self.width - 14)
        shapes = [
            f'<clipPath id="card"><rect {frame}/></clipPath><rect {frame} fill="#fff"/>',
            f'<rect width="100%" height="{SCENE}" fill="{self.ground}" clip-path="url(#card)"/>',
            self.scene,
            art.text(self.small, 11, SCENE + 17, 11, f'fill="{PINK}"'),
            *(
                art.text(line, 11, SCENE + 35 + 16 * i, 13, f'{art.BOLD} fill="{INK}"')
                for i, line in enumerate(lines)
            ),
            f'<rect {frame} fill="none" stroke="#b9a9c9" stroke-width="1.5"/>',
        ]
        # The spare margin keeps neighbouring cards apart.
        return art.svg("".join(shapes), self.width + 4, SCENE + WORDS + 6) + "\n"


def _line(points: Iterable[tuple[float, float]], colour: str, dashes: str = "none") -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    look = f'stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'
    return f'<polyline points="{listed}" fill="none" {look} stroke-linejoin="round"/>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} rx="2" fill="{colour}"/>'


def _bars(heights: Sequence[float], left: float, step: float) -> str:
    return "".join(
        _box(left + step * i, 74 - height, step - 2, height, VIOLET)
        for i, height in enumerate(heights)
    )


def _row(kinds: Iterable[str], left: float, top: float, size: float) -> str:
    return "".join(place(kind, left + (size + 4) * i, top, size) for i, kind in enumerate(kinds))


def _token(kind: str, x: float, y: float, size: float) -> str:
    half = size / 2
    disc = f'<circle cx="{x + half}" cy="{y + half}" r="{half}" fill="#fffaf0"/>'
    return place(kind, x, y, size) if kind == "back" else disc + place(kind, x + 2, y + 2, size - 4)


def _tokens(kinds: Iterable[str], left: float, size: float) -> str:
    top = (SCENE - size) / 2
    return "".join(_token(kind, left + (size + 5) * i, top, size) for i, kind in enumerate(kinds))


def _die(face: str, x: float, y: float, size: float) -> str:
    side = f'x="{x}" y="{y}" width="{size}" height="{size}" rx="{size / 5}"'
    return f'<rect {side} fill="#fff" stroke="{INK}"/>' + place(face, x + 4, y + 4, size - 8)


def _settling() -> str:
    points = [(60 + 6 * i, 46 - 30 * math.cos(1.9 * i) / (1 + i / 2)) for i in range(17)]
    return _die("wild", 10, 23, 42) + _line([(60, 46), (158, 46)], INK, "3 4") + _line(points, PINK)


def _grid() -> str:
    cells = [
        _box(86 + 11 * column, 10 + 11 * row, 9, 9, PINK if 2 in (row, column) else "#fff")
        for row in range(6)
        for column in range(6)
    ]
    return _die("red", 12, 10, 34) + _die("green", 38, 40, 34) + "".join(cells)


def _tree() -> str:
    shapes = []
    for y, first in ((23, "red"), (61, "blue")):
        shapes.append(_line([(18, 42), (68, y)], PALE))
        for end, second in ((y - 10, "red"), (y + 10, "blue")):
            shapes += [_line([(82, y), (128, end)], PALE), _token(second, 126, end - 9, 18)]
        shapes.append(_token(first, 60, y - 15, 30))
    return "".join(shapes)


def _intervals() -> str:
    middles = [40, 48, 35, 44, 20, 50, 38, 45, 33, 47, 42]
    spans = [
        _line([(19 + 13 * i, y - 13), (19 + 13 * i, y + 13)], PINK if y == 20 else VIOLET)
        for i, y in enumerate(middles)
    ]
    return _line([(10, 42), (158, 42)], INK, "3 4") + "".join(spans)


def _chain() -> str:
    shapes = [_line([(26, 50), (142, 50)], INK)]
    for i, colour in enumerate(COLORS[:4]):
        x = 27 + 38 * i
        loop = f'<circle cx="{x}" cy="30" r="9" fill="none" stroke="{INK}" stroke-width="2"/>'
        shapes += [loop, _token(colour, x - 15, 35, 30)]
    return "".join(shapes)


def _choice() -> str:
    cards = playing_card("red", 12, 18, 40) + playing_card("green", 116, 18, 40)
    return cards + place("wild", 58, 16, 52)


def _suspects() -> str:
    return "".join(
        _die(face, 16 + 48 * i, 12, 40)
        + _box(16 + 48 * i, 62, 40, 9, "#fff")
        + _box(16 + 48 * i, 62, 40 * belief, 9, PINK)
        for i, (face, belief) in enumerate([("green", 0.15), ("wild", 0.75), ("yellow", 0.1)])
    )


def _spinner() -> str:
    return (
        f'<circle cx="44" cy="42" r="32" fill="#f2636f" stroke="{INK}"/>'
        f'<path d="M44 42V74A32 32 0 0 1 16.3 26Z" fill="#5b9bf0" stroke="{INK}"/>'
        f'<path d="M44 42L16.3 26A32 32 0 0 1 44 10Z" fill="#ffd83a" stroke="{INK}"/>'
    ) + _line([(44, 42), (62, 26)], INK)


def _dots(piles: Sequence[int], left: float) -> str:
    return "".join(
        f'<circle cx="{left + 13 * i}" cy="{68 - 12 * height}" r="5" fill="{VIOLET}"/>'
        for i, pile in enumerate(piles)
        for height in range(pile)
    )


def _jar() -> str:
    beans = _row(["blue", "red"], 21, 48, 20) + _row(["red", "blue"], 21, 28, 20)
    return _line([(16, 12), (16, 72), (70, 72), (70, 12)], PALE) + beans


def _box_plot(left: float, y: float) -> str:
    whiskers = _line([(left, y), (left + 92, y)], PALE)
    median = _line([(left + 42, y - 11), (left + 42, y + 11)], PALE)
    return whiskers + _box(left + 24, y - 11, 44, 22, VIOLET) + median


def _venn() -> str:
    look = f'cy="42" r="34" fill="{VIOLET}" fill-opacity=".3" stroke="{INK}" stroke-width="2"'
    circles = "".join(f'<circle cx="{x}" {look}/>' for x in (66, 102))
    return circles + _row(["red", "green", "yellow"], 42, 29, 25)


def _bell() -> str:
    def height(x: float) -> float:
        return 60 * math.exp(-(((x - 84) / 32) ** 2))

    curve = _line([(x, 74 - height(x)) for x in range(10, 160, 4)], PINK)
    return _bars([height(24 + 12 * i) + 1 for i in range(11)], 19, 12) + curve


def _lessons() -> list[Card]:
    scenes = [
        (SHOP, _settling()),
        (SHOP, _grid()),
        (WOOD, _tree()),
        (WOOD, _tokens(["red", "back", "back"], 16, 42)),
        (SHOP, _die("purple", 10, 23, 42) + _bars([60 * (5 / 6) ** i for i in range(10)], 60, 10)),
        (SHOP, _intervals()),
        (SHOP, _die("orange", 10, 23, 42) + _bars([34, 28, 60, 32, 26, 36], 62, 16)),
        (SHOP, _chain()),
        (SHOP, _choice()),
        (SHOP, _suspects()),
        (SHOP, _spinner() + _bars([54, 36, 18], 92, 22)),
        (WOOD, _jar() + _tokens(["red", "blue"], 84, 34)),
        (WOOD, _box_plot(20, 26) + _box_plot(56, 58)),
        (SHOP, _spinner() + _dots([2, 4, 5, 3, 1], 100)),
        (SHOP, _venn()),
        (WOOD, _tokens(["red", "blue"], 8, 33) + _tokens(["blue", "red"], 89, 33)),
        (
            SHOP,
            _die("green", 10, 23, 42) + _bars([10 * min(t, 12 - t) for t in range(1, 12)], 60, 9),
        ),
        (SHOP, _bell()),
    ]
    cards = []
    for (number, file), (ground, scene) in zip(shipped_files().items(), scenes, strict=True):
        source = open_source(number)
        name, _, title = source.title.partition(": ")
        small = f"{name}, ages {source.about('ages')}"
        link = f"lessons/{file.stem}.ipynb"
        cards.append(Card(f"lesson-{number}", link, small, title, ground, scene))
    return cards


def _games() -> list[Card]:
    hand = "".join(playing_card(colour, 14 + 52 * i, 14, 46) for i, colour in enumerate(COLORS))
    shop = hand + _die("wild", 278, 19, 48)
    wood = _tokens(["back", "blue", "back", "monster", "back", "blue"], 12, 49)
    return [
        Card("jumble", "#Jelly-Bean-Jumble", "A dice race", "Jelly Bean Jumble", SHOP, shop, 344),
        Card("moon-beans", "#Moon-Beans", "A memory game", "Moon Beans", WOOD, wood, 344),
    ]


def _tours() -> list[Card]:
    bell = [60 * math.comb(10, k) / 252 + 2 for k in range(11)]
    swings = zip(range(14, 160, 20), [44, 36, 50, 42, 64, 30, 36, 12], strict=True)
    dice = "".join(_die(face, 14 + 49 * i, 21, 42) for i, face in enumerate(COLORS[:3]))
    tours = [
        ("jumble", "Jumble", "Variants, real dice, saving", SHOP, dice),
        (
            "moon-beans",
            "Moon Beans",
            "Recipes, menus, your own cards",
            WOOD,
            _tokens(["rainbow", "chameleon", "stripes"], 16, 42),
        ),
        (
            "probabilities",
            "Probabilities",
            "Chances, waits, totals, Bayes",
            PAPER,
            _bars(bell, 19, 12),
        ),
        (
            "strategy",
            "Strategy",
            "Write a bot, and test it",
            PAPER,
            place("wild", 18, 16, 52) + _bars([26, 40, 60], 84, 24),
        ),
        (
            "invent-a-game",
            "Invent a game",
            "Change a rule, or write a game",
            PAPER,
            _row(["lightning", "monster", "dots"], 14, 20, 44),
        ),
        ("review", "Review", "Was it luck, or was it me?", PAPER, _line(swings, PINK)),
    ]
    return [
        Card(f"tour-{name}", f"{name}.ipynb", small, title, ground, scene)
        for name, small, title, ground, scene in tours
    ]


def rows() -> dict[str, list[Card]]:
    return {"games": _games(), "lessons": _lessons(), "tours": _tours()}

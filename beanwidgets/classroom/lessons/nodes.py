"""Building the pieces of a page, which the screen and the paper both draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...core.display import art
from ...core.text.languages import Language
from ...core.text.words import Text, joined, localized
from .views import Node
from .wording import name_of_face, word_name

_IN_A_LINE = {"b", "i", "code", "span", "art"}


def node(tag: str, *inside: Node | str, look: str = "") -> Node:
    return Node(tag=tag, look=look, inside=list(inside))


def element(tag: str, *inside: Node | str, look: str = "", **attributes: str | float) -> Node:
    """A node with attributes, whose names are written with _ for -."""
    named = {
        name.replace("_", "-"): round(value, 2) if isinstance(value, float) else value
        for name, value in attributes.items()
    }
    return Node(tag=tag, look=look, inside=list(inside), attributes=named)


def picture(width: float, height: float, description: str, *shapes: Node) -> Node:
    """A drawing. `description` gives its facts to somebody who cannot see it."""
    has_controls = any(shape["tag"] == "region" for shape in shapes)
    role, box = "group" if has_controls else "img", f"0 0 {width:g} {height:g}"
    return element("svg", *shapes, look="diagram", viewBox=box, role=role, aria_label=description)


def labelled(kind: str, label: str | None = None, times: int = 1) -> Node:
    """A drawing above its name. A kind with no drawing is just its name."""
    if kind not in art.drawings():
        return node("span", label or word_name(kind), look="named")
    drawings = node("span", *[node("art", look=kind)] * times)
    return node("span", drawings, node("small", label or word_name(kind)), look="named")


def table(
    heads: Sequence[Node | str],
    rows: Iterable[Sequence[Node | str]],
    *,
    look: str = "",
    row_heads: bool = True,
) -> Node:
    """Any table or grid. With `row_heads`, each row starts with its heading."""
    body = [
        node("tr", node("th" if row_heads else "td", first), *(node("td", cell) for cell in rest))
        for first, *rest in rows
    ]
    top = node("tr", *(node("th" if head else "td", head) for head in heads))
    return node("table", node("thead", top), node("tbody", *body), look=look)


def plain(nodes: Iterable[Node | str]) -> str:
    """The words alone, on one line."""
    return Text(_plain, list(nodes))


def _plain(language: Language, nodes: list[Node | str]) -> str:

    def words(part: Node | str) -> str:
        if isinstance(part, str):
            return part
        if part["tag"] == "math":
            return str(part["attributes"]["alttext"])
        text = "".join(map(words, part["inside"]))
        return text if part["tag"] in _IN_A_LINE else f" {text} "

    return " ".join("".join(map(words, localized(nodes, language))).split())


def numbered_face(number: int, face: str) -> Node:
    """A face of the die, after its number on an ordinary one."""
    return labelled(face, joined(": ", [number, name_of_face(face)]))

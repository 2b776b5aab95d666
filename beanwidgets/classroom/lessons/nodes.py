"""Building the pieces of a page, which the screen and the paper both draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...core.display import art
from .views import Node

_IN_A_LINE = {"b", "i", "code", "span", "art"}


def node(tag: str, *inside: Node | str, look: str = "") -> Node:
    return Node(tag=tag, look=look, inside=list(inside))


def name_of_face(face: str) -> str:
    return "Wild Hand" if face == "wild" else face


def labelled(kind: str, label: str | None = None, times: int = 1) -> Node:
    """A drawing above its name. A kind with no drawing is just its name."""
    if kind not in art.drawings():
        return node("span", label or kind, look="named")
    drawings = node("span", *[node("art", look=kind)] * times)
    return node("span", drawings, node("small", label or kind), look="named")


def table(heads: Sequence[Node | str], rows: Iterable[Sequence[Node | str]]) -> Node:
    body = [
        node("tr", node("th", first), *(node("td", cell) for cell in rest)) for first, *rest in rows
    ]
    top = node("tr", *(node("th", head) for head in heads))
    return node("table", node("thead", top), node("tbody", *body))


def plain(nodes: Iterable[Node | str]) -> str:
    """The words alone, on one line."""

    def words(part: Node | str) -> str:
        if isinstance(part, str):
            return part
        text = "".join(map(words, part["inside"]))
        return text if part["tag"] in _IN_A_LINE else f" {text} "

    return " ".join("".join(map(words, nodes)).split())

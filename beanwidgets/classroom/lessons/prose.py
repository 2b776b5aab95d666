"""Markdown, with a formula's value wherever it stands in braces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from ...core.text.languages import ENGLISH, Language
from ...core.text.words import Translatable, localized, numeric
from .drawings import maths
from .nodes import element, node
from .reading.blocks import Line
from .reading.images import INSIDE_THE_TEXT
from .views import Node

if TYPE_CHECKING:
    from .reading.formulas import Values

_TAGS = {"strong": "b", "em": "i", "heading": "h4"}
_KEPT = {"p", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td", "hr"}
_ADVICE = {
    "fence": "A block cannot lie inside a list or a quotation. Start it at the left margin.",
    "blockquote": "A teacher's note cannot lie inside a list or another note.",
}

#: Stars with something to multiply on each side, unless they start an italic letter, as in 2*x*.
_TIMES = re.compile(r"(?<=[\w)}\]%!])(?!\*[^\W\d]\*(?![\w({\[√]))\*\*?(?=[\w({\[√]|[-−.]\d)")

#: Such a cell has nothing to translate, but is punctuated in the reader's way.
_ONLY_A_NUMBER = re.compile(r"[-−]?[\d,.]+%?")


def _times(state: StateInline, silent: bool) -> bool:
    """The stars of 2*3*4 are signs. Markdown would drop them, and put the 3 in italics."""
    found = _TIMES.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    stars = found[0]
    marks = [d for d in state.delimiters if d.length == len(stars) and (d.open or d.close)]
    ends_emphasis = len(marks) // len(stars) % 2 == 1
    if ends_emphasis and not (state.src[state.pos - 1] + state.src[found.end()]).isdigit():
        return False
    if not silent:
        state.pending += stars
    state.pos = found.end()
    return True


def _formula(state: StateInline, silent: bool) -> bool:
    """Taken whole, so that a * inside it is not read as emphasis."""
    if state.src[state.pos] != "{":
        return False
    end = state.src.find("}", state.pos, state.posMax)
    if not silent:
        token = state.push("formula" if end >= 0 else "open_brace", "", 0)
        token.content = state.src[state.pos + 1 : end]
        token.meta = {"down": state.src.count("\n", 0, state.pos)}
    state.pos = max(end, state.pos) + 1
    return True


def _maths(state: StateInline, silent: bool) -> bool:
    found = maths.BETWEEN_DOLLARS.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("maths", "", 0)
        token.content = found[1] or found[2]
        token.meta = {"down": state.src.count("\n", 0, state.pos)}
    state.pos = found.end() if found else state.pos
    return bool(found)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Its own check refuses an SVG. `_pieces` lets through only pictures inside the text."""
        return True


@cache
def _markdown() -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "autolink", "reference", "code", "lheading"])
    parser.inline.ruler.before("emphasis", "maths", _maths)
    parser.inline.ruler.before("emphasis", "formula", _formula)
    parser.inline.ruler.before("emphasis", "times", _times)
    return parser


def parse(text: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_markdown().parse(text)).children


def filled(parts: Iterable[SyntaxTreeNode], line: Line, values: Values) -> list[Node]:
    """Paragraphs, lists and tables, with one student's values in them."""
    return [_Translated(part, line, values) for part in parts]  # type: ignore[misc]


class _Translated(Translatable, dict[str, object]):
    """A Node in English, which is made again from its Markdown for any other language."""

    __slots__ = ("_line", "_part", "_written")

    def __init__(self, part: SyntaxTreeNode, line: Line, values: Values) -> None:
        self._part, self._line = part, line
        #: What each formula came to. A later step may give a name another value.
        self._written: dict[str, str] = {}

        def work_out(formula: Line) -> str:
            return self._written.setdefault(formula.text, values.written(formula))

        super().__init__(self._node(work_out, ENGLISH))

    def in_language(self, language: Language) -> object:
        if language is ENGLISH:
            return localized(dict(self), language)
        return localized(
            self._node(lambda formula: self._written[formula.text], language), language
        )

    def _node(self, value_of: Callable[[Line], str], language: Language) -> Node:
        (piece,) = _pieces(self._part, self._line, value_of, language)
        return node("p", piece) if isinstance(piece, str) else piece


@lru_cache(1024)
def _inline(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_markdown().parseInline(markdown)).children[0].children


def _pieces(
    part: SyntaxTreeNode, line: Line, value_of: Callable[[Line], str], language: Language
) -> list[Node | str]:
    if part.map:
        line = line._replace(number=part.map[0] + 1)
    if part.type in _ADVICE:
        raise line.fault(_ADVICE[part.type])
    if part.type in ("formula", "open_brace", "maths"):
        own = Line(line.file, line.number + part.meta["down"], part.content)
        if part.type == "open_brace":
            raise own.fault("A { has no } after it. For a brace in the text, write \\{.")
        return [maths.typeset(own, value_of) if part.type == "maths" else value_of(own)]
    if part.type == "image":
        if not INSIDE_THE_TEXT.fullmatch(address := str(part.attrs["src"])):
            raise line.fault("A picture is written ![what it shows](its-file.png), on one line.")
        return [element("img", src=address, alt=part.content)]
    if part.type == "code_inline":
        return [node("code", part.content)]
    if part.type in ("softbreak", "hardbreak"):
        return [" "]
    if not part.children and not part.tag:
        return [part.content]
    children = part.children
    if part.type == "inline" and _ONLY_A_NUMBER.fullmatch(part.content):
        return [localized(numeric(part.content), language)]
    if part.type == "inline" and (said := language.message(part.content, "lesson")) != part.content:
        children = _inline(said)
    inside = [piece for child in children for piece in _pieces(child, line, value_of, language)]
    tag = _TAGS.get(part.type) or (part.tag if part.tag in _KEPT and not part.hidden else "")
    return [node(tag, *inside, look=_number_in_list(part))] if tag else inside


def _number_in_list(part: SyntaxTreeNode) -> str:
    """An item keeps the number that was typed. Those that repeat the one before count on."""
    if part.type != "list_item" or not part.info:
        return ""
    before = part.previous_sibling
    return "" if before and before.info == part.info else str(int(part.info))

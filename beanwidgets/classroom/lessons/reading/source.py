"""A source, cut into its steps. Nothing here depends on the student."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from ....core.arguments import MAX_NAME, as_int, name_of, whole
from ....core.errors import BeanError, show
from ....core.storage.files import decode, path_of, read_bytes
from ....core.text.words import display_name, tr
from ... import names
from .. import prose
from ..drawings.maths import BETWEEN_DOLLARS
from . import images
from .blocks import Block, Line, read_block

SHIPPED = Path(__file__).parent.parent / "sources"
MAX_BYTES, MAX_STEPS = 200_000, 100
HAND_IN = tr("Hand in")
#: Practice is saved as if it were a lesson of this name.
PRACTICE = "Endless practice"

_HEADING = re.compile(r"(.*?)(?: *\((\d{1,3}) min\w*\))?", re.IGNORECASE)
_LOOSE_SETTING = re.compile(r" *(answer|mistake|hint|right|wrong|option|event|look for) *:")
_LATEX = re.compile(r"\\[a-z]+\{|\$[^$]*\\[a-z]{2}[^$]*\$")
#: A word processor turns two hyphens into a dash.
_COMMENT = re.compile(r"<!(?:--|[–—]).*?(?:(?P<end>(?:--|[–—])> *)|\Z)", re.DOTALL)

Part = SyntaxTreeNode | Block


@dataclass
class Section:
    name: str
    line: Line
    minutes: int = 0
    parts: list[Part] = field(default_factory=list)
    #: Its quoted paragraphs, which are for the teacher alone.
    notes: list[SyntaxTreeNode] = field(default_factory=list)

    @property
    def blocks(self) -> list[Block]:
        return [part for part in self.parts if isinstance(part, Block)]


@dataclass
class Source:
    #: What students' files and the table of marks call it.
    name: str
    text: str
    #: What comes before the first step. Its name is the lesson's title.
    top: Section
    steps: list[Section]
    shipped: bool = False
    #: For a test: the lesson and the step that each of its own steps is taken from.
    picks: list[tuple[Source, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.top.name

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def step_names(self) -> list[str]:
        return [step.name for step in self.steps]

    def about(self, key: str) -> str:
        lines = [block.maybe(key) for block in self.top.blocks if block.kind == "about"]
        return next((display_name("lesson", line.text) for line in lines if line), "")


def shipped_files() -> dict[int, Path]:
    return dict(sorted((int(file.name.split("-")[0]), file) for file in SHIPPED.glob("*.md")))


def open_source(lesson: object) -> Source:
    """One of ours by its number, or a teacher's own by its path."""
    if isinstance(lesson, str) and lesson.strip().isdecimal() and len(lesson) < 9:
        lesson = int(lesson)
    if as_int(lesson) is not None:
        return _shipped(whole(lesson, "A lesson's number", 1, len(shipped_files())))
    if not isinstance(lesson, str | Path) and not hasattr(lesson, "__fspath__"):
        raise BeanError(
            f"A lesson is a number from 1 to {len(shipped_files())}, or the name of your own "
            f'file, such as "my-lesson.md", not {show(lesson)}.'
        )
    file = path_of(lesson)
    if file.suffix.lower() in (".ipynb", ".docx", ".pdf", ".json"):
        raise BeanError(
            f"{file.name} is not a lesson's source, which is a Markdown (.md) file. To make one, "
            'run bw.Lesson(1).copy_source("my-lesson.md").'
        )
    text = decode(read_bytes(file, MAX_BYTES + images.MOST_IN_ALL), file.name)
    if len(images.INSIDE_THE_TEXT.sub("", text)) > MAX_BYTES:
        raise BeanError(f"{file.name} is too big: the limit is 200 kB of text. Split it in two.")
    text = images.with_pictures(text, _without_comments(file.name, text), file)
    return read_source(name_of(names.tidy(file.stem), "A lesson's file name"), file.name, text)


@cache
def _shipped(number: int) -> Source:
    file = shipped_files()[number]
    source = read_source(f"Lesson {number}", file.name, file.read_text(encoding="utf-8"))
    source.shipped = True
    return source


def read_source(name: str, file: str, text: str) -> Source:
    if names.key_of(name) == names.key_of(PRACTICE):
        raise BeanError(f"Students' practice is saved as “{PRACTICE}”. Give {file} another name.")
    sections: list[Section] = []
    shown = _without_comments(file, text.replace("\u00a0", " "))
    for part in prose.parse(shown):
        line = Line(file, part.map[0] + 1 if part.map else 1, "")
        if part.type == "heading" and part.tag in ("h1", "h2"):
            sections.append(_section(part, line, sections))
        elif not sections:
            raise line.fault("A lesson starts with its title, as in: # My lesson")
        elif part.type == "blockquote":
            sections[-1].notes += part.children
        elif part.type == "fence":
            sections[-1].parts.append(read_block(part.info.strip().lower(), line, part.content))
        else:
            _check_words(part, line)
            _check_table(part, line, shown)
            sections[-1].parts.append(part)
    if len(sections) < 2:
        raise Line(file, 1, "").fault(
            "A lesson needs a title and at least one step, as in: ## Roll a die (5 min)"
        )
    return Source(name, text, sections[0], sections[1:])


def _without_comments(file: str, text: str) -> str:
    """Their line breaks stay, so that mistakes are reported on the right line."""
    text = re.sub(r"\r\n?", "\n", text)

    def breaks(comment: re.Match[str]) -> str:
        if not comment["end"]:
            line = Line(file, text.count("\n", 0, comment.start()) + 1, "")
            raise line.fault("This comment is never closed. End it with -->.")
        follows_a_word = text[comment.start() - 1 : comment.start()].strip()
        return "\n" * comment[0].count("\n") + " " * bool(follows_a_word and comment[0][-1] == " ")

    return _COMMENT.sub(breaks, text)


def _check_words(part: SyntaxTreeNode, top: Line) -> None:
    """Refuse what would reach students as nonsense, or give them an answer."""
    for words in (inner for inner in part.walk() if inner.type == "inline"):
        first = words.map[0] + 1 if words.map else top.number
        no_maths = BETWEEN_DOLLARS.sub(lambda found: "\n" * found[0].count("\n"), words.content)
        for number, text in enumerate(no_maths.split("\n"), first):
            line = top._replace(number=number)
            if found := _LOOSE_SETTING.match(text):
                raise line.fault(
                    f"“{found[1]}:” is outside a block, so students would see it. Start the block "
                    "with a line such as ```chance, and end it with a line of three ` marks."
                )
            if _LATEX.search(text):
                raise line.fault(
                    "LaTeX goes between $ signs, with no space just inside them, as in "
                    "$\\frac{2}{5}$."
                )


def _check_table(part: SyntaxTreeNode, top: Line, text: str) -> None:
    """Markdown drops the cells that a row has too many of."""
    if part.type != "table" or not part.map:
        return
    rows = text.split("\n")[slice(*part.map)]
    widths = [len(re.findall(r"(?<!\\)\|", row.strip().strip("| "))) for row in rows]
    for number, width in enumerate(widths, top.number):
        if width >= len(part.children[0].children[0].children):
            raise top._replace(number=number).fault(
                "This row has more cells than the table has headings. For a | inside a cell, as "
                "in P(A|B), write \\|."
            )


def _section(heading: SyntaxTreeNode, line: Line, before: list[Section]) -> Section:
    if (heading.tag == "h1") == bool(before):
        raise line.fault("The title comes first, with one #. Every step's name has two: ## Name")
    if len(before) > MAX_STEPS:
        raise line.fault(f"A lesson has at most {MAX_STEPS} steps. Split this one in two.")
    found = _HEADING.fullmatch(names.tidy(heading.children[0].content))
    assert found is not None
    name, most = found[1], MAX_NAME if before else 2 * MAX_NAME
    if not name or len(name) > most:
        raise line.fault(f"A heading needs from 1 to {most} characters.")
    # Work is saved under a step's name, so that it survives the steps being moved about.
    if names.key_of(name) in map(names.key_of, [HAND_IN, *(step.name for step in before[1:])]):
        raise line.fault(f"There is already a step called “{name}”. Give this one another name.")
    return Section(display_name("lesson", name), line, int(found[2] or 0))


def lesson_name(name: str) -> str:
    """What to show for the name that work is saved under."""
    if test := re.fullmatch(r"Test (\d+)", name):
        return tr("Test {number}", number=test[1])
    if name == PRACTICE:
        return tr("Practice")
    ours = re.fullmatch(r"Lesson (\d+)", name)
    return tr("Lesson {number}", number=ours[1]) if ours else name

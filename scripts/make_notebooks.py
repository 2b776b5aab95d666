"""Write examples/ from scripts/notebooks/. With --check, fail if examples/ is stale.

A source is Markdown in which each ```python block is a cell. A source in lessons/ holds only that
lesson's "In Python" cells. The welcome notebook's cards are filled in where it says <!-- cards -->.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cards

from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.launch.editions import edition_of

SOURCES = Path(__file__).parent / "notebooks"
EXAMPLES = Path(__file__).parent.parent / "examples"
_CODE = re.compile(r"^```python\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
_CARDS = re.compile(r"<!-- cards: (\w+) -->")

_START = "**To start, or to carry on:** click the grey box, then press **Shift + Enter**."
_OPTIONAL = "## In Python (optional)"
#: Run All ends on the last cell, and would unfold the optional ones if it were among them.
_END = "## More\n\n[Back to the games and lessons](../welcome.ipynb)"

_KEY = """# {title} (for the teacher)

Choose **Run ▸ Run All Cells**. These are the printed worksheet's numbers. For a student's own, \
use `teachers/class-results`, which reads the file that they handed in. This notebook saves no work.

```python
import beanwidgets as bw

lesson = bw.Lesson({number}, student="Worksheet", folder=None)
lesson.notes()
```

```python
lesson.key()
```
"""

Cell = tuple[str, str]


def cells(source: str) -> Iterator[Cell]:
    for i, part in enumerate(_CODE.split(source)):
        if part.strip():
            yield ("markdown", "code")[i % 2], part.strip()


def lesson_cells(number: int, in_python: str) -> Iterator[Cell]:
    yield "markdown", _START
    yield "code", f"import beanwidgets as bw\n\nlesson = bw.Lesson({number})\nlesson"
    yield "markdown", _OPTIONAL
    yield from cells(in_python)
    yield "markdown", _END


def _settings(text: str) -> dict[str, bool]:
    if text == _OPTIONAL:
        return {"jp-MarkdownHeadingCollapsed": True}
    # A child who has clicked in a lesson's cell may well type their name there.
    if text == _START or re.search(r"bw\.Lesson\(\d+\)\nlesson$", text):
        return {"editable": False, "deletable": False}
    return {}


def notebook(parts: Iterator[Cell]) -> str:
    listed: list[dict[str, Any]] = []
    for i, (kind, text) in enumerate(parts):
        code: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        lines = text.splitlines(keepends=True)
        listed.append(
            {"cell_type": kind, "id": f"c{i}", "metadata": _settings(text), "source": lines, **code}
        )
    metadata = {
        "beanwidgets": {"edition": edition_of({"cells": listed})},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    data = {"cells": listed, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(data, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def examples() -> Iterator[tuple[str, str]]:
    rows = cards.rows()
    for card in (card for row in rows.values() for card in row):
        yield card.file, card.picture()
    for path in sorted(SOURCES.glob("*.md")):
        source = _CARDS.sub(
            lambda found: "\n".join(card.markdown() for card in rows[found[1]]),
            path.read_text(encoding="utf-8"),
        )
        yield f"{path.stem}.ipynb", notebook(cells(source))
    for path in sorted(SOURCES.glob("lessons/*.md")):
        number = int(path.stem.split("-")[0])
        in_python = path.read_text(encoding="utf-8")
        key = _KEY.format(title=open_source(number).title, number=number)
        yield f"lessons/{path.stem}.ipynb", notebook(lesson_cells(number, in_python))
        yield f"lessons/answer-keys/{path.stem}.ipynb", notebook(cells(key))
    for path in sorted(SOURCES.glob("teachers/*.md")):
        source = path.read_text(encoding="utf-8")
        yield f"teachers/{path.stem}.ipynb", notebook(cells(source))


def main() -> int:
    wanted = {EXAMPLES / name: text.encode() for name, text in examples()}
    stale = [
        path for path, data in wanted.items() if not path.exists() or path.read_bytes() != data
    ]
    if "--check" in sys.argv:
        for path in stale:
            print(f"{path} is stale: run scripts/make_notebooks.py")
        return len(stale)
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(wanted[path])
    return 0


if __name__ == "__main__":
    sys.exit(main())

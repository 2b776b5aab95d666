"""Write examples/ from scripts/notebooks/. With --check, fail if examples/ is stale.

A source is Markdown in which each ```python block is a cell. What lies between a line `::: teacher`
and a line `:::` goes into the answer key only, and `::: student` is the reverse. The key also gets
the solution of each exercise, and a quiz that keeps no files.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).parent / "notebooks"
EXAMPLES = Path(__file__).parent.parent / "examples"
_TEACHER = re.compile(r"^::: teacher\n(.*?)^:::\n", re.MULTILINE | re.DOTALL)
_STUDENT = re.compile(r"^::: student\n(.*?)^:::\n", re.MULTILINE | re.DOTALL)
_QUIZ = re.compile(r"^(quiz = bw\.Quiz\(.*)\)$", re.MULTILINE)
_CODE = re.compile(r"^```python\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


def cells(source: str, *, key: bool) -> Iterator[tuple[str, str]]:
    source = _STUDENT.sub("" if key else r"\1", _TEACHER.sub(r"\1" if key else "", source))
    parts = _CODE.split(_QUIZ.sub(r"\1, folder=None)", source) if key else source)
    for i, part in enumerate(parts):
        if part.strip():
            yield ("markdown", "code")[i % 2], part.strip()
        if key and i % 2:
            for label in re.findall(r'quiz\.ask\(\s*"(\w+)"', part):
                yield "code", f'quiz["{label}"].solution()'


def notebook(source: str, *, key: bool) -> str:
    listed: list[dict[str, Any]] = []
    for i, (kind, text) in enumerate(cells(source, key=key)):
        code: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        lines = text.splitlines(keepends=True)
        listed.append({"cell_type": kind, "id": f"c{i}", "metadata": {}, "source": lines, **code})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    data = {"cells": listed, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(data, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def main() -> int:
    wanted = {}
    for path in sorted(SOURCES.rglob("*.md")):
        source = path.read_text(encoding="utf-8")
        target = EXAMPLES / path.relative_to(SOURCES).with_suffix(".ipynb")
        wanted[target] = notebook(source, key=False)
        if _TEACHER.search(source):
            wanted[target.parent / "answer-keys" / target.name] = notebook(source, key=True)
    stale = [p for p, text in wanted.items() if not p.exists() or p.read_bytes() != text.encode()]
    if "--check" in sys.argv:
        for path in stale:
            print(f"{path} is stale: run scripts/make_notebooks.py")
        return len(stale)
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(wanted[path].encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Bring each language's catalogue up to date, and compile it. docs/translating.md explains it.

With a code, such as `fr`, it starts that language too. With --check it writes nothing, and fails if
a file is stale. Either way it fails if a message has no translation.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from itertools import chain

from words import catalogues, finding

from beanwidgets.core.text.languages import LOCALE

_MOST_SHOWN = 20


def _places(found: finding.Found) -> dict[finding.Message, dict[str, None]]:
    places: dict[finding.Message, dict[str, None]] = defaultdict(dict)
    for message, place in found:
        places[message][place] = None
    return places


def main() -> None:
    checking = "--check" in sys.argv
    front_end = list(finding.in_the_front_end())
    others = chain(finding.in_python(), finding.in_templates(), finding.on_cards())
    screens = _places(chain(others, front_end))
    lessons = _places(found for found in finding.in_lessons() if found[0] not in screens)
    codes = {file.parent.name for file in LOCALE.glob("*/messages.po")}
    problems = []
    for code in sorted(codes | set(sys.argv[1:]) - {"--check"}):
        folder = LOCALE / code
        messages = catalogues.updated(folder / "messages.po", code, screens)
        of_lessons = catalogues.updated(folder / "lessons.po", code, lessons)
        faults = [*catalogues.faults(messages), *catalogues.faults(of_lessons)]
        problems += [f"{code}: {fault}" for fault in faults]
        files = {
            "messages.po": catalogues.as_po(messages),
            "lessons.po": catalogues.as_po(of_lessons),
            "messages.mo": catalogues.as_mo(code, [messages, of_lessons]),
            "front-end.json": catalogues.for_the_front_end(messages, dict(front_end)),
        }
        for name, data in files.items():
            file = folder / name
            if not checking:
                folder.mkdir(exist_ok=True)
                file.write_bytes(data)
            elif not file.exists() or file.read_bytes() != data:
                problems.append(f"{code}/{name} is stale. Run scripts/make_words.py.")
    if problems:
        more = [f"{len(problems)} in all."] if len(problems) > _MOST_SHOWN else []
        sys.exit("\n".join([*problems[:_MOST_SHOWN], *more]))


if __name__ == "__main__":
    main()

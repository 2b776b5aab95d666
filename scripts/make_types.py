"""Write the front end's types from Python's. With --check, fail if any are stale."""

from __future__ import annotations

import importlib
import inspect
import json
import re
import sys
import types
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

SOURCE = Path(__file__).parent.parent / "js" / "src"
SHARED = "types.ts"
#: Each TypeScript file, and the modules whose TypedDicts it holds.
FILES = {
    SHARED: ["core.views", "boards.views"],
    "classroom/types.ts": ["classroom.views", "classroom.gradebook.class_list"],
    "lesson/types.ts": ["classroom.lessons.views"],
    "picker/types.ts": ["play.views"],
    "room/types.ts": [
        "room.views",
        "room.exams.views",
        "room.teacher_views",
        "room.teacher_commands",
    ],
    "workshop/types.ts": ["boards.workshop.views"],
    "site/types.ts": ["web.views"],
    "jumble/types.ts": ["jumble.presentation.views"],
    "plain/types.ts": ["boards.user_games.views"],
    "moonbeans/types.ts": ["moonbeans.presentation.views"],
}
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    object: "unknown",
    type(None): "null",
}


def is_union(hint: object) -> bool:
    return get_origin(hint) in (Union, types.UnionType)


def typescript(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return str(hint.__name__)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if is_union(hint):
        return " | ".join(dict.fromkeys(map(typescript, parts)))
    if origin is list:
        item = typescript(parts[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {typescript(parts[1])}>"
    return PLAIN[hint]


def interface(kind: Any) -> str:
    comments = re.findall(r"#: (.*)\n +(\w+):", inspect.getsource(kind))
    notes = {name: comment for comment, name in comments}
    lines = [f"export type {kind.__name__} = {{"]
    for name, hint in get_type_hints(kind).items():
        if name in notes:
            lines.append(f"  /** {notes[name]} */")
        optional = "?" if name in kind.__optional_keys__ else ""
        lines.append(f"  {name}{optional}: {typescript(hint)};")
    return "\n".join([*lines, "};"])


def named_in(hints: Iterable[Any]) -> Iterator[Any]:
    """The TypedDicts that some types are made of."""
    for hint in hints:
        if is_typeddict(hint):
            yield hint
        yield from named_in(get_args(hint))


def file_of(module: str) -> str:
    return next(file for file, held in FILES.items() if module.removeprefix("beanwidgets.") in held)


def contents(modules: list[str]) -> str:
    blocks, borrowed = {}, dict[str, set[str]]()
    full_names = [f"beanwidgets.{module}" for module in modules]
    for module in map(importlib.import_module, full_names):
        for name, value in vars(module).items():
            if name.startswith("_"):
                continue
            if is_typeddict(value) and value.__module__ in full_names:
                blocks[name], hints = interface(value), [*get_type_hints(value).values()]
            elif is_union(value):
                blocks[name], hints = f"export type {name} = {typescript(value)};", [value]
            else:
                continue
            for used in named_in(hints):
                if used.__module__ not in full_names:
                    borrowed.setdefault(file_of(used.__module__), set()).add(used.__name__)
    sources = " and ".join(f"{name.replace('.', '/')}.py" for name in full_names)
    head = f"// Written by scripts/make_types.py from {sources}."
    for file, names in sorted(borrowed.items()):
        path = file.removesuffix(".ts")
        head += f'\nimport type {{ {", ".join(sorted(names))} }} from "../{path}";'
    return "\n\n".join([head, *blocks.values()]) + "\n"


def main() -> int:
    wanted = {SOURCE / name: contents(modules).encode() for name, modules in FILES.items()}
    stale = [
        path for path, data in wanted.items() if not path.exists() or path.read_bytes() != data
    ]
    for path in stale:
        if "--check" in sys.argv:
            print(f"{path} is stale: run scripts/make_types.py")
        else:
            path.write_bytes(wanted[path])
    return len(stale) if "--check" in sys.argv else 0


if __name__ == "__main__":
    sys.exit(main())

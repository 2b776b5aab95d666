"""Bringing a language's .po files up to date, checking them, and compiling them."""

from __future__ import annotations

import gettext
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timezone
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages import Message as Entry

from beanwidgets.classroom.lessons.wording import IN_BRACES

from .finding import Message

#: A fixed date, so that building again changes nothing.
_DATE = datetime(2026, 1, 1, tzinfo=timezone.utc)
#: The front end looks a plural's form up in a table. Rules depend on no more than n % 100.
_PLURAL_TABLE = 200
#: These entries set a language's style, so their translations are not sentences.
_FREE_FORM = re.compile(r"before some sounds|^typed in")

Places = Mapping[Message, Iterable[str]]


def _key(entry: Entry) -> Message:
    one, many = (entry.id, "") if isinstance(entry.id, str) else entry.id
    return Message(entry.context or "", one, many)


def _forms(entry: Entry) -> list[str]:
    return [entry.string or ""] if isinstance(entry.string, str | None) else list(entry.string)


def _blank(code: str) -> Catalog:
    return Catalog(
        locale=code,
        project="beanwidgets",
        version=" ",
        header_comment="",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=_DATE,
        revision_date=_DATE,
        fuzzy=False,
    )


def read(file: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(file.read_bytes()), abort_invalid=True)


def updated(file: Path, code: str, wanted: Places) -> Catalog:
    """A catalogue of just these messages, with whatever translations the file has."""
    catalogue, known = _blank(code), {}
    if file.exists():
        before = read(file)
        catalogue.header_comment = before.header_comment
        catalogue.mime_headers = [("Plural-Forms", before.plural_forms)]
        known = {_key(entry): entry for entry in before if entry.id}
    for message, places in wanted.items():
        old = known.get(message)
        catalogue.add(
            (message.english, message.plural) if message.plural else message.english,
            old.string if old else None,
            locations=[(place, 0) for place in places],
            flags=["fuzzy"] if old and old.fuzzy else [],
            user_comments=old.user_comments if old else (),
            context=message.context or None,
        ).flags.intersection_update({"fuzzy"})
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    pofile.write_po(data, catalogue, width=100, include_lineno=False)
    return re.sub(rb'"Generated-By: .*\n', b"", data.getvalue())


def faults(catalogue: Catalog) -> Iterator[str]:
    """A line for each message that is not translated, or whose braces differ from the English."""
    for entry in catalogue:
        if not entry.id:
            continue
        message, forms = _key(entry), _forms(entry)
        wanted = set(IN_BRACES.findall(f"{message.english} {message.plural}"))
        optional = {"n"} if message.plural else set()
        if not all(forms) or entry.fuzzy:
            yield f"Not translated: {message.english!r}"
        elif not _FREE_FORM.search(message.context):
            for form in forms:
                unmatched = form.count("{") != form.count("}")
                if unmatched or set(IN_BRACES.findall(form)) - optional != wanted - optional:
                    yield f"Its braces differ from those of {message.english!r}: {form!r}"


def as_mo(code: str, catalogues: Sequence[Catalog]) -> bytes:
    """All of a language's messages in one file, which Python's own gettext reads."""
    merged = _blank(code)
    merged.mime_headers = [("Plural-Forms", catalogues[0].plural_forms)]
    for entry in (entry for catalogue in catalogues for entry in catalogue if entry.id):
        if all(_forms(entry)) and not entry.fuzzy:
            merged.add(entry.id, entry.string, context=entry.context)
            if entry.context == "lesson":
                # A mistake is saved with a gap for each of its formulas, to be alike for everybody.
                saved, said = (IN_BRACES.sub("…", str(each)) for each in (entry.id, entry.string))
                merged.add(saved, said, context="lesson")
    data = io.BytesIO()
    mofile.write_mo(data, merged)
    return re.sub(rb"Generated-By: .*", lambda line: b" " * len(line[0]), data.getvalue())


def for_the_front_end(catalogue: Catalog, needed: Iterable[Message]) -> bytes:
    """JSON for js/src/words.ts. A key is the English, after any context and a \\x04."""
    wanted = set(needed)
    form_of: Callable[[int], int] = gettext.c2py(catalogue.plural_expr)
    messages = {
        "\x04".join(filter(None, _key(entry)[:2])): _forms(entry)
        for entry in catalogue
        if entry.id and _key(entry) in wanted and all(_forms(entry)) and not entry.fuzzy
    }
    plurals = "".join(str(form_of(n)) for n in range(_PLURAL_TABLE))
    data = {"plurals": plurals, "messages": messages}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"

"""A made-up third language: English with no ASCII letter left, and a fifth longer."""

import re
import string

from beanwidgets.core.text.languages import LOCALE
from scripts.words import catalogues, finding

#: Greek's code, so that a browser's own "and" in a list is not ASCII either.
CODE = "el"
_ACCENTED = "áƀçđéƒĝĥíĵķļɱñóþǫŕšţúνŵχýž"
_LETTERS = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())


def pseudo(english):
    """It writes a decimal comma too. What is in braces stays as it is."""
    parts = re.split(r"(\{[^{}]*\})", english)
    for place in range(0, len(parts), 2):
        longer = re.sub("[ae]", r"\g<0>\g<0>", parts[place])
        is_last = place == len(parts) - 1
        point = r"(?<=\d)\.(?=\d)" if is_last else r"(?<=\d)\.(?=\d|$)"
        parts[place] = re.sub(point, ",", longer).translate(_LETTERS)
    return "".join(parts)


def write_catalogue(home):
    """With the translator's own tools, and no change to the code."""
    made = []
    for name in ("messages.po", "lessons.po"):
        made.append(catalogues.read(LOCALE / "es" / name))
        for entry in made[-1]:
            if entry.pluralizable:
                entry.string = tuple(map(pseudo, entry.id))
            elif entry.id and not (entry.context or "").endswith(" mark"):
                entry.string = pseudo(entry.id)
    folder = home / CODE
    folder.mkdir()
    (folder / "messages.mo").write_bytes(catalogues.as_mo(CODE, made))
    needed = dict(finding.in_the_front_end())
    (folder / "front-end.json").write_bytes(catalogues.for_the_front_end(made[0], needed))

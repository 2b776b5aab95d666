"""Messages that can be said in any language.

`tr("{player} drew {card}.", player=name, card=card)` gives a `Text`. That is an ordinary English
string, which also remembers its message and its values. So games, lessons and caches never know the
language, and two people can see one game in two. `localized` translates a view as it is sent.

An f-string or `+` would keep only the English. Put texts together with `tr`, `sentences`,
`listing` or `joined`. docs/translating.md has the whole picture.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Literal, TypeVar, cast

from .languages import ENGLISH, Language, current_language, languages
from .variants import variant_for

T = TypeVar("T")

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(%?)")


class Translatable:
    """A value that is English as it stands, and can be had in another language."""

    __slots__ = ()

    def in_language(self, language: Language) -> object:
        raise NotImplementedError


class Text(Translatable, str):
    """The string `say(ENGLISH, *arguments)`."""

    __slots__ = ("_arguments", "_say")
    _say: Callable[..., str]
    _arguments: tuple[object, ...]

    def __new__(cls, say: Callable[..., str], *arguments: object) -> Text:
        self = super().__new__(cls, say(ENGLISH, *arguments))
        self._say, self._arguments = say, arguments
        return self

    def in_language(self, language: Language) -> str:
        return str(self) if language is ENGLISH else self._say(language, *self._arguments)

    def __reduce__(self) -> tuple[object, ...]:
        return Text, (self._say, *self._arguments)


# Messages. The first argument must be written out, so that scripts/make_words.py can find it.


def tr(message: str, /, **values: object) -> str:
    """A whole sentence or label, with a value for each {name} in it."""
    return Text(_message, variant_for(message, values), "", values)


def tr_plural(one: str, many: str, n: float, /, **values: object) -> str:
    """A message that depends on a number, which it calls {n}."""
    return Text(_plural, variant_for(one, values), variant_for(many, values), n, values)


def tr_as(context: str, message: str, /, **values: object) -> str:
    """A message that is told apart from the same English in another sense."""
    return Text(_message, message, context, values)


def display_name(context: Literal["piece", "card", "lesson"], english: str) -> str:
    """The name of a colour, a card or a lesson's step. A user's own stays as it is."""
    return Text(_name, str(english), context)


def piece_name(kind: str) -> str:
    """What a face or a kind of token is called. Its identifier, such as "red", never changes."""
    return display_name("piece", kind)


def _message(language: Language, english: str, context: str, values: Mapping[str, object]) -> str:
    message = language.message(english, context)
    return message.format_map({name: _part(value, language) for name, value in values.items()})


def _plural(language: Language, one: str, many: str, n: float, values: Mapping[str, object]) -> str:
    # Catalogues have forms for whole numbers only, and "2.5 points" reads as "2 points" does.
    message = language.plural(one, many, abs(int(n)) if n == int(n) else 2)
    filled = {name: _part(value, language) for name, value in values.items()}
    return message.format(n=_punctuated(language, f"{n:,}"), **filled)


def _name(language: Language, english: str, context: str) -> str:
    return _isolated(language.message(english, context))


def _part(value: object, language: Language) -> str:
    return value.in_language(language) if isinstance(value, Text) else _isolated(str(value))


def _isolated(text: str) -> str:
    """Unicode's isolates keep an Arabic or Hebrew name from reordering the words around it."""
    return text if text.isascii() or not _RIGHT_TO_LEFT.search(text) else f"\u2068{text}\u2069"


# Numbers


def numeric(value: object, spec: str = "") -> str:
    """A number, or arithmetic such as "0.5 × 1,200 = 60%", to be punctuated in the reader's way."""
    return Text(_punctuated, format(value, spec))


def _punctuated(language: Language, figures: str) -> str:
    if language is ENGLISH:
        return figures
    marks, percentage = _number_style(language)

    def punctuate(found: re.Match[str]) -> str:
        number = found[0].removesuffix("%").translate(marks)
        return percentage.format(number=number) if found[1] else number

    return _NUMBER.sub(punctuate, figures)


@cache
def _number_style(language: Language) -> tuple[dict[int, str], str]:
    marks = {
        ord("."): localized(tr_as("decimal mark", "."), language),
        ord(","): localized(tr_as("thousands mark", ","), language),
    }
    return marks, localized(tr_as("percentage", "{number}%", number="{number}"), language)


# Putting texts together


def joined(separator: str, parts: Iterable[object]) -> str:
    """Like `separator.join(parts)`, without the empty ones."""
    return Text(_joined, separator, [part for part in parts if part != ""])


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return joined(" ", parts)


def _joined(language: Language, separator: str, parts: Sequence[object]) -> str:
    return separator.join([_part(part, language) for part in parts])


def listing(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """A list as in a sentence: a, b and c."""
    return Text(_listed, list(items), last)


def _listed(language: Language, items: Sequence[object], last: str) -> str:
    *rest, final = [_part(item, language) for item in items] or [""]
    if not rest:
        return final
    comma, conjunction, before_some_sounds = _list_style(language, last)
    if before_some_sounds:
        sounds, _, other = before_some_sounds.partition("=")
        conjunction = other if re.match(sounds, final, re.IGNORECASE) else conjunction
    return f"{comma.join(rest)} {conjunction} {final}"


@cache
def _list_style(language: Language, last: str) -> tuple[str, str, str]:
    """Spanish says "e" for "y" before an i. A catalogue gives that as `pattern=word`, or "none"."""
    words = (tr_as("in a list", "and"), tr_as("'and' before some sounds", "none"))
    if last == "or":
        words = (tr_as("in a list", "or"), tr_as("'or' before some sounds", "none"))
    conjunction, other = localized(words, language)
    comma = localized(tr_as("in a list", ", "), language)
    return comma, conjunction, other if "=" in other else ""


def quoted(text: str) -> str:
    return tr("“{text}”", text=text)


def capitalized(text: str) -> str:
    """With a capital first letter, and the rest unchanged."""
    return Text(_capitalized, text)


def _capitalized(language: Language, text: str) -> str:
    said = _part(text, language)
    return said[:1].upper() + said[1:]


def converted(convert: Callable[[str], str], text: str) -> str:
    """`convert(text)`, in whichever language it is shown."""
    return Text(_converted, convert, text)


def _converted(language: Language, convert: Callable[[str], str], text: str) -> str:
    return convert(localized(text, language))


def substituted(text: str, replacements: Mapping[str, str]) -> str:
    """With each of some names replaced by another, in turn."""
    return Text(_substituted, text, replacements)


def _substituted(language: Language, text: str, replacements: Mapping[str, str]) -> str:
    said = localized(text, language)
    for old, new in replacements.items():
        said = said.replace(localized(old, language), localized(new, language))
    return said


# Saying them


def localized(value: T, language: Language) -> T:
    """A copy of some JSON data, with every text in it translated. Keys stay as they are."""
    return cast(T, _localized(value, language))


def _localized(value: object, language: Language) -> object:
    if isinstance(value, Translatable):
        return value.in_language(language)
    if isinstance(value, dict):
        return {key: _localized(item, language) for key, item in value.items()}
    if isinstance(value, list):
        return [_localized(item, language) for item in value]
    if isinstance(value, tuple):
        return tuple([_localized(item, language) for item in value])
    return value


def shown(value: object) -> str:
    """A value as plain text, in the language that a page or a picture is being made in."""
    return value.in_language(current_language()) if isinstance(value, Text) else str(value)


def in_every_language(text: str) -> list[str]:
    """For reading what somebody typed or picked, whichever language their screen is in."""
    return [localized(text, language) for language in languages().values()]


def recorded(english: str) -> str:
    """A sentence that was saved in English, such as a student's mistake, for showing again."""
    return english if isinstance(english, Text) else Text(_recorded, english)


def _recorded(language: Language, english: str) -> str:
    from_a_lesson = language.message(english, "lesson")
    return language.message(english) if from_a_lesson == english else from_a_lesson

"""The many ways to write an answer, brought down to the few signs that arithmetic.py reads."""

from __future__ import annotations

import re
import unicodedata

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

# They stop short of twenty, since "twenty-one" would be read as a subtraction.
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_PARTS = ("half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

# Each is applied in turn, to text in lower case.
_SIGNS = (
    (r"[\u200b-\u200f\ufeff$]|\\left|\\right|\\[()\[\]]", ""),
    (r"\\[,; ]", " "),
    (r"\\[dt]?frac *(\d)(\d)", r"(\1/\2)"),
    (r"(\d) *\\[dt]?frac *\{(\d+)\} *\{(\d+)\}", r"\1 \2/\3"),
    (r"\\[dt]?frac *\{([^{}]*(?:\{[^{}]*\})?)\} *\{([^{}]*(?:\{[^{}]*\})?)\}", r"((\1)/(\2))"),
    (r"\\approx|[≈~]", "="),
    (r"\*\*", "^"),
    (r"\\times|\\cdot|[×·⋅∗]|(?<=[\d)%]) *(?:x|times) *(?=[\d(.])", "*"),
    (r"\\div", "÷"),
    (r"\\%| *per ?cent\b", "%"),
    (r"[−–—]", "-"),
    (r"[⁄∕]|(?<=\d)\\(?=\d)", "/"),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r" *choose *", "c"),
    (r"(\d) +chances? +in\b", r"\1 in"),
    (r"(?<=\d)[ -]*(?:in|out of|over|divided by)[ -]*(?=[\d.])", "÷"),
    (r"(?<![\d.,/])(\d+) *of *(?=\d)", r"\1÷"),
    (r"(?<=[\d)%]) *of *(?=[\d(])", "*"),
    (r"([.,]\d*)\((\d+)\)", r"\1\2\2\2..."),
    (r"(\d)[\u0305\u0307]", r"\1\1\1..."),
    (r" *\b(?:recurring|repeating)\b", "..."),
)
_LEAD_IN = re.compile(
    r"^(?:(?:i think|it is|it's|the|answer|chance|probability|is|about|approx(?:imately)?|roughly"
    r"|around|a)\b[.:]? *)+"
)
#: A name for the answer, as in "P = " or "P(X = 3) = ".
_NAME = re.compile(
    r"^(?!not\b)[^\W\d]\w*(?:\^2)?(?:[ -][^\W\d]+)*? *(?:\([^()]*\))? *(?:[=:]| is )"
)
_PRECISION = re.compile(r" +\(?(?:to )?\d+ ?(?:[sd]\.? ?[fp]\.?|sig figs|decimal places)\)?$")
_UNITS = re.compile(r" *([^\W\d_]{3,}|of)((?: +[^\W\d_]+)*)$")
#: After a number these are no unit: they make it another number, or hedge it.
_CHANGES_THE_NUMBER = re.compile(
    r"(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+[^il]ty|half"
    r"|halve|third|quarter|\w+th(?<!month)(?<!length)|hundred|thousand|\w+illion|dozen|squared"
    r"|cubed|factorial|pi|or|not|more|less|fewer|least|most|plus|minus|against|odds|percentage)s?"
)
_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:%s\d{3})+(?![\d,])"


def sides_of(answer: str) -> list[str]:
    """The parts between equals signs, with no words left around them."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", answer)
    # Normalising first would turn 6² into 62.
    text = re.sub("[⁰¹²³⁴-⁹⁻]+(?![⁄/]?[₀-₉])", lambda m: f"^{m[0].translate(_RAISED)}", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = _in_figures(text)
    for pattern, sign in _SIGNS:
        text = re.sub(pattern, sign, text)
    text = _NAME.sub("", _LEAD_IN.sub("", text))
    return [_bare(side) for side in text.split("=") if side.strip()]


def _in_figures(text: str) -> str:
    """Small numbers and simple fractions that are all in words: "two thirds", "one in six"."""
    found = re.fullmatch(r"(?:(an?|[a-z]+)[ -])?([a-z]+?)s?\.?", text)
    if found and found[2] in _PARTS and (found[1] or "a") in ("a", "an", *_NUMBERS):
        top = _NUMBERS.index(found[1]) if found[1] in _NUMBERS else 1
        return f"{top}/{_PARTS.index(found[2]) + 2}"
    if re.search(r"\d", text):
        return text
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), text)


def _bare(side: str) -> str:
    text = _LEAD_IN.sub("", side.strip())
    text = re.sub(r"(?<!\.)\.$", "", _PRECISION.sub("", text))
    units = _UNITS.search(text)
    if units and not any(map(_CHANGES_THE_NUMBER.fullmatch, units[0].split())):
        text = text[: units.start()]
    return text.strip()


def punctuations(side: str) -> list[str]:
    """A comma may mark thousands or a decimal, and a space thousands or a mixed number."""

    def without(mark: str, text: str) -> str:
        return re.sub(_THOUSANDS % mark, lambda found: found[0].replace(mark, ""), text)

    spaced = [without(" ", side), side]
    with_thousands = [without(",", text) for text in spaced]
    # In a fraction, 3,003 is likelier to be a whole number.
    texts = [*with_thousands, *spaced] if re.search("[/÷]", side) else [*spaced, *with_thousands]
    return list(dict.fromkeys(_with_brackets(text.replace(",", ".")) for text in texts))


def _with_brackets(text: str) -> str:
    text = re.sub(r"(?<![\d./^])(\d+) +(\d+) */ *(\d+)(?![\d.])", r"(\1+\2/\3)", text)
    return re.sub(r" +/ +", "÷", text)

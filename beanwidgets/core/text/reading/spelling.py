"""The many ways to write an answer, brought down to the few signs that arithmetic.py reads."""

from __future__ import annotations

import re
import unicodedata

from ..words import in_every_language
from .other_languages import typed_answer_in_english

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

# They stop short of twenty, since "twenty-one" would be read as a subtraction.
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_PARTS = ("half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_PERCENT = "percentage points?|per ?cento?|por ?ci?ento?|pour ?cent|pro[zc]ent|pct|pp"

# Each is applied in turn, to text in lower case.
_SIGNS = (
    (r"[\u200b-\u200f\ufeff$£€]|\\left|\\right|\\[()\[\]]", ""),
    (r"[’‘`]| \u0301", "'"),
    (r"\u066b", "."),  # The Arabic decimal point.
    (r"\\[dt]?binom *\{(\d+)\} *\{(\d+)\}", r"(\1c\2)"),
    (r"\\[,; ]", " "),
    (r"\\[dt]?frac *(\d)(\d)", r"(\1/\2)"),
    (r"(\d) *\\[dt]?frac *\{(\d+)\} *\{(\d+)\}", r"\1 \2/\3"),
    (r"\\[dt]?frac *\{([^{}]*(?:\{[^{}]*\})?)\} *\{([^{}]*(?:\{[^{}]*\})?)\}", r"((\1)/(\2))"),
    (r"\\approx|[≈~]", "="),
    (r"\*\*|ˆ", "^"),
    (r"\\?sqrt|(?:the )?(?:square )?root(?: of)?", "√"),
    (r"\\times|\\cdot|[×⋅∗]|(?<=[\d)%]) *(?:x|times) *(?=[\d(.])", "*"),
    (r"\\div", "÷"),
    (rf"\\%|\u066a| *(?:{_PERCENT})\b", "%"),
    (r"^% *([\d.,]+)$", r"\1%"),  # As in Turkish.
    (r"(?<=\d)'(?=\d{3}\b)", ""),  # Swiss thousands.
    (r"! *(?=\d)", "!*"),
    (r"% *(?:points?|pts?)\b", "%"),
    (r"[−–—]", "-"),
    (r"[⁄∕]|(?<=\d)\\(?=\d)", "/"),
    (r"(/ *\d+)(?:st|nd|rd|th)s?\b", r"\1"),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r" *choose *", "c"),
    (r"(?<![\d)])\^(?=\d+[cp]\d)", ""),  # The raised 5 of ⁵C₂.
    (r"\b(?:n([cp])r|([cp])) *\((\d+) *, *(\d+)\)(?! *=)", r"(\3\1\2\4)"),
    (r"(\d) +chances? +in\b", r"\1 in"),
    (r"(?<=\d)[ -]*(?:in|out of|over|divided by)[ -]*(?=[\d.])", "÷"),
    (r"(?<![\d.,/])(\d+) *of *(?=\d)", r"\1÷"),
    (r"(?<=[\d)%]) *of *(?=[\d(])", "*"),
    (r"([.,]\d*)\((\d+)\)", r"\1\2\2\2..."),
    (r"(\d)[\u0305\u0307]", r"\1\1\1..."),
    (r" *\b(?:recurring|repeating)\b", "..."),
)
_LEAD_IN = re.compile(
    r"^(?:(?:i think|i got|(?:it|that)(?: is|'?s)|the|answer|chance|probability|is|about"
    r"|approx(?:imately)?|roughly|around|a)\b[.:]? *)+"
)
#: A name for the answer, as in "P = " or "P(X = 3) = ".
_NAME = re.compile(
    r"^(?!not\b)[^\W\d]\w*(?:\^2)?(?:[ -][^\W\d]+)*? *(?:\([^()]*\))? *(?:[=:]| is )"
)
_PRECISION = re.compile(r" +\(?(?:to )?\d+ ?(?:[sd]\.? ?[fp]\.?|sig figs|decimal places)\)?$")
_WORDS_AFTER = re.compile(r"[^\W\d_]+(?: +[^\W\d_]+)*$")
#: These only say what is counted, as do the question's own words. Any other word after a number
#: may change it, in a language that is not known here, and so is never dropped.
_UNIT = re.compile(
    r"(roll|throw|flip|round|turn|game|time|way|order|outcome|card|colou?r|face|wild|hand|token"
    r"|bean|pair|sweet|win|point|pt|student|player|pound|dollar|euro|chance|go)s?|goes|sixes"
    r"|die|dice|people|probability|likely|on|average|of|the|a|each|per|in|all|total|altogether"
    r"|exactly|approx(imately)?|roughly|ish|winning|rolling|getting"
)
#: These make it another number, or hedge it, even if the question uses them.
_CHANGES_THE_NUMBER = re.compile(
    r"(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+[^il]ty|half"
    r"|halve|third|quarter|\w+th(?<!month)(?<!length)|hundred|thousand|\w+illion|dozen|squared"
    r"|cubed|factorial|pi|or|not|more|less|fewer|least|most|plus|minus|against|odds|percentage"
    r"|over|under|above|below|twice|doubled|negative|mille?|cent|pence|loss|lost|(?!a$)\w)s?"
)
#: If a question has several of these, the answer's may not be the one that was asked for.
_MEASURES = {"second", "minute", "hour", "day", "week", "month", "year", "cm", "mm", "km", "metre"}
#: A raised dot is a decimal point in Britain, and a times sign elsewhere.
_RAISED_DOT = r"(?<![\d./^·)%%])(%s)·(%s)(?![\d./·])"
_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:%s\d{3})+(?![\d,])"


def sides_of(answer: str, question: str = "") -> list[str]:
    """The parts between equals signs, without those words around them that can be left out."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", answer)
    # Normalising first would turn 6² into 62.
    text = re.sub("[⁰¹²³⁴-⁹⁻]+(?![⁄/]?[₀-₉])", lambda m: f"^{m[0].translate(_RAISED)}", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = typed_answer_in_english(text)
    text = _in_figures(re.sub(r"\d", lambda digit: str(int(digit[0])), text))  # As ٤ is 4.
    for pattern, sign in _SIGNS:
        text = re.sub(pattern, sign, text)
    text = _NAME.sub("", _LEAD_IN.sub("", text))
    wording = " ".join(in_every_language(question)).lower()
    asked = {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", wording)}
    asked -= _MEASURES if len(asked & _MEASURES) > 1 else set()
    return [_bare(side, asked) for side in text.split("=") if side.strip()]


def _in_figures(text: str) -> str:
    """Small numbers and simple fractions that are all in words: "two thirds", "one in six"."""
    found = re.fullmatch(r"(?:(an?|[a-z]+)[ -])?([a-z]+?)s?\.?", text)
    if found and found[2] in _PARTS and (found[1] or "a") in ("a", "an", *_NUMBERS):
        top = _NUMBERS.index(found[1]) if found[1] in _NUMBERS else 1
        return f"{top}/{_PARTS.index(found[2]) + 2}"
    if re.search(r"\d", text):
        return text
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), text)


def _bare(side: str, asked: set[str]) -> str:
    def is_a_unit(word: str) -> bool:
        in_question = word.removesuffix("s") in asked and not _CHANGES_THE_NUMBER.fullmatch(word)
        return in_question or bool(_UNIT.fullmatch(word))

    text = _LEAD_IN.sub("", side.strip())
    text = re.sub(r"(?<!\.)\.$", "", _PRECISION.sub("", text))
    words = _WORDS_AFTER.search(text)
    if words and all(map(is_a_unit, words[0].split())):
        text = text[: words.start()]
    return text.strip()


def punctuations(side: str) -> list[str]:
    """A comma may mark thousands or a decimal, and a space thousands or a mixed number."""

    def without(mark: str, text: str) -> str:
        return re.sub(_THOUSANDS % mark, lambda found: found[0].replace(mark, ""), text)

    spaced = [without(" ", side), side]
    with_thousands = [without(",", text) for text in spaced]
    # In a fraction, 3,003 is likelier to be a whole number.
    texts = [*with_thousands, *spaced] if re.search("[/÷]", side) else [*spaced, *with_thousands]
    dotted = (each for text in texts for each in _raised_dots(text.replace(",", ".")))
    return list(dict.fromkeys(map(_with_brackets, dotted)))


def _raised_dots(text: str) -> list[str]:
    """6·5 may be 6.5 or 30. Nobody writes 0·25 or 3·05 for a product."""
    for whole, part in ("[01]", r"\d+"), (r"\d+", r"0\d*"):
        text = re.sub(_RAISED_DOT % (whole, part), r"\1.\2", text)
    as_points = re.sub(_RAISED_DOT % (r"^|\d+", r"\d+"), r"\1.\2", text)
    return [as_points.replace("·", "*"), text.replace("·", "*")]


def _with_brackets(text: str) -> str:
    text = re.sub(r"(?<![\d./^])(\d+) +(\d+) */ *(\d+)(?![\d.])", r"(\1+\2/\3)", text)
    return re.sub(r" +/ +", "÷", text)

"""Colours, faces and dice, and the ways in which people write them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...core.arguments import as_int, items_of, weight_of, whole_weights
from ...core.errors import BeanError, message_of, show, unknown
from ...core.text.words import joined, listing, tr

#: The house rule `colors=n` plays with the first n of these.
ALL_COLORS = ("orange", "green", "red", "yellow", "purple", "blue", "black")
LETTERS = dict(zip(ALL_COLORS, "OGRYPBK", strict=True))
COLORS = ALL_COLORS[:5]
WILD = "wild"
FACES = (*COLORS, WILD)
FAIR = (1,) * len(FACES)
MAX_WEIGHT = 10**30

_SHORT_FORMS = {letter.lower(): color for color, letter in LETTERS.items()}
_SHORT_FORMS |= {"w": WILD, "wild hand": WILD}

#: A weight for each face, with the wild face last.
Die = tuple[int, ...]


def in_order(hand: frozenset[str]) -> list[str]:
    return [color for color in ALL_COLORS if color in hand]


def spelt_face(value: object, faces: Sequence[str] = FACES) -> str | None:
    """The face that a name, a letter or a number stands for."""
    number = as_int(value)
    if isinstance(value, str):
        word = value.strip().lower()
        face = _SHORT_FORMS.get(word, word)
        if face in faces:
            return face
        if len(word) == 1 and word in "123456789":
            number = int(word)
    if number is not None and 1 <= number <= len(faces):
        return faces[number - 1]
    return None


def read_face(
    value: object, error: type[BeanError] = BeanError, faces: Sequence[str] = FACES
) -> str:
    face = spelt_face(value, faces)
    if face is None:
        raise error(f"{unknown('face', value, faces)} The numbers 1 to {len(faces)} mean the same.")
    return face


def read_color(value: object, faces: Sequence[str], error: type[BeanError] = BeanError) -> str:
    color = spelt_face(value, faces) if isinstance(value, str) else None
    if color is None or color == WILD:
        raise error(unknown("colour", value, faces[:-1]))
    return color


def read_die(die: object, faces: Sequence[str]) -> Die:
    if die is None:
        return (1,) * len(faces)
    if not isinstance(die, Mapping):
        example = dict.fromkeys(faces, 1)
        raise BeanError(f"A die gives each face a weight, such as {example}, not {show(die)}.")
    given = {
        read_face(face, faces=faces): weight_of(weight, f"The weight of {face}")
        for face, weight in die.items()
    }
    if len(given) < len(die):
        raise BeanError("A die names one face twice. Give each face one weight.")
    if missing := [color for color in faces[:-1] if not given.get(color)]:
        raise BeanError(
            f"This die never shows {listing(missing, 'or')}, so nobody could ever finish. Give "
            "every colour a weight above 0. If the weights are counts from a real die, roll more."
        )
    weights = whole_weights([given.get(face, weight_of(0, face)) for face in faces])
    if sum(weights) > MAX_WEIGHT:
        raise BeanError("The die's weights are too far apart or too long. Round them.")
    return tuple(weights)


def read_dice(die: object, dice: object, players: int, faces: Sequence[str]) -> tuple[Die, ...]:
    """Each seat's die, from one `die` for everybody or from `dice`."""
    if dice is None:
        return (read_die(die, faces),) * players
    if die is not None:
        raise BeanError("Give die (one for everybody) or dice (one for each seat), but not both.")
    listed = items_of(dice, "dice", "[None, my_die], where None is a fair die")
    if len(listed) != players:
        raise BeanError(
            f"dice needs one die for each of the {players} players, not {len(listed)}. "
            "Write None for a fair die."
        )
    result = []
    for seat, own in enumerate(listed):
        try:
            result.append(read_die(own, faces))
        except BeanError as error:
            whose = tr("Player {number}'s die", number=seat + 1)
            raise BeanError(joined(": ", [whose, message_of(error)])) from None
    return tuple(result)

"""A link's part after the #, such as game=jumble&seed=7. docs/site.md lists what it can say."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ...boards import setup_forms
from ...boards.game import GAMES
from ...boards.views import Seat, Start
from ...classroom import names
from ...core.errors import BeanError
from ...core.game.record import Record
from ...core.random import read_seed
from ...core.text.words import listing, tr
from ...core.views import Control, Setting
from ...play import offers
from ...play.puzzle_answers import SOURCES
from ..views import Place

MAX_LENGTH = 2000
_PERSON = "person"
_PLACES: dict[str, Place] = {
    "games": "games",
    "game": "games",
    "puzzle": "games",
    "lessons": "lessons",
    "lesson": "lesson",
    "practice": "practice",
    "sampler": "sampler",
}
_SWITCHED = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class Target(NamedTuple):
    place: Place
    #: A lesson's key, or a puzzle's id.
    which: str = ""
    deal: Record | None = None


def read_link(link: str, lessons: Collection[str], player: str) -> Target:
    if len(link) > MAX_LENGTH:
        raise BeanError(tr("It is too long."))
    pairs = parse_qsl(link, keep_blank_values=True)
    parts = {key.strip().lower(): value.strip() for key, value in pairs}
    if len(parts) < len(pairs):
        raise BeanError(tr("It says one thing twice."))
    parts.pop("language", None)  # The page reads that.
    first = next((key for key in parts if key in _PLACES), next(iter(parts), "games"))
    place, value = _PLACES[_one_of(first, _PLACES)], parts.pop(first, "")
    if first == "game":
        return Target(place, deal=_deal(_one_of(value, GAMES), parts, player))
    if parts:
        raise BeanError(tr("It has “{word}”, which means nothing here.", word=next(iter(parts))))
    if first == "lesson":
        return Target(place, _one_of(value, lessons))
    if first == "puzzle":
        numbers = [str(number) for number in range(1, len(SOURCES) + 1)]
        return Target(place, SOURCES[int(_one_of(value, numbers)) - 1].id)
    return Target(place)


def _one_of(word: str, choices: Collection[str]) -> str:
    for choice in choices:
        if names.key_of(choice) == names.key_of(word):
            return choice
    shown = list(choices)
    raise BeanError(
        tr(
            "It has “{word}” where it needs {choices}.",
            word=word[:60],
            choices=listing(shown if len(shown) <= 10 else [*shown[:2], "…", shown[-1]], "or"),
        )
    )


def _deal(game: str, parts: Mapping[str, str], player: str) -> Record:
    setup, settings = offers.setup_of(game), dict[str, Setting]()
    controls = {control["key"]: control for control in setup["controls"]}
    for key, value in parts.items():
        if key not in ("seed", "players", *controls):
            raise BeanError(tr("It has “{word}”, which means nothing here.", word=key[:60]))
        if key in controls:
            settings[key] = _setting(controls[key], value)
    bots = [seat["bot"] for seat in setup["players"]]
    if "players" in parts:
        known = {_PERSON: None} | {each["name"]: bot for bot, each in setup["cast"].items()}
        bots = [known[_one_of(word, known)] for word in parts["players"].split(",")]
    _one_of(str(len(bots)), [str(seats) for seats in setup["seats"]])
    people = _people(player)
    seats = [Seat(name="" if bot else next(people), bot=bot) for bot in bots]
    seed = parts.get("seed") or None
    chosen = Start(action="start", place=0, players=seats, settings=settings)
    is_a_number = seed is not None and seed.removeprefix("-").isdecimal()
    number = read_seed(int(str(seed)) if is_a_number else seed)
    return setup_forms.as_chosen(offers.usual(game), chosen, number)


def _people(first: str) -> Iterator[str]:
    yield first
    yield from (name for name in map("Player {}".format, range(2, 20)) if name != first)


def _setting(control: Control, word: str) -> Setting:
    known: Mapping[str, Setting] = {str(value): value for value in offers.values_of(control)}
    if control["kind"] == "switch":
        known = _SWITCHED
    return known[_one_of(word, known)]


def link_to(place: str, value: object) -> str:
    return urlencode({place: value})


def link_to_a_deal(record: Record) -> str:
    """People are only counted, so it holds no name."""
    game, setup = record.definition.key, setup_forms.setup(record)
    players = (setup["cast"][s["bot"]]["name"] if s["bot"] else _PERSON for s in setup["players"])
    parts: dict[str, object] = {"game": game, "seed": record.seed, "players": ",".join(players)}
    usual = {control["key"]: control["value"] for control in offers.setup_of(game)["controls"]}
    values = {control["key"]: control["value"] for control in setup["controls"]}
    for control in setup["controls"]:
        key, value = control["key"], control["value"]
        if value != (values[control["follows"]] if "follows" in control else usual.get(key)):
            parts[key] = ("yes" if value else "no") if control["kind"] == "switch" else value
    return urlencode(parts, safe=",")

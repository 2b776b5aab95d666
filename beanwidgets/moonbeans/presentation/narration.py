"""Moon Beans in plain sentences."""

from __future__ import annotations

from ...core.definition import narration
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.text.words import listing, numeric, piece_name, sentences, tr, tr_plural
from ..rules.cards import card_name
from ..rules.events import (
    DealMenu,
    Forfeit,
    GiveBack,
    Move,
    Resolve,
    Reveal,
    Shuffle,
    StartRoll,
    TurnUp,
)
from ..rules.rules import MAX_TURNS, State, recipe_for, what_came_of
from ..rules.tokens import CHAMELEON, MONSTER, Pair
from . import picture, tables
from .collection_progress import what_a_pair_did


def a_token(kind: str) -> str:
    """A kind, as in "the first token is red", or "is a monster"."""
    return {CHAMELEON: tr("a chameleon"), MONSTER: tr("a monster")}.get(kind) or piece_name(kind)


def pair_name(pair: Pair) -> str:
    """Such as "the red pair"."""
    first, second = map(piece_name, pair)
    return (
        tr("the {first} pair", first=first)
        if first == second
        else tr("the {first} and {second} pair", first=first, second=second)
    )


class Narration(narration.Narration[State]):
    def status(self, record: Playthrough[State]) -> str:
        state = record.state
        ending = record.ending
        if ending is None:
            player = record.names[state.seat]
            if state.phase == "give_back":
                return tr("It is {player}'s turn: choose a pair to give back.", player=player)
            if state.up:
                return tr("It is {player}'s turn: flip a second token.", player=player)
            return tr("It is {player}'s turn: flip a token.", player=player)
        if ending.unfinished:
            return tr(
                "Play stopped after {max_turns} turns, with no winner.",
                max_turns=numeric(MAX_TURNS, ","),
            )
        if not ending.winners:
            return tr("The game is over, with no winner.")
        winners = [record.names[seat] for seat in ending.winners]
        player, points = winners[0], state.scores[ending.winners[0]]
        if len(record.names) == 1 and not points:
            return tr("No pairs are left, so the game is over. Nothing on the menu was made.")
        if ending.tie:
            return tr_plural(
                "{winners} share the win with {n} point!",
                "{winners} share the win with {n} points!",
                points,
                winners=listing(winners),
            )
        return tr_plural(
            "{player} won with {n} point!", "{player} won with {n} points!", points, player=player
        )

    def sentence(
        self, record: Playthrough[State], before: LogEntry[State], after: LogEntry[State]
    ) -> str:
        """A Flip has no sentence: the Reveal that follows it tells both."""
        names, rules = record.names, before.state.rules
        player = names[before.state.seat]
        match after.event:
            case DealMenu(seat, card):
                return tr(
                    "{player} got the menu {menu}.",
                    player=names[seat],
                    menu=card_name(rules.menus[card]),
                )
            case StartRoll(seat, pips) if after.state.rollers:
                return tr("{player} rolled a {pips}.", player=names[seat], pips=pips)
            case StartRoll(seat, pips):
                return sentences(
                    tr("{player} rolled a {pips}.", player=names[seat], pips=pips),
                    tr("{player} will start.", player=names[after.state.seat]),
                )
            case TurnUp(card):
                return tr("A new recipe: {recipe}.", recipe=card_name(rules.recipes[card]))
            case Reveal(slot, kind):
                return tr(
                    "{player} flipped slot {slot}: {kind}.",
                    player=player,
                    slot=slot,
                    kind=a_token(kind),
                )
            case Resolve():
                turn = after.event
                said = _result(player, before.state, turn, after.state)
                # Only a person needs the menu explained, and a user's rules may score otherwise.
                if (
                    turn.result != "pair"
                    or turn.seat not in record.people
                    or record.referee.changed
                ):
                    return said
                return sentences(
                    said, what_a_pair_did(before.state, after.state, turn.seat, turn.kinds)
                )
            case GiveBack(_, pair) | Forfeit(_, pair):
                return tr("{player} gave back {pair}.", player=player, pair=pair_name(pair))
            case Shuffle():
                return tr("The monster shuffled every token, and left.")
        return ""

    def what_next(self, record: Playthrough[State]) -> str:
        if not record.legal_moves:
            return record.status
        call = "flip" if record.state.phase == "flip" else "give_back"
        return f"{record.status} For example: game.{call}({record.legal_moves[0]!r})."

    def move_name(self, record: Playthrough[State], move: Move) -> str:
        if not isinstance(move, int):
            return pair_name(move)
        if kind := record.state.seen.get(move):
            return tr("slot {slot} ({kind})", slot=move, kind=piece_name(kind))
        return tr("slot {slot} (not yet seen)", slot=move)

    def shown_state(self, record: Playthrough[State]) -> State:
        return tables.Position.of(record.state, record.names, record.status)

    def still(self, record: Playthrough[State]) -> str:
        return picture.still(record.state, record.names, record.status)


def _result(player: str, before: State, turn: Resolve, after: State) -> str:
    (a, b), result = turn.kinds, what_came_of(before, turn, after)
    if result == "pair" and a == b == CHAMELEON:
        return tr("{player} collected two chameleons! Each can stand for any bean.", player=player)
    if result == "pair" and CHAMELEON in (a, b) and MONSTER not in (a, b):
        bean = b if a == CHAMELEON else a
        return tr(
            "A chameleon matches any bean, so {player} collected it with {bean}!",
            player=player,
            bean=piece_name(bean),
        )
    if result == "pair":
        return tr("{player} collected {kinds}!", player=player, kinds=pair_name(turn.kinds))
    if result == "monster":
        return (
            tr("{player} woke two monsters!", player=player)
            if a == b
            else tr("{player} woke a monster!", player=player)
        )
    if result == "recipe" and (recipe := recipe_for(before, a, b)):
        return tr_plural(
            "{player} made {recipe}, for {n} point!",
            "{player} made {recipe}, for {n} points!",
            recipe.points,
            player=player,
            recipe=card_name(recipe),
        )
    return (
        tr("{player} took a recipe!", player=player)
        if result == "recipe"
        else tr("{player} found no match.", player=player)
    )


def tokens_of(kind: str, n: int) -> str:
    """Such as "4 red" or "2 monsters"."""
    if kind == MONSTER:
        return tr_plural("{n} monster", "{n} monsters", n)
    if kind == CHAMELEON:
        return tr_plural("{n} chameleon", "{n} chameleons", n)
    return tr("{number} {color}", number=n, color=piece_name(kind))

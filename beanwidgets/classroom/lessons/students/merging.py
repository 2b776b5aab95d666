"""Making one piece of progress from two, so that no attempt, roll or writing is lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import takewhile

from ....core.storage.files import JsonObject
from .progress import OTHER_TALLY, Progress, Try, Work

BETWEEN_TEXTS = "\n\n"


def merge_copies(copies: Iterable[Progress], steps: Sequence[str] = ()) -> Progress:
    """Copies of one student's work, under the latest name. Merging one in again adds nothing.

    `steps` has the names of the lesson's steps in order, if they are known.
    """
    merged, *older = sorted(copies, key=lambda copy: copy.saved, reverse=True)
    for copy in older:
        if copy.saved not in merged.includes and copy != merged:
            merged = _merged(merged, copy, steps, copies=True)
    return merged


def merge_separate(kept: Progress, other: Progress, steps: Sequence[str]) -> Progress:
    """Work that one child did twice, under two ids. It takes the id and the name of `kept`."""
    return _merged(kept, other, steps, copies=False)


def _merged(first: Progress, second: Progress, steps: Sequence[str], *, copies: bool) -> Progress:
    # The numbers on screen are those that more answers were given to.
    same_numbers = first.seed == second.seed
    main, extra = first, second
    if not first.is_begun or (not same_numbers and _effort(second) > _effort(first)):
        main, extra = second, first
    merged, extra = main.renamed_to(first.student), extra.renamed_to(first.student)
    merged.id, merged.saved = first.id, max(first.saved, second.saved)
    if copies:
        merged.note_included(*extra.includes, second.saved)
    for work in extra.work:
        work.tries = [_moved(attempt, extra.seed, merged.seed) for attempt in work.tries]
        if work.kind.endswith("question") and not same_numbers:
            work.text = work.asked = ""
        _add_work(merged.at(work.step, work.kind), work, copies=copies)
    if _how_far(extra, steps) > _how_far(merged, steps):
        merged.place, merged.reached = extra.place, extra.reached
    return merged


def _effort(progress: Progress) -> tuple[int, int]:
    return progress.marks, sum(work.has_anything for work in progress.work)


def _how_far(progress: Progress, steps: Sequence[str]) -> tuple[int, ...]:
    if not steps:
        return bool(progress.reached), *_effort(progress)
    # The last step, for handing in, is in no source.
    past_the_end = len(steps) if progress.reached else 0
    return (steps.index(progress.reached) if progress.reached in steps else past_the_end,)


def _moved(attempt: Try, old_seed: int, new_seed: int) -> Try:
    seed = old_seed if attempt.seed is None else attempt.seed
    return attempt._replace(seed=None if seed == new_seed else seed)


def _add_work(work: Work, other: Work, *, copies: bool) -> None:
    work.label, work.asked = work.label or other.label, work.asked or other.asked
    work.saw_solution = work.saw_solution or other.saw_solution
    work.comment = both_texts(work.comment, other.comment)
    if work.given is None:
        work.given, work.marked_text = other.given, other.marked_text
    work.tries = _all_tries(work.tries, other.tries)
    work.games = _all_games(work.games, other.games)
    if work.kind == "writing":
        work.text = both_texts(work.text, other.text)
    else:
        work.text = work.text or other.text
    if work.kind in ("tally", OTHER_TALLY):
        work.rolls = _all_rolls(work.rolls, other.rolls) if copies else work.rolls + other.rolls
        if other.trials > work.trials:
            work.trials, work.thrown_after = other.trials, other.thrown_after
    elif other.trials > work.trials:  # An experiment's rolls say which die each trial used.
        work.trials, work.rolls, work.model = other.trials, other.rolls, other.model
        work.level, work.hits, work.due = other.level, other.hits, other.due


def _all_tries(tries: list[Try], others: list[Try]) -> list[Try]:
    """The wrong ones go first, so that merging makes nobody right first time."""
    shared, merged = Counter((attempt.typed, attempt.seed) for attempt in tries), list(tries)
    for attempt in others:
        shared[attempt.typed, attempt.seed] -= 1
        if shared[attempt.typed, attempt.seed] < 0:
            merged.append(attempt)
    return sorted(merged, key=lambda attempt: attempt.right)


def _all_rolls(rolls: list[int], others: list[int]) -> list[int]:
    """Those from before the copies parted count once."""
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(rolls, others, strict=False))))
    since, others_since = bytes(rolls[shared:]), bytes(others[shared:])
    if others_since in since:
        return rolls
    return others if since in others_since else rolls + others[shared:]


def _all_games(games: list[JsonObject], others: list[JsonObject]) -> list[JsonObject]:
    """Of two saves of one deal, the one that got further. The game on the board stays last."""

    def length(game: JsonObject) -> int:
        return len(game["events"]) if isinstance(game.get("events"), list) else 0

    by_seed: dict[str, JsonObject] = {}
    for game in (*others, *games):
        known = by_seed.pop(str(game.get("seed")), game)
        by_seed[str(game.get("seed"))] = max(game, known, key=length)
    return deepcopy(list(by_seed.values()))


def both_texts(text: str, other: str) -> str:
    """One after the other, unless one has all of the other in it already."""
    for whole, part in ((text, other), (other, text)):
        if f"{BETWEEN_TEXTS}{part.strip()}" in f"{BETWEEN_TEXTS}{whole.lstrip()}":
            return whole
    return f"{text}{BETWEEN_TEXTS}{other}"

"""What a site's engine makes of every lesson, puzzle and game. It runs in Pyodide too."""

import json
import tempfile
from pathlib import Path
from types import SimpleNamespace

import beanwidgets as bw
from beanwidgets.classroom.lessons.nodes import plain
from beanwidgets.classroom.lessons.plan import fixed
from beanwidgets.core.probability.forecast import finish as worked_out
from beanwidgets.core.storage import saves
from beanwidgets.lab import forecasts
from beanwidgets.web.contents import Contents
from beanwidgets.web.running.course import Course

from ..lessons.doing import finish, send

JUMBLES = [{}, {"keep": True}, {"advanced": True, "colors": 3}, {"grab_own": True, "colors": 7}]


def lesson_in_full(course, key, given):
    """`given` has the answers to judge, by label."""
    activity = course.lesson(key)
    lesson = SimpleNamespace(activity=activity, steps=["Hand in"])
    send(lesson, "start_afresh", name="Zoë Lee")
    session = finish(lesson).activity.session
    questions = session.plan.questions
    return {
        "words": [plain(fixed(step.words)) for step in session.steps],
        "answers": {label: question.answer_text() for label, question in questions.items()},
        "to type": {label: str(question.answer) for label, question in questions.items()},
        "judged": all(questions[label].judge(text).right for label, text in given.items()),
        "marks": [session.progress.marks, len(questions)],
    }


def games():
    bots = [bw.jumble.Optimal(), bw.jumble.Random()]
    for options in JUMBLES:
        yield bw.Jumble(bots, seed=1, **options)
    yield bw.Jumble([*bots, bw.jumble.Leader(), bw.jumble.Leader()], seed=2)
    beans = bw.moonbeans
    yield bw.MoonBeans([beans.Expert(), beans.Forgetful(4), beans.Wizard()], tokens="quick", seed=3)
    yield bw.MoonBeans([beans.Perfect(), beans.Perfect()], tokens="tiny", seed=4)


def game_in_full(game):
    exact = worked_out(forecasts.exact(game.record, game.record.state))
    return exact and [round(win, 9) for win in exact.win], saves.data_of(game.play_out().record)


def everything(contents, given):
    """As JSON. `given` is what it returned in the other Python, if that has run."""
    given, lessons = json.loads(given or "{}").get("lessons", {}), {}
    contents = Contents.from_text(contents)
    for key in contents.lessons:
        with tempfile.TemporaryDirectory() as folder:
            typed = given.get(key, {}).get("to type", {})
            lessons[key] = lesson_in_full(Course(contents, Path(folder)), key, typed)
    puzzles = [str(puzzle.answer) for puzzle in bw.puzzle()]
    played = list(map(game_in_full, games()))
    return json.dumps({"lessons": lessons, "puzzles": puzzles, "games": played})

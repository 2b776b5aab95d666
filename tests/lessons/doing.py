"""Doing a lesson with the commands that its screen sends."""

import json

from beanwidgets.classroom.lessons.nodes import plain
from beanwidgets.core.activity import AT_THE_KEYBOARD, answer

EVERY_LESSON = range(1, 19)


def view(lesson):
    return lesson.activity.view(AT_THE_KEYBOARD)


def step_of(lesson):
    return view(lesson)["step"]


def send(lesson, action, **details):
    """The error shown, if any."""
    step = step_of(lesson)
    command = {"action": action, "step": step and step["index"], **details}
    return answer(lambda: lesson.activity.handle(AT_THE_KEYBOARD, command)).get("error")


def carry_on(lesson, place=0):
    """Press one of the names that the screen offers."""
    assert send(lesson, "resume", student=view(lesson)["returning"][place]["id"]) is None
    return lesson


def words(lesson):
    step = step_of(lesson)
    return plain([*step["words"], *step["after"]])


def task_of(lesson):
    return lesson.activity.session.steps[step_of(lesson)["index"]].task


def do(lesson):
    """Finish the step on screen."""
    while step_of(lesson)["to_do"]:
        task = step_of(lesson)["task"]
        if task["kind"] == "question":
            error = send(lesson, "answer", text=str(task_of(lesson).answer))
        elif task["kind"] == "prediction":
            error = send(lesson, "predict", text=(task["options"] or ["7"])[0])
        elif task["kind"] == "writing":
            error = send(lesson, "draft", text="Dice have no memory.")
        elif task["kind"] == "rolls":
            counted = sum(n for _, n in task["counts"])
            error = send(lesson, "count", text=task["counts"][counted % len(task["counts"])][0])
        elif task["kind"] == "experiment" and task["reading"]:
            error = send(lesson, "read", text=task_of(lesson).chart_question.answer)
        elif step_of(lesson)["to_do"] == "Now change the model, and run it again.":
            start = task["sampler"]["editor"]["start"]
            model = {**start, "draws": start["draws"] + 1}
            error = send(lesson, "draft", text=json.dumps(model))
        elif task["kind"] == "experiment":
            error = send(lesson, "run", rev=task["trials"], many=task["buttons"][-1][0], which=0)
        elif task_of(lesson).game.over:
            error = send(lesson, "again", rev=task["board"]["rev"])
        else:
            error = None
            task_of(lesson).game.play_out()
        assert error is None


def go_on(lesson):
    assert send(lesson, "go", step=step_of(lesson)["index"] + 1) is None


def skip_to(lesson, name):
    """Go to a step, doing only what cannot be skipped."""
    while step_of(lesson)["name"] != name:
        if not step_of(lesson)["may_skip"]:
            do(lesson)
        go_on(lesson)
    return lesson


def finish(lesson):
    while step_of(lesson)["name"] != lesson.steps[-1]:
        do(lesson)
        go_on(lesson)
    return lesson

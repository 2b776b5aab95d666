"""A lesson as pages: its worksheet, its key, and the teacher's notes."""

from __future__ import annotations

from functools import cache

from markupsafe import Markup

from ...core.display import art
from ...core.display.html import Html, escape, join, tag
from ...core.display.trees import Branch, tree_picture
from ...core.text.languages import current_language
from ...core.text.words import joined, localized, sentences, tr, tr_plural
from ..lessons.drawings.show import Recall
from ..lessons.exams import HOW_TO_ANSWER
from ..lessons.experiments.experiment import Experiment
from ..lessons.nodes import node, plain, table
from ..lessons.plan import IN_A_TEST, Plan, Step, fixed, without_pictures
from ..lessons.reading.source import lesson_name
from ..lessons.students.register import seed_for
from ..lessons.tasks.question import Question
from ..lessons.tasks.rolling import RollTask
from ..lessons.tasks.unmarked import Prediction
from ..lessons.views import Node
from .charts import chart_picture
from .paging import in_pages

_ABOUT = {
    "goal": tr("Goal"),
    "ages": tr("Ages"),
    "standards": tr("Standards"),
    "needs": tr("Bring"),
    IN_A_TEST: tr("Given in a test"),
}
_IF_RENAMED = tr(
    "A student who has changed their name keeps the first name's questions, so make their "
    "key from the file that they hand in."
)


@cache
def style() -> str:
    """Built from js/src/lesson/, so that paper and screen draw a tree alike."""
    return (art.STATIC / "paper.css").read_text(encoding="utf-8")


def in_a_cell(page: Html) -> Html:
    return join(tag("style", Html(style())), page)


def drawn(*parts: Node | str) -> Html:
    return Html("".join(_markup(part) for part in localized(parts, current_language())))


def _markup(part: Node | str) -> str:
    if isinstance(part, str):
        return escape(part)
    name, look = part["tag"], part["look"]
    if name == "art":
        return Markup('<svg class="art" viewBox="0 0 100 100">{}</svg>').format(
            Markup(art.drawings()[look])
        )
    if name == "tree":
        picture = tree_picture(list(map(_branch, _nodes_in(part))))
        return art.image(picture, tr("Tree diagram."))
    if name in ("blank", "cell"):
        return '<span class="gap"></span>'
    if name == "curve":
        return drawn(*part["inside"])
    given = {"value" if name == "li" else "class": look} if look else {}
    pairs = (given | part.get("attributes", {})).items()
    attributes = Markup("").join(Markup(' {}="{}"').format(*pair) for pair in pairs)
    if name == "img":
        return Markup("<img{}>").format(attributes)
    return Markup("<{0}{1}>{2}</{0}>").format(name, attributes, Markup(drawn(*part["inside"])))


def _nodes_in(part: Node) -> list[Node]:
    return [each for each in part["inside"] if not isinstance(each, str)]


def _branch(part: Node) -> Branch:
    label, name, *onward = _nodes_in(part)
    ends = [f"= {_to_write(each['inside'][0])}" for each in onward if each["tag"] == "end"]
    children = [_branch(each) for each in onward if each["tag"] == "branch"]
    piece = part["look"] if part["look"] in art.drawings() else ""
    return Branch(plain([name]), _to_write(label), children, "".join(ends), piece=piece)


def _to_write(label: Node | str) -> str:
    """A blank becomes a line to write on."""
    return "_" * 7 if isinstance(label, dict) and label["tag"] == "blank" else plain([label])


def _page(*parts: Node | str) -> Html:
    return drawn(node("div", node("div", *parts, look="prose"), look="bean-paper"))


def _heading(number: int, step: Step) -> Node:
    label = tr("Question {label}.", label=step.label) if step.label else ""
    return node("h3", node("small", f"{number} "), sentences(label, step.name))


def _to_do(step: Step) -> list[Node | str]:
    if not isinstance(task := step.task, Experiment):
        return [*task.on_paper()] if task else []
    ran = tr("The computer has run this experiment for you.")
    look = tr("Decide what the chart shows, before you look at the last page.")
    chart = chart_picture(task.sample()["chart"])
    return [*task.apparatus(), node("p", node("i", sentences(ran, look))), chart, *task.on_paper()]


def _words_on_paper(step: Step) -> list[Node | Recall]:
    if not step.on_paper:
        return step.words
    prose = without_pictures(step.words)
    return [node("p", step.on_paper), *(part for part in step.words if part not in prose)]


def _numbered_pages(title: str, student: str, pages: list[list[Node]]) -> Html:
    """Each has the student's name and its own number, since a class's sheets get mixed up."""
    sheets = []
    for number, parts in enumerate(pages, 1):
        name = node("span", tr("Name:"), " ", student or "_" * 30)
        place = tr("page {number} of {pages}", number=number, pages=len(pages))
        top = node("div", name, node("small", joined(", ", [title, place])), look="page-top")
        sheets.append(node("div", top, *parts, look="paper-page"))
    return _page(*sheets)


def _printed(plan: Plan, parts: list[Node | Recall], tested: set[str]) -> list[Node]:
    """Earlier work is on the page already, but a test of it must be done by hand, once."""
    nodes = []
    for part in parts:
        if not isinstance(part, Recall):
            nodes.append(part)
        elif part.test and (step := plan.named(part.step.text)) and isinstance(step.task, RollTask):
            nodes += [] if step.name in tested else step.task.test_on_paper()
            tested.add(step.name)
    return nodes


def worksheet(plan: Plan, student: str) -> Html:
    """A page ends at each guess, and what the experiments show is on the last."""
    advice = tr("Make each guess before you turn its page.")
    top = node("div", node("h2", plan.source.title), node("p", node("i", advice)))
    steps, conclusions = [(top, False)], []
    tested: set[str] = set()
    for number, step in enumerate(plan.steps[:-1], 1):
        task, heading = step.task, _heading(number, step)
        words = _printed(plan, _words_on_paper(step), tested)
        after = (
            [] if isinstance(task, Question | Prediction) else _printed(plan, step.after, tested)
        )
        if isinstance(task, Experiment):
            conclusions.append(node("div", heading, *task.conclusion(), *after, look="paper-step"))
            after = []
        parts = node("div", heading, *words, *_to_do(step), *after, look="paper-step")
        steps.append((parts, isinstance(task, Prediction)))
    pages = in_pages(steps)
    if conclusions:
        last = [node("h2", tr("What the experiments show")), *conclusions]
        pages += in_pages((part, False) for part in last)
    return _numbered_pages(lesson_name(plan.source.name), student, pages)


def key(plan: Plan, student: str) -> Html:
    steps = []
    for number, step in enumerate(plan.steps[:-1], 1):
        task = step.task
        answer = task.key() if task else []
        if task is None or not (answer or (isinstance(task, Prediction) and step.after)):
            continue
        mistakes = task.table_of_mistakes() if isinstance(task, Question) else []
        words = without_pictures(step.words)
        solution = node("div", *answer, *fixed(step.after), look="recalled")
        steps.append(
            node("div", _heading(number, step), *words, solution, *mistakes, look="paper-step")
        )
    whose = (
        tr("These are {student}'s questions.", student=student)
        if student
        else tr("These are the worksheet's questions.")
    )
    by_name = bool(student) and plan.seed == seed_for(plan.source, student)
    return _page(
        node("h2", tr("{title} (answers)", title=plan.source.title)),
        node(
            "p",
            sentences(
                whose, tr("Other students have other numbers."), _IF_RENAMED if by_name else ""
            ),
        ),
        *steps,
    )


def exam_paper(plan: Plan, student: str, minutes: str) -> Html:
    """A step's name could give its method away, so each is known by its number alone."""
    questions = [
        node(
            "div",
            node("h3", tr("Question {label}", label=label)),
            *fixed(step.words),
            *question.on_paper(),
            look="paper-step",
        )
        for step, (label, question) in zip(plan.steps, plan.questions.items(), strict=False)
    ]
    title, advice = plan.source.title, node("i", sentences(minutes, HOW_TO_ANSWER))
    parts = [node("h2", title), node("p", advice), *questions]
    return _numbered_pages(title, student, in_pages((part, False) for part in parts))


def short_key(plan: Plan, student: str) -> Html:
    """The answers alone, to mark a test paper by."""
    rows: list[list[Node | str]] = [
        [label, node("div", *question.figure(solved=True) or [node("b", question.answer_text())])]
        for label, question in plan.questions.items()
    ]
    title = tr("{title} (answers)", title=plan.source.title)
    return _page(
        node("h2", joined(": ", filter(None, [title, student]))),
        table([tr("Question"), tr("Answer")], rows),
    )


def _sort_of(step: Step) -> str:
    if step.label:
        return tr("Question {label}", label=step.label)
    if isinstance(step.task, Question):
        return tr("Unmarked question")
    return step.task.title if step.task else tr("Reading")


def notes(plan: Plan, student: str) -> Html:
    source = plan.source
    about = [
        node("li", node("b", words, ": "), source.about(name))
        for name, words in _ABOUT.items()
        if source.about(name)
    ]
    if source.minutes:
        about.append(
            node(
                "li",
                node("b", tr("Time"), ": "),
                tr_plural("planned for {n} minute", "planned for {n} minutes", source.minutes),
            )
        )
    rows: list[list[Node | str]] = []
    clock = 0
    for number, step in enumerate(plan.steps[:-1], 1):
        when = f"{clock}–{clock + step.minutes}" if step.minutes else ""
        rows.append(
            [joined(". ", [number, step.name]), when, _sort_of(step), node("div", *step.notes)]
        )
        clock += step.minutes
    return _page(
        node("h2", tr("{title} (teacher's notes)", title=source.title)),
        node("ul", *about),
        *plan.notes,
        node(
            "div",
            table([tr("Step"), tr("Minutes"), tr("Is"), tr("Watch for")], rows),
            look="timetable",
        ),
    )

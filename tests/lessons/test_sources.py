"""A teacher's own lesson."""

import re
from pathlib import Path

import pytest

import beanwidgets as bw

from .doing import finish, skip_to, step_of, view, words

START = "# Mine\n\n## One (5 min)\n\nSome words.\n\n"


def mine(text, student="Ada"):
    Path("mine.md").write_text(text, encoding="utf-8")
    return bw.Lesson("mine.md", student)


def test_a_copy_is_edited_and_opened_by_its_path():
    file = bw.Lesson(1).copy_source("Year 7 dice.md")
    text = file.read_text(encoding="utf-8")
    edited = text.replace("42, 48, 54, 66, 72, 84, 90, 120", "600").replace("\n", "\r\n")
    file.write_bytes(edited.encode("utf-16"))
    lesson = finish(bw.Lesson(file, "Ada"))
    assert lesson.questions["4"].answer == 100 and lesson.marks == 7
    assert bw.read_class(".").rows[0]["lesson"] == "Year 7 dice"
    with pytest.raises(bw.BeanError, match="already a file"):
        lesson.copy_source(file)


def test_work_survives_steps_being_added_moved_and_taken_out():
    def question(name, answer):
        return f"## {name}\n\nHow many?\n\n```number\nanswer: {answer}\n```\n\n"

    before = mine("# Mine\n" + question("A", 1) + question("B", 2))
    finish(before)
    after = mine("# Mine\n" + question("New", 3) + question("B", 2))
    assert (after.marks, after.out_of) == (1, 2) and view(after)["steps"][1]["state"] == "right"
    after.answer(1, "3")
    assert mine("# Mine\n" + question("A", 1) + question("New", 3) + question("B", 2)).marks == 3


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Hello", 1, "starts with its title"),
        ("# Mine", 1, "at least one step"),
        ("# Mine\n\nWords\n\n## One\n\nMore", 3, "only what is in a step"),
        (START + "## one\n\nAgain", 7, "already a step"),
        (START + "```chanse\nanswer: 1\n```", 7, "Did you mean 'chance'"),
        (START + "```chance\nanswr: 1\n```", 8, "Did you mean 'answer'"),
        (START + "```chance\nhint: Think.\n```", 7, "needs a line that starts “answer:”"),
        (START + "```chance\nanswer: 7/6\n```", 8, "between 0 and 1"),
        (START + "```chance\nanswer 1/6\n```", 8, "setting: value"),
        (START + "```chance\nanswer: 1/6\nmistake: 1/5\n```", 9, "two parts"),
        (START + "```chance\nanswer: 1/6\n\n## Two\n\nMore words.", 12, "three `"),
        (START + "```number\nanswer: (1 + 2\n```", 8, "brackets"),
        (START + "```let\nheld = 2\n```\nOne line,\nand {hled} more.", 11, "Did you mean 'held'"),
        (START + "```let\nn = pick([0, 1, 2])\nm = 6 / n\n```", 9, "divides by zero for some"),
        (START + "```let\nn = 9 ^ 9 ^ 9\n```", 8, "too big"),
        (START + "```let\nn = range(10 ^ 12)\n```", 8, "10,000"),
        (START + "```let\nn = open('x', 'w')\n```", 8, "no function “open”"),
        (START + "```let\nn = FACES.__class__\n```", 8, "may not"),
        (START + "```write\n```\n```write\n```", 9, "one task"),
        (START + "```show\nrecall: Two\n```", 8, "earlier task"),
        (START + "```show\nchain: [2]\n```", 8, "list of chances"),
        (START + "```board\ngame: ludo\n```", 8, "'jumble'"),
        (START + "```board\ngame: jumble\nwith: Leeder\n```", 9, "leader"),
        (START + '```cells\ncolumns: FACES\nevent: first == "rde"\n```', 9, "Did you mean 'red'"),
        (START + "```choice\nright: Yes\n```", 7, "wrong:"),
        (START + "What is it?\nanswer: 2/5", 8, "students would see it"),
        (START + "'''chance\nanswer: 2/5\n'''", 8, "students would see it"),
        (START + "It is \\frac{2}{5}.", 7, "between $ signs"),
        (START + "It is $\\farc{2}{5}$.", 7, "no LaTeX command \\farc"),
        (START + "It is $\\frac{2}{5$.", 7, "do not match"),
        (START + "It is $\\var{nope}$.", 7, "“nope” has no value"),
        (START + "![A die](https://example.org/die.png)", 7, "own folder"),
        (START + "![A die](../die.png)", 7, "own folder"),
        (START + "![A die](die.png)", 7, "die.png"),
        (START + "```shade\nsets: One\nevent: A\n```", 8, "two or three sets"),
        (START + '```venn\nsets: X | Y\nregions: {"both": 2}\n```', 9, "'AB'"),
        (START + "```table\nheads: A | B\nrow: x | 1\n```", 7, "Put ?"),
        (START + "```place\nmarker: 2 | Twice\n```", 8, "off the scale"),
        (START + "```area\nnormal: [0, 1]\nbetween: [1, 0]\n```", 9, "lower edge"),
        (START + '```sampler\nbag: {"a": 1}\ndraws: 2\nreplace: no\n```', 7, "holds only 1"),
        (START + '```build\nspinner: {"a": 2, "b": 2}\n```', 7, "before they touch it"),
        (START + "```predict\noption: A\noption: B\nright: C\n```", 10, "one of the options"),
        (START + "S = {1, 2, 3}", 7, "write \\{"),
        (START + "S = {H, T}", 7, "write \\{"),
        (START + "```number\nanswer: 1,200\n```", 8, "Write 1000 for 1,000"),
        (START + "```chance\nanswer: 2/{5}\n```", 8, "leave out the { and }"),
        (START + "```let\nn = pick(5, 8)\n```", 8, "as in pick([2, 3])"),
    ],
)
def test_a_mistake_is_reported_with_its_line(text, line, message):
    with pytest.raises(bw.BeanError, match=f"^mine.md, line {line}: .*{re.escape(message)}"):
        mine(text)
    assert [file.name for file in Path().iterdir()] == ["mine.md"]


def test_a_percentage_a_brace_and_prices_are_taken_as_written():
    lesson = mine(START + "\\{H, T} costs $2 or $3.\n\n```chance\nanswer: 12.5%\n```")
    assert "{H, T} costs $2 or $3." in words(lesson) and str(lesson.questions["1"].answer) == "1/8"


def test_a_source_past_its_limit_is_refused():
    with pytest.raises(bw.BeanError, match="too big"):
        mine(START + "a" * 200_001)


def test_markup_in_a_source_or_a_name_stays_text():
    markup = "<img src=x onerror=alert(1)>"
    lesson = mine(
        f"# {markup}\n\n> {markup}\n\n## {markup}\n\n{markup}\n\n```write\nlook for: {markup}\n```",
        markup,
    )
    assert words(lesson) == markup and step_of(lesson)["words"][0]["inside"] == [markup]
    pages = [lesson.notes(), lesson.key(), lesson.worksheet()]
    files = bw.print_sheets("paper", lessons="mine.md", students=markup)[-2:]
    for page in (*pages, *(file.read_text(encoding="utf-8") for file in files)):
        assert "&lt;img src=x" in page and "<img src=x" not in page


def test_notes_are_for_the_teacher_alone():
    lesson = mine(START + "> Watch for this.\n\n## Two\n\nMore.")
    assert "Watch for this" in lesson.notes() and "Watch" not in str(view(lesson))
    assert "Watch for this" not in lesson.worksheet() + str(view(skip_to(lesson, "Two")))

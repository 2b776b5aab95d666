"""Every screen and sheet is walked in a made-up language, and Spanish is used as a child would."""

import re

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.classroom.quizzes.hand_in import HandInActivity
from beanwidgets.core.text.languages import EXTRA_LOCALE, languages
from beanwidgets.widgets.activity import ActivityWidget

from ..lessons import doing
from ..pseudo_language import CODE, pseudo, write_catalogue
from ..room.classes import Class
from ..widgets.picker import GamePickerWidget
from . import positions
from .hosts import button, settled
from .stage import NOTEBOOK, PHONE
from .test_layout import SPILLS

ZOE, NIKOS = "Ζωή", "Νίκος"
#: Titles, bots' names in Python, addresses, files, codes, and the switch's own names for languages.
THE_SAME_EVERYWHERE = re.compile(
    r"Jelly Bean Jumble|Moon Beans|beanwidgets|English|Español|https?://\S+|\d+(\.\d+){3}|\S*/class\b\S*"
    r"|“.*\.json”|\b[A-Z0-9-]{4,}\b|\b(Leader|Bully|Random|Optimal|Perfect|Forgetful|Expert|Wizard)\b"
)
#: A label is made to fit in the frame after the one that lays it out.
LET_WORDS_SHRINK = """async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}"""
#: Every text that can be seen or heard, and each that its box is too small for.
READ = """(root) => {
    const said = new Set(), cut = new Set();
    for (const element of root.querySelectorAll("*")) {
        if (element.closest("style, script, pre, code, .code")) continue;
        for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
            said.add(element.getAttribute(name) ?? "");
        said.add(element.dataset.label ?? "");
        const [, drawing] = element.getAttribute("src")?.split("svg+xml;base64,") ?? [];
        if (drawing) {
            const bytes = Uint8Array.from(atob(drawing), (letter) => letter.charCodeAt(0));
            said.add(new TextDecoder().decode(bytes).replace(/<[^>]*>/g, " "));
        }
        const texts = [...element.childNodes].filter((node) => node.nodeName === "#text");
        for (const text of texts) said.add(text.data);
        if (!texts.some((text) => text.data.trim()) || !element.checkVisibility()) continue;
        const range = document.createRange();
        range.selectNodeContents(element);
        const words = range.getBoundingClientRect();
        for (let box = element; box && box !== root; box = box.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(box);
            const frame = box.getBoundingClientRect();
            // What scrolls can be reached, and a box of one pixel is for screen readers.
            if (/auto|scroll/.test(overflowX + overflowY) || frame.width <= 1) break;
            const across = Math.max(frame.left - words.left, words.right - frame.right);
            const down = Math.max(frame.top - words.top, words.bottom - frame.bottom);
            const isBadge = getComputedStyle(element).position === "absolute";
            const tight = (box.tagName === "BUTTON" && !isBadge) || overflowX !== "visible";
            if (tight && (across > 2 || down > 4))
                cut.add(`${box.getAttribute("class")}: ${element.textContent}`);
        }
    }
    return [[...said], [...cut]];
}"""


@pytest.fixture(scope="module", autouse=True)
def third_language(tmp_path_factory):
    home = tmp_path_factory.mktemp("locale")
    write_catalogue(home)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(EXTRA_LOCALE, str(home))
        languages.cache_clear()
        yield
    languages.cache_clear()


class Walk:
    """Notes what is wrong with each screen, so that one run lists it all."""

    def __init__(self):
        self.faults, self.words = {}, 0

    def read(self, screen, where):
        said, cut = screen.evaluate(READ)
        if cut:
            screen.evaluate(LET_WORDS_SHRINK)
            said, cut = screen.evaluate(READ)
        self.words += sum(len(text.split()) for text in said)
        escaped = [
            text
            for text in said
            if re.search(r"[A-Za-z]{2}|\d\.\d", THE_SAME_EVERYWHERE.sub("", text))
        ]
        for fault in [
            *(f"English: {text}" for text in escaped),
            *(f"Cut off: {text}" for text in cut),
            *screen.evaluate(SPILLS),
        ]:
            self.faults.setdefault(fault, where)
        return set(said)


@pytest.fixture
def walk():
    walk = Walk()
    yield walk
    assert walk.words > 500
    assert not walk.faults, "\n".join(f"{where}: {fault}" for fault, where in walk.faults.items())


def press(scope, english):
    scope.get_by_role("button", name=pseudo(english)).first.click()


def test_the_walk_notices_english_and_text_that_is_cut_off(page):
    page.set_content("<p>Róļļ the đíé</p><p style='overflow:hidden;width:20px'>Ŵíļđ_Ĥáñđ</p>")
    walk = Walk()
    walk.read(page.locator("body"), "a page")
    assert list(walk.faults) == ["English: Róļļ the đíé", "Cut off: null: Ŵíļđ_Ĥáñđ"]


def widgets():
    """Each, with the buttons that open more of it."""
    dice = positions.wild_hand_to_play("You", ZOE)
    moon = positions.one_token_up()
    owing = positions.owing_one_of_two_pairs()
    over = positions.over_with_a_guess()
    raced = bw.Jumble(3, seed=1).play_out()
    dialogs = ["New game", "Rules", "Speed & options"]
    return [
        (dice.widget, dialogs),
        (bw.Jumble().widget, ["Real dice"]),
        (raced.widget, ["So far"]),
        (raced.review().widget, ["Numbers", "Moves", "Method"]),
        (moon.widget, [*dialogs, "Hint", "Explain"]),
        (owing.widget, []),
        (over.widget, []),
        (over.review().widget, ["Moves", "Memory", "Guesses", "Method"]),
        (GamePickerWidget(bw.Jumble(), bw.MoonBeans()), ["Somebody else", "Puzzles"]),
        (bw.puzzle(4).widget, ["Show me the answer"]),
        (bw.puzzle(22).widget, ["Show me the answer"]),
        (bw.explore(bw.Jumble()), []),
        (bw.Exercise.from_game(bw.Jumble(), "draw").widget, []),
        (bw.TallyCounter(), []),
        (ActivityWidget(HandInActivity(bw.Quiz("Α", ZOE, folder=None).hand_in())), []),
    ]


@pytest.mark.parametrize("size", [NOTEBOOK, PHONE], ids=["notebook", "phone"])
def test_boards_reviews_and_tools(stage, page, walk, size):
    page.emulate_media(reduced_motion="reduce")
    for place, (widget, buttons) in enumerate(widgets()):
        widget.language, widget.speed = CODE, 100
        screen = stage.show(widget, size, whole_page=size is PHONE, thinks=True)
        if widget.view["kind"] == "board":
            settled(screen)
        while widget.working:
            page.wait_for_timeout(20)
        stage.catch_up()
        at_first = walk.read(screen, place)
        if screen.locator("button.chance").count() and size is NOTEBOOK:
            screen.locator("button.chance").last.click()
            assert walk.read(screen, (place, "the working")) - at_first
            page.keyboard.press("Escape")
        for name in buttons:
            press(screen, name)
            stage.catch_up()
            assert walk.read(screen, (place, name)) - at_first, f"{name} showed nothing"
            page.keyboard.press("Escape")
        widget.language = "en"  # A quiz's hand-in outlives this test, and this language.


def test_every_step_of_every_lesson(stage, page, walk):
    page.emulate_media(reduced_motion="reduce")

    def read(where):
        lesson.widget.refresh()
        stage.catch_up()
        walk.read(screen, (number, where))

    for number in doing.EVERY_LESSON:
        lesson = bw.Lesson(number, folder=None, language=CODE)
        screen = stage.show(lesson.widget, PHONE, whole_page=False).first
        read("signing in")
        doing.send(lesson, "sign_in", name=ZOE)
        for name in lesson.steps[:-1]:
            read(name)
            task = doing.step_of(lesson)["task"]
            if task and task["kind"] == "writing":
                doing.send(lesson, "draft", text="Το ζάρι δεν έχει μνήμη.")
            elif task and task["kind"] == "question":
                doing.send(lesson, "answer", text="0,123")
                read(name)
            doing.do(lesson)
            read(name)
            doing.go_on(lesson)
        read("the end")


def test_paper(page, walk, tmp_path):
    for sheet in bw.print_sheets(tmp_path, language=CODE, students=[ZOE]):
        page.goto(sheet.as_uri())
        walk.read(page.locator("body"), sheet.name)


def test_a_room(devices, walk, tmp_path):
    def read(page, where, wanted):
        expect(page.locator(wanted).first).to_be_visible()
        walk.read(page.locator(".room"), where)

    group = Class(1, folder=tmp_path / "class", name="7Β", language=CODE)
    try:
        (other,) = group.join(NIKOS)
        other.skip_to(pseudo("The chance of a new card")).work("answer", text="0,123")
        teacher, zoe = (
            devices(group.room.teacher_url),
            devices(group.room.url, PHONE, reduced_motion="reduce"),
        )
        read(devices(group.url.partition("?")[0], PHONE), "the code", "input")
        read(zoe, "the name", "input")
        zoe.get_by_role("textbox").fill(ZOE)
        press(zoe, "Join")
        read(zoe, "the lesson", ".lesson")
        read(teacher, "the dashboard", ".class-list")
        teacher.locator(".class-list button", has_text=NIKOS).click()
        read(teacher, "a student", ".work")
        press(teacher, "Close")
        press(teacher, "Remove several…")
        read(teacher, "removing", "[role=dialog]")
        press(teacher, "Close")
        press(teacher, "Questions")
        read(teacher, "questions", f"text={pseudo('Question')}")
        for opener in ("Classes…", "Other downloads…", "Preview or project…"):
            press(teacher, opener)
            read(teacher, opener, "[role=dialog]")
            press(teacher, "Close")
        for tab, wanted in (("Steps", ".class-grid"), ("Term", ".term")):
            press(teacher, tab)
            read(teacher, tab, wanted)
        group.room.test([1, 3], 4, minutes=20)
        read(zoe, "before a test", ".door")
        press(zoe, "Start")
        for step in range(4):
            read(zoe, "a test", f".exam[data-step='{step}']")
            press(zoe, "Next")
        read(zoe, "handing in", ".exam[data-step='4']")
        group.room.release()
        read(zoe, "a test's marks", ".verdict-line")
        press(teacher, "Tests")
        read(teacher, "tests", ".skills")
        press(teacher, "Set a test…")
        read(teacher, "setting a test", ".new-test")
        press(teacher, "Close")
        press(zoe, "Games")
        read(zoe, "the lobby", ".lobby")
        press(teacher, "Tables")
        press(teacher, "Seat students…")
        read(teacher, "seating", "[role=dialog]")
        press(teacher, "Seat them at")
        settled(zoe.locator(".board"))
        read(zoe, "a table", ".board")
        read(teacher, "tables", ".dashboard")
        with teacher.context.expect_page() as opened:
            press(teacher, "Projector view")
        read(opened.value, "the projector", ".qr")
        for slide in range(1, opened.value.locator(".wall select").first.locator("option").count()):
            opened.value.locator(".wall select").first.select_option(index=slide)
            opened.value.wait_for_timeout(100)
            read(opened.value, ("slide", slide), ".wall")
        press(teacher, "Pause all")
        expect(zoe.locator(".board")).to_be_hidden()
        read(zoe, "paused", ".room")
    finally:
        group.dismiss()


def test_the_browser_chooses_and_the_switch_overrides_it_in_mid_lesson(devices, tmp_path):
    group = Class(1, folder=tmp_path / "class")
    try:
        ana = devices(group.room.url, PHONE, locale="es-MX")
        ana.get_by_label("Tu nombre").fill("Ana")
        button(ana, "Entrar").click()
        button(ana, "Siguiente").click()
        expect(ana.get_by_text("Intenta ganarle al bot.")).to_be_visible()
        expect(devices(group.room.url).get_by_label("Your name")).to_be_visible()
        ana.get_by_label("Idioma").select_option("English")
        expect(ana.get_by_text("Try to beat the bot.")).to_be_visible()
        ana.reload()
        expect(ana.get_by_text("Try to beat the bot.")).to_be_visible()
    finally:
        group.dismiss()

"""A teacher and three students, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.room.client import records

from ..room.classes import kill, wait_until
from .hosts import button, set_option, settled
from .stage import PHONE
from .students import do, go_on, join
from .test_access import AXE, violations

MARKUP = "<img src=x onerror=f()>"


@pytest.fixture
def room(tmp_path):
    room = bw.Room(1, folder=tmp_path / "class")
    yield room
    room.close()


def connection(page, state):
    expect(page.locator(".room")).to_have_attribute("data-connection", state)


def play_together(pages, *, rolling=True):
    """To the end of the game, or without `rolling`, of the round."""
    boards = [page.locator(".board") for page in pages]
    turns, last = ("roll|grab|shout", "over") if rolling else ("grab", "roll")
    # Found and pressed in one go, since somebody else may shout first.
    press = """(board, turns) => RegExp(turns).test(board.dataset.turn)
        && board.querySelector("[data-next]").click()"""

    def take_turns():
        for board in boards:
            board.evaluate(press, turns)
        return all(board.get_attribute("data-turn") == last for board in boards)

    wait_until(take_turns, 200)


def test_a_class_does_a_lesson_and_a_game_across_a_reload_and_a_killed_server(devices, room):
    teacher = devices(room.teacher_url)
    expect(teacher.locator(".code")).to_have_text(room.code)
    assert "#" not in teacher.url
    ada, ben = devices(room.url, PHONE), devices(room.url)
    cy = devices(room.url.partition("?")[0])
    cy.get_by_label("Code").fill(room.code.lower())
    cy.keyboard.press("Enter")
    expect(button(cy, "Join")).to_be_visible()
    names = {ada: "Ada", ben: "Ben", cy: MARKUP}
    screens = {page: join(page, name) for page, name in names.items()}
    expect(button(teacher, "Students: 3 of 3 here")).to_be_visible()
    with teacher.context.expect_page() as opened:
        button(teacher, "Projector view").click()
    wall = opened.value

    teacher.get_by_label("Hold at").select_option(label="4. Roll a real die")
    work = records.all_work(room.folder).by_student.values()
    steps = {
        page: Plan(open_source(1), own.seed).steps for page, (own,) in zip(names, work, strict=True)
    }
    for place in range(len(steps[ada]) - 1):
        for page, screen in screens.items():
            task = steps[page][place].task
            if task is not None and (page is ada or task.kind != "board"):
                do(screen, task)
        if place == 3:
            expect(ada.locator(".among")).to_contain_text("In the class's 90 rolls")
            expect(button(ada, "Next")).to_be_disabled()
            expect(teacher.locator(".desktop")).to_contain_text("3 of 3 have done the step")
            button(wall, "Roll a real die").click()
            expect(wall.locator(".class-result")).to_contain_text("90 rolls")
            button(teacher, "Pause all").click()
            expect(ben.get_by_text("paused the class")).to_be_visible()
            expect(screens[ben]).to_be_hidden()
            button(teacher, "Resume").click()
            teacher.get_by_label("Hold at").select_option(index=0)
            ben.reload()
        for screen in screens.values():
            go_on(screen)
    for screen in screens.values():
        expect(screen).to_contain_text("Your marks: 7 of 7")
    button(teacher, "Writing").click()
    expect(teacher.locator(".written .wrote")).to_have_text(["A die has <b>no</b> memory."] * 3)
    expect(teacher.locator(".written .switch").first).to_have_text(MARKUP)

    for page in names:
        button(page, "Games").click()
    ada.get_by_role("button", name="Jelly Bean Jumble").click()
    button(ada, "Add a player").click()
    button(ada, "Set up the table").click()
    for page in (ben, cy):
        button(page, "Join table 1").click()
    for page in names:
        set_option(page.locator(".board"), "Speed", "Instant")
    for page in names:
        button(page, "Roll!").click()
    for page in names:
        expect(page.locator(".round")).to_have_text("Round 1")
    play_together(names, rolling=False)
    button(ada, "Roll!").click()
    expect(ada.locator(".status")).to_have_text(f"Waiting for Ben and {MARKUP}…")
    ada.reload()
    expect(ada.locator(".status")).to_contain_text("Waiting for")

    kill(room)
    for page in (ben, cy):
        connection(page, "lost")
    button(ben, "Roll!").click()
    room = bw.Room(folder=room.folder)
    connection(cy, "open")
    button(cy, "Roll!").click()
    expect(ada.locator(".round")).to_have_text("Round 2")
    assert room.games[-1].round == 2
    play_together(names)
    game = room.games[-1]
    assert game.over and game.players == tuple(names.values())
    winner = game.players[game.winners[0]]
    for page, name in names.items():
        expect(page.locator(".status")).to_have_text(
            "You won!" if name == winner else f"{winner} won!"
        )
    button(wall, "Jelly Bean Jumble, 3 players").click()
    expect(wall.locator(".class-result")).to_contain_text("The exact mean is")
    expect(wall.locator(".wall")).not_to_contain_text(re.compile("Ada|Ben|img"))
    button(teacher, "Other downloads…").click()
    with teacher.expect_download() as download:
        button(teacher, "Download marks").click()
    assert download.value.path().read_text("utf-8").count('"Lesson 1",7,7') == 3


def test_clicks_made_while_the_room_is_down_count_once_even_after_a_reload(devices, room):
    ada = devices(room.url)
    screen = join(ada, "Ada")
    steps = bw.Lesson(1, "Ada", None).activity.session.steps
    for place in range(3):
        if place == 2:
            do(screen, steps[2].task)
        go_on(screen)
    for reloads, total in ((False, 3), (True, 6)):
        kill(room)
        connection(ada, "lost")
        for _ in range(3):
            screen.locator('[data-face="wild"]').click()
        expect(ada.locator(".connection")).to_contain_text("Your last 3 taps are kept")
        expect(screen.locator('[data-face="wild"] b')).to_have_text(str(total))
        if reloads:
            ada.goto("about:blank")
        room = bw.Room(folder=room.folder)
        if reloads:
            room.lesson = 2
            ada.goto(room.url)
        connection(ada, "open")
        wait_until(lambda: room.tally.n >= total)  # noqa: B023
    room.lesson = 1
    expect(screen.locator('[data-face="wild"] b')).to_have_text("6")
    assert room.tally.n == 6


def test_a_student_comes_back_and_is_merged_and_every_screen_is_accessible_and_fits(devices, room):
    def check(page):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        assert violations(page.locator(".room")) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    # axe-core adds styles of its own, which the page's policy would refuse.
    first, teacher = devices(room.url), devices(room.teacher_url, PHONE, bypass_csp=True)
    go_on(join(first, "Alexandria-Josephine Montgomery"))
    second = devices(room.url, PHONE, color_scheme="dark", bypass_csp=True)
    second.get_by_role("textbox").fill("alexandria josephine montgomery")
    second.keyboard.press("Enter")
    expect(second.locator(".door")).to_contain_text("Are you Alexandria-Josephine Montgomery?")
    check(second)
    second.get_by_label("Your sign-in code").fill(first.locator(".greeting .code").text_content())
    button(second, "Sign in").click()
    expect(second.locator(".lesson")).to_have_attribute("data-step", "1")
    check(second)
    button(second, "I have copied it").click()
    go_on(second.locator(".lesson"))

    tomorrow = first.context.new_page()
    tomorrow.add_init_script("const now = Date.now; Date.now = () => now() + 86_400_000")
    tomorrow.goto(room.url)
    expect(tomorrow.locator(".door")).to_contain_text("Are you Alexandria")
    button(tomorrow, "No: next student").click()
    expect(button(first, "Join")).to_be_visible()
    join(tomorrow, "Lexi")
    button(teacher, "Remove several…").click()
    teacher.get_by_role("checkbox", name="Lexi").check()
    button(teacher, "Go on with 1 ticked…").click()
    expect(teacher.get_by_role("dialog")).to_contain_text("No work in any lesson.")
    check(teacher)
    button(teacher, "Remove Lexi").click()
    expect(button(tomorrow, "Join")).to_be_visible()
    button(teacher, "Undo: bring back Lexi").click()
    teacher.locator(".class-list button", has_text="Lexi").click()
    teacher.get_by_label("Merge with").select_option(index=1)
    check(teacher)
    button(teacher, "Merge as Alexandria-Josephine Montgomery").click()
    expect(tomorrow.locator(".lesson")).to_have_attribute("data-step", "2")
    teacher.locator(".class-list button").click()
    expect(teacher.locator(".work")).to_contain_text("3. Guess: thirty rolls")
    check(teacher)
    button(teacher, "Close").click()
    button(second, "Games").click()
    expect(second.locator(".lobby")).to_be_visible()
    check(second)
    button(teacher, "Tables").click()
    button(teacher, "Seat students…").click()
    teacher.get_by_label("Game", exact=True).select_option("moonbeans")
    check(teacher)
    button(teacher, "Seat them at one table. Spare seats for bots: 2").click()
    settled(second.locator(".board.moonbeans"))
    check(second)
    check(teacher)
    with teacher.context.expect_page() as opened:
        button(teacher, "Projector view").click()
    expect(opened.value.locator(".qr")).to_be_visible()
    check(opened.value)


def test_the_dashboard_is_live_in_a_notebook_and_the_room_outlives_its_kernel(notebook, devices):
    book = notebook("room = bw.Room(lesson=1, folder='live')\nroom").run_all()
    dashboard = book.page.locator(".dashboard")
    expect(dashboard).to_contain_text("Nobody has joined yet")
    room = bw.Room(folder=book.path.parent / "live")
    try:
        pid, ada = room.pid, devices(room.url)
        screen = join(ada, "Ada")
        expect(dashboard.locator(".class-list")).to_contain_text("1. Meet the die")
        button(dashboard, "Pause all").click()
        expect(screen).to_be_hidden()
        book.command("docmanager:save")
        wait_until(lambda: room.code in book.path.read_text("utf-8"))
        assert room.teacher_url.partition("#")[2] not in book.path.read_text("utf-8")
        book.kernel("restartKernel()")
        book.ready()
        book.run(0)
        button(dashboard, "Resume").click()
        go_on(screen)
        assert book.python("print(room.pid, room.students)") == f"{pid} ['Ada']"
    finally:
        room.close()


def test_two_tabs_write_one_essay_and_the_teachers_screen_stays_awake(devices, room, tmp_path):
    (tmp_path / "Say.md").write_text("# Own\n\n## Say\n\nWhy?\n\n```write\n```\n")
    room.lesson = tmp_path / "Say.md"
    ada, phone, teacher = devices(room.url), devices(room.url, PHONE), devices("about:blank")
    essay = join(ada, "Ada").get_by_label("Your explanation")
    join(phone, room.sign_in_code("Ada"))
    essay.press_sequentially("Dice 🎲 forget.", delay=120)
    expect(phone.get_by_label("Your explanation")).to_have_value("Dice 🎲 forget.")
    kill(room)
    for page, words in ((ada, " Always."), (phone, " On my phone.")):
        connection(page, "lost")
        page.get_by_label("Your explanation").press("Control+End")
        page.keyboard.type(words, delay=100)
    bw.Room(folder=room.folder)
    expect(essay).to_have_value(re.compile(r"(?=.*Always\.)(?=.*On my phone\.)", re.DOTALL))
    assert essay.input_value().count("forget") == 2

    teacher.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind }")
    teacher.goto(room.teacher_url)
    expect(teacher.locator(".dashboard")).to_be_visible()
    assert teacher.evaluate("window.awake") == "screen"

"""A teacher's term, from the platform's class list to the file that goes back to it."""

import re

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.room.client import records

from ..classroom.exports import CANVAS, rows_of, students_in
from ..room.classes import kill, questions_in_a_test
from .hosts import button
from .stage import PHONE
from .students import do, fill_in, go_on
from .test_access import AXE, violations

ZOE = "Zoë O’Neil"


@pytest.fixture
def room(tmp_path):
    room = bw.Room(1, folder=tmp_path / "class", name="7B")
    yield room
    room.close()


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def check(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert violations(page.locator(".room")) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_an_uploaded_list_through_two_days_and_a_test_to_the_gradebook(
    devices, room, tmp_path
):
    # axe-core adds styles of its own, which the page's policy would refuse.
    teacher = devices(room.teacher_url, bypass_csp=True)
    button(teacher, "Classes…").click()
    teacher.get_by_label("Another class's name").fill("8A")
    button(teacher, "Make the class").click()
    expect(teacher).to_have_title("8A · Dashboard")
    button(teacher, "Add a class list…").click()
    check(teacher)
    padding = "," * 20_000 + "\n"  # A real export is longer than a socket's message.
    (tmp_path / "8a.csv").write_text(CANVAS + padding, "utf-8-sig")
    teacher.locator("input[type=file]").set_input_files(tmp_path / "8a.csv")
    expect(teacher.get_by_role("dialog")).to_contain_text("3 students were added.")
    _, cards = downloaded(teacher, "Print their sign-in cards")
    button(teacher, "OK").click()  # The room is not shared.
    button(teacher, "Close").click()
    zoes_code = re.search(rf"{ZOE}.*?([A-Z]{{4}}-\d{{3}})", cards, re.DOTALL)[1]
    eights = bw.Room(folder=room.folder, name="8A")

    # The first day. Sam sits at a computer that 7B has left, and Zoë scans her card.
    sam = devices(room.url.partition("?")[0])
    sam.get_by_label("Code").fill(eights.sign_in_code("Sam Lee 2"))
    sam.keyboard.press("Enter")
    expect(sam.locator(".room-bar")).to_contain_text("8A")
    zoe = devices(f"{eights.url.partition('?')[0]}#{zoes_code}", PHONE, bypass_csp=True)
    lesson = zoe.locator(".lesson")
    expect(lesson).to_have_attribute("data-step", "0")
    assert "#" not in zoe.url
    (work,) = next(
        v for k, v in records.all_work(eights.folder).by_student.items() if k.name == ZOE
    )
    steps = Plan(open_source(1), work.seed).steps
    for place in (6, 16):
        teacher.get_by_label("Hold at").select_option(str(place))
        expect(teacher.locator(".spread .shut")).to_have_count(17 - place)
        button(teacher, "Bring everybody here").click()
        expect(lesson).to_have_attribute("data-step", str(place))
        do(lesson, steps[place].task)
    button(teacher, "Writing").click()
    button(teacher, f"{ZOE}: 2 of 2").click()
    expect(lesson).to_contain_text("Your teacher's mark: 2 of 2.")
    check(teacher)

    # The second day, from the teacher's bookmark.
    bookmark, closed = teacher.url, teacher
    teacher = closed.context.new_page()
    closed.close()
    kill(room)
    bw.Room(folder=room.folder)
    teacher.goto(bookmark)
    expect(teacher.locator(".written")).to_contain_text("A die has <b>no</b> memory.")
    teacher.get_by_label("Lesson", exact=True).select_option("Lesson 2")
    expect(lesson).to_contain_text("Sample spaces")
    button(teacher, "Steps").click()
    expect(teacher.locator(".class-grid")).to_be_visible()
    teacher.get_by_label("Look at").select_option("Lesson 1")
    button(teacher, f"{ZOE}, Which faces help?: skipped").click()
    button(teacher, "6. Which faces help? (question 1): 1 of 1").click()
    button(teacher, f"Send {ZOE} a comment…").click()
    teacher.get_by_label("Your comment").fill("Good start")
    teacher.keyboard.press("Enter")
    expect(zoe.locator(".unread")).to_contain_text("Good start")
    check(teacher)
    button(teacher, "Close").click()
    expect(button(teacher, f"{ZOE}, Which faces help?: done")).to_be_visible()
    check(teacher)
    teacher.get_by_title("The chance of a new card", exact=True).click()
    with teacher.context.expect_page() as opened:
        button(teacher, "Preview it as a student").click()
    go_on(opened.value.locator(".lesson[data-step='6'], .lesson[data-step='7']"))
    button(teacher, "Close").click()

    button(teacher, "Tests").click()
    button(teacher, "Set a test…").click()
    teacher.get_by_label(re.compile("^Lesson 3")).check()
    teacher.get_by_label("Questions, up to 15").fill("15")
    teacher.get_by_label("Minutes, or blank").fill("20")
    check(teacher)
    button(teacher, "Make the test").click()
    button(teacher, "Start the test").click()
    button(zoe, "Start").click()
    expect(zoe.get_by_role("timer")).to_contain_text(re.compile("19:|20:00"))
    questions = list(questions_in_a_test(eights.folder, ZOE).values())
    for place, question in enumerate(questions):
        fill_in(lesson, question, str(question.answer) if place != 1 else "0.001")
        go_on(lesson)
        if place == 3:  # She goes on while the room is out of reach.
            kill(room)
        if place == 7:
            bw.Room(folder=room.folder)
            expect(zoe.locator(".trail .done")).to_have_count(8)
            expect(zoe.locator(".connection")).to_have_count(0)
            zoe.reload()
            expect(lesson).to_have_attribute("data-step", "8")
            check(zoe)
    button(zoe, "Hand in").click()
    expect(zoe.locator(".door")).to_contain_text("Your test is handed in")
    expect(teacher.locator(".room")).to_have_attribute("data-connection", "open")
    for label in ("End the test…", "Yes, collect", "Release the marks…", "Yet to sit it: 2"):
        teacher.get_by_role("button", name=label).click()
    expect(lesson).to_contain_text("Marks: 14 of 15")
    expect(teacher.locator(".skills > div").first).to_contain_text(questions[1].step)
    check(zoe)
    check(teacher)
    button(teacher, "Term").click()
    expect(teacher.locator(".term")).to_contain_text("14/15")
    check(teacher)

    name, text = downloaded(teacher, "Download for the gradebook")
    headings, possible, *rows = rows_of(text)
    assert name == "8A gradebook.csv" and [row[:5] for row in rows] == students_in("canvas")
    assert headings[5:] == [
        f"{piece} (beanwidgets)" for piece in ("Lesson 1", "Lesson 1 writing", "Test 1")
    ]
    assert [row[5:] for row in (possible, *rows)] == [
        ["7", "2", "15"],
        ["2", "2", "14"],
        ["", "", ""],
        ["", "", ""],  # Sam was brought along, and did nothing.
    ]


def test_a_card_takes_over_a_shared_tablet_and_a_bookmark_can_be_forgotten(devices, room):
    room.enrol(["Ada", "Ben"])
    address = room.url.partition("?")[0]
    tablet = devices(f"{address}#{room.sign_in_code('Ada')}")
    go_on(tablet.locator(".lesson[data-step]"))
    tablet.goto(f"{address}#{room.sign_in_code('Ben')}")
    expect(tablet.locator(".room-bar")).to_contain_text("Ben")
    expect(tablet.locator(".lesson")).to_have_attribute("data-step", "0")
    assert [len(each.secrets) for each in records.students(room.folder)] == [0, 1]

    teacher = devices(room.teacher_url)
    teacher.get_by_text("The link, and where").click()
    teacher.get_by_label("Let a bookmark open").uncheck()
    for page in (teacher.context.new_page(), tablet):
        page.goto(f"{address}teacher")
        expect(page.locator(".door")).to_contain_text("This page is for the teacher")

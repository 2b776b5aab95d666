"""The static site: whole journeys, with Pyodide in its workers."""

import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import open_source

from ..package.environments import ROOT
from ..room.classes import Class
from .conftest import watched_page
from .hosts import act, button, play_by_clicking, set_option
from .sites import build_site, file_server
from .stage import LAPTOP
from .students import do, give, go_on, join, sign_in

PHONE = {"width": 375, "height": 667}
#: Each runs in the workers before their own code.
NO_STORAGE = "indexedDB.open = () => { throw new DOMException('No', 'SecurityError') };"
FILLS_UP = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (file) {
  const text = new TextDecoder().decode(file.bytes);
  if (text.includes('"text"') && !text.includes('"reached": "' + NEXT))
    throw new DOMException("Full", "QuotaExceededError");
  return put.call(this, file);
};"""
CACHED = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map((request) => request.url);
}"""
PLATFORM = """<script src="scorm12.js"></script>
<script>
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON({ core: { student_id: "s1", student_name: "Lee, Ada" }, ...%s });
window.calls = [];
for (const name of ["LMSSetValue", "LMSCommit", "LMSFinish"]) {
  const call = API[name].bind(API);
  API[name] = (...given) => {
    calls.push([name, call(...given)]);
    return calls.at(-1)[1];
  };
}
</script><link rel="icon" href="data:,">
<iframe src="sco/index.html" width="1000" height="600"></iframe>"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "site"
    build_site(folder)
    return folder


@pytest.fixture
def site(built, tmp_path):
    """In a folder with an awkward name, under the server's own."""
    return shutil.copytree(built, tmp_path / "www" / "7B maths" / "año 1")


def address(server):
    return f"{server.url}/7B%20maths/a%C3%B1o%201/"


def downloaded(page, target, folder):
    with page.expect_download() as download:
        target.click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def tasks_of(number, name="Ada Lee"):
    return [step.task for step in bw.Lesson(number, name, folder=None).activity.session.steps]


def guess(screen):
    do(screen, tasks_of(3)[0])


def troubles(page):
    """But for looking for a new edition while off line."""
    return [problem for problem in page.problems if "net::ERR_" not in problem] + page.outside


def test_both_games_and_a_whole_lesson_with_the_server_gone(page, site, tmp_path):
    with file_server(tmp_path / "www") as server:
        page.goto(address(server))
        # The form is filled in, and Start pressed, while Python loads.
        page.locator(".lid.jumble").click()
        expect(page.get_by_role("status").filter(has_text="Python")).to_be_visible()
        page.locator(".start").click()
        board = page.locator(".board")
        set_option(board, "Speed", "Instant")
        expect(board).to_contain_text("Exact.")
        play_by_clicking(board)
        button(page, "Lessons").click()
        expect(page.get_by_text("Ready to work off line")).to_be_visible()
        assert all(path.startswith("/7B%20maths/a%C3%B1o%201/") for path in server.asked)

    page.goto(f"{address(server)}#game=moonbeans&seed=4&tokens=tiny")
    act(board, board.locator(".token.down").first.click)
    revision = board.get_attribute("data-rev")
    page.reload()
    expect(board).to_have_attribute("data-rev", revision)
    expect(board).to_contain_text("Exact.")
    play_by_clicking(board)
    button(page.get_by_role("dialog"), "Review").click()
    expect(page.locator(".review")).to_contain_text("Clover")

    button(page, "Lessons").click()
    page.get_by_role("link", name="Lesson 3").click()
    screen = page.locator(".lesson")
    sign_in(screen, "Ada Lee")
    for place, task in enumerate(tasks_of(3)[:-1]):
        if task:
            do(screen, task)
        go_on(screen)
        if place == 5:
            page.reload()
            expect(screen).to_contain_text("Welcome back, Ada Lee.")
    downloaded(page, button(screen, "Download my work"), tmp_path / "in")
    (row,) = bw.read_class(tmp_path / "in").to_frame().itertuples()
    assert (row.student, row.marks) == ("Ada Lee", row.out_of) and troubles(page) == []


def test_two_tabs_and_a_new_edition_keep_everybodys_work(page, site, tmp_path):
    with file_server(tmp_path / "www") as server:
        other = page.context.new_page()
        screens = [tab.locator(".lesson") for tab in (page, other)]
        for tab in (page, other):
            tab.goto(f"{address(server)}#lesson=3")
        for screen, name in zip(screens, ("Ada Lee", "Ben Roy"), strict=True):
            sign_in(screen, name)
        guess(screens[0])
        button(screens[1], "Next student").click()
        button(screens[1], "Carry on as Ada Lee").click()
        expect(screens[1]).to_contain_text("Welcome back, Ada Lee.")
        go_on(screens[1])
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(screens[0]).to_have_attribute("data-step", "1")
        other.close()
        expect(page.locator("[data-off-line=ready]")).to_be_attached()

        build_site(site, "--lesson", 2, "--lesson", 3)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        button(page, "Reload").click()
        expect(screens[0]).to_contain_text("Welcome back, Ada Lee.")
        expect(page.locator("[data-off-line=ready]")).to_be_attached()
        kept = page.evaluate(CACHED)
        assert {url.rpartition("/")[2] for url in kept} == {
            "",
            *(f.name for f in site.glob("files/*")),
        }

    page.goto("about:blank")
    page.goto(f"{address(server)}#lesson=5&language=es")
    expect(page.get_by_role("alert").filter(has_text="«5» donde necesita 2 o 3")).to_be_visible()
    page.get_by_role("link", name="Lección 3").click()
    expect(screens[0].locator(".returning button")).to_have_count(2)
    assert troubles(page) == []


def with_workers_that_first_run(site, code):
    (worker,) = site.glob("files/worker-*")
    worker.write_text(code + worker.read_text())


def test_with_no_storage_it_says_so_at_once_and_the_work_can_be_downloaded(devices, site, tmp_path):
    with_workers_that_first_run(site, NO_STORAGE)
    with file_server(tmp_path / "www") as server:
        page = devices(f"{address(server)}#lesson=3", PHONE, service_workers="block")
        notice, screen = page.locator(".urgent"), page.locator(".lesson")
        expect(notice).to_contain_text("does not let the site store anything")
        sign_in(screen, "Ada Lee")
        guess(screen)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        file = downloaded(page, button(notice, "Download"), tmp_path)
        assert json.loads(file.read_text())["work"][0]["text"]
        page.close()


def test_full_storage_is_told_of_and_tried_again(devices, site, tmp_path):
    second = bw.Lesson(3, "Ada", folder=None).steps[1]
    with_workers_that_first_run(site, f"const NEXT = {json.dumps(second)};{FILLS_UP}")
    with file_server(tmp_path / "www") as server:
        page = devices(f"{address(server)}#lesson=3", service_workers="block")
        screen = page.locator(".lesson")
        sign_in(screen, "Ada Lee")
        guess(screen)
        expect(page.locator(".urgent")).to_contain_text("storage is full")
        go_on(screen)
        expect(page.locator(".urgent")).to_have_count(0)
        page.reload()
        expect(screen).to_have_attribute("data-step", "1")
        page.close()


def test_from_the_disk_or_with_a_file_missing_it_says_what_to_do(page, site, tmp_path):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("beanwidgets site --serve")).to_be_visible()
    next(site.glob("files/python-*")).unlink()
    with file_server(tmp_path / "www") as server:
        page.goto(address(server))
        expect(page.get_by_text("could not be fetched")).to_be_visible()


def test_a_platform_gets_the_score_and_another_device_resumes(devices, tmp_path):
    build_site(tmp_path / "one.zip", "--lesson", 3, "--scorm")
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        archive.extractall(tmp_path / "sco")
    shutil.copy(ROOT / "js" / "node_modules" / "scorm-again" / "dist" / "scorm12.js", tmp_path)
    tasks, cmi = tasks_of(3), {}
    questions = [place for place, task in enumerate(tasks) if task and task.kind == "question"]
    with file_server(tmp_path) as server:
        for first, last in ((0, questions[0] + 1), (questions[0] + 1, len(tasks) - 1)):
            (tmp_path / "course.html").write_text(PLATFORM % json.dumps(cmi))
            page = devices(f"{server.url}/course.html")
            screen = page.frame_locator("iframe").locator(".lesson")
            expect(screen).to_have_attribute("data-step", str(first))
            expect(screen).to_contain_text("Ada Lee")
            for task in tasks[first:last]:
                if task and (task.kind == "question" or not task.may_skip):
                    do(screen, task)
                go_on(screen)
            page.evaluate("document.querySelector('iframe').src = 'about:blank'")
            page.wait_for_function("calls.some(([name]) => name === 'LMSFinish')")
            assert {answer for _, answer in page.evaluate("calls")} == {"true"}
            kept = page.evaluate("API.renderCMIToJSONObject().cmi")
            core, cmi = kept["core"], {"suspend_data": kept["suspend_data"]}
            wanted = ("completed", 100) if first else ("incomplete", round(100 / len(questions), 2))
            assert (core["lesson_status"], float(core["score"]["raw"])) == wanted
            assert core["exit"] == "suspend"


def test_a_teacher_sets_homework_and_takes_it_in_with_no_command(browser, devices, tmp_path):
    lesson = Class(3, folder=tmp_path / "class")
    try:
        dashboard, in_class = devices(lesson.room.teacher_url), devices(lesson.url)
        assert dashboard.locator(".dashboard").bounding_box()["width"] == LAPTOP["width"]
        button(dashboard, "Homework…").click()
        packed = downloaded(dashboard, button(dashboard, "Download a web site"), tmp_path)
        with zipfile.ZipFile(packed) as archive:
            archive.extractall(tmp_path / "www")
        guess(join(in_class, "Ada Lee"))
        taken_home = downloaded(in_class, button(in_class, "Download"), tmp_path / "bag")

        with file_server(tmp_path / "www") as server:
            # Under a name that is not this computer's, plain http is not a secure context.
            home = watched_page(browser, viewport=PHONE, proxy={"server": server.url})
            home.context.unroute_all()
            home.goto("http://school.test/")
            assert not home.evaluate("isSecureContext")
            with home.expect_file_chooser() as chooser:
                button(home, "Open my work").click()
            chooser.value.set_files(taken_home)
            screen, seed = home.locator(".lesson"), json.loads(taken_home.read_text())["seed"]
            question = Plan(open_source(3), seed).questions["1"]
            expect(screen).to_contain_text("Welcome back, Ada Lee.")
            while question.step not in screen.locator("h3").text_content():
                go_on(screen)
            give(screen, question, str(question.answer))
            handed_in = downloaded(home, button(screen, "Download"), tmp_path / "in")
            assert troubles(home) == []
            home.context.close()

        dashboard.get_by_label("Take in homework").set_input_files([handed_in, packed])
        expect(dashboard.get_by_text("Added to the work of Ada Lee.")).to_be_visible()
        expect(dashboard.get_by_text(f"These were not taken: {packed.name}")).to_be_visible()
        expect(in_class.locator(".marks")).to_contain_text("Marks: 1 of")
    finally:
        lesson.dismiss()

"""In Firefox and WebKit: both games under `beanwidgets play`, and the static site off line.

Run from the top of the checkout: xvfb-run python -m tests.browser.other_browsers [FOLDER]
It needs selenium, firefox-esr with geckodriver, and WebKitWebDriver. Screenshots go in FOLDER.
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

import beanwidgets as bw

from .hosts import page_with_no_code
from .sites import build_site, file_server

FIND = """const root = document.querySelector(".beanwidgets")?.shadowRoot;
const [selector, words] = arguments, all = [...(root?.querySelectorAll(selector) ?? [])];
return all.filter((each) => !words || each.textContent.trim() === words);"""
LISTEN = """window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));"""
CHOOSE = """arguments[0].value = arguments[1];
arguments[0].dispatchEvent(new Event("change"));"""
#: WebKit's test browser cannot be told where to save, so the file is read as it is offered.
CATCH_DOWNLOADS = """const offer = URL.createObjectURL;
URL.createObjectURL = (file) => (file.text().then((text) => (window.saved = text)), offer(file));
HTMLAnchorElement.prototype.click = () => {};"""
LESSON = 3
SETTLED = ".board:not([data-turn=waiting], [data-turn=showing])"


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Player:
    def __init__(self, driver):
        self.driver, self.pictures = driver, None
        self.wait = WebDriverWait(driver, 60, 0.05, [StaleElementReferenceException]).until

    def find(self, selector):
        return self.wait(lambda driver: driver.execute_script(FIND, selector))

    def click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def look(self, name):
        assert not self.driver.execute_script(
            "return document.documentElement.scrollWidth > innerWidth"
        ), f"{name} scrolls sideways"
        self.driver.save_screenshot(f"{self.pictures}-{name}.png")

    def move(self, turn):
        """A random move. A click that counted as half of a double click is made again."""
        before = self.find(".board")[0].get_attribute("data-rev")
        choices = self.find(".token.down" if turn == "flip" else "[data-next]")
        self.wait(lambda _: self._press(random.choice(choices), before))

    def _press(self, element, before):
        now = self.find(".board")[0]
        if now.get_attribute("data-rev") != before:
            return True
        if now.get_attribute("data-turn") != "waiting":
            self.click(element)
        return False

    def play_out(self):
        while (turn := self.find(SETTLED)[0].get_attribute("data-turn")) != "over":
            self.move(turn)

    def reload(self):
        """As a person does. WebDriver's own is a forced one, which passes by a service worker."""
        self.driver.execute_script("window.isOld = true; setTimeout(() => location.reload())")
        self.wait(lambda driver: not driver.execute_script("return window.isOld"))

    def text_of(self, selector):
        return self.find(selector)[0].get_attribute("textContent")

    def press(self, words, within=""):
        def labelled(_):
            return self.driver.execute_script(FIND, f"{within} button", words)

        self.click(self.wait(labelled)[0])
        self.find(".lesson[data-busy=false]")

    def do(self, task):
        """Finish a lesson's task, of the kinds that LESSON has."""
        if task.kind == "board":
            self.play_out()
            while self.text_of(".onward small"):
                self.press("Play again")
                self.play_out()
        elif task.kind == "experiment":
            while self.text_of(".onward small").startswith("Get to"):
                self.press(self.text_of(".bench .row button:last-of-type"))
            if task.chart_question:
                self.press(task.chart_question.answer)
        elif task.kind == "writing":
            self.find(".task textarea")[0].send_keys("The first token is gone.")
        else:
            answer = str(getattr(task, "answer", (task.options or ["7"])[0]))
            if task.options:
                self.press(answer, ".task")
            else:
                for box, part in zip(self.find(".task input"), answer.split("; "), strict=True):
                    box.send_keys(part)
            self.press("Lock in my guess" if task.kind == "prediction" else "Check")
        self.wait(lambda _: not self.text_of(".onward small"))

    def play(self, place, name):
        self.click(self.find(".lid")[place])
        self.look(f"{name}-players")
        self.click(self.find(".start")[0])
        self.find(SETTLED)
        self.look(f"{name}-start")
        if name == "moonbeans":
            self.click(self.find('[title="New game"]')[0])
            self.driver.execute_script(CHOOSE, self.find('[aria-label="Tokens"]')[0], "tiny")
            self.click(self.find(".start")[0])
            self.wait(lambda _: len(self.find(".token")) == 7)
        self.play_out()
        self.find(".art-crown")
        self.find(".again")
        self.look(f"{name}-end")
        print(f"  {name}: {self.find('.status')[0].get_attribute('textContent')}")
        if name == "moonbeans":
            self.click(self.find(".dialog-top button")[0])
        self.click(self.find('[title="All games"]')[0])


def both_games(player):
    for place, game in enumerate(("jumble", "moonbeans")):
        player.play(place, game)
    assert player.driver.execute_script("return problems") == []


def with_no_code(player, url, pictures):
    player.driver.get(url)
    player.find(".lid")
    player.driver.execute_script(LISTEN)
    for width, height in ((1180, 820), (500, 900)):
        player.driver.set_window_size(width, height)
        player.pictures = f"{pictures}-{width}"
        player.look("title")
        both_games(player)


def on_the_site(player, home, pictures):
    driver, player.pictures = player.driver, f"{pictures}-site"
    driver.set_window_size(1180, 820)
    with file_server(home / "site") as server:
        driver.get(f"{server.url}/")
        player.find("[data-off-line=ready]")
    player.reload()
    player.find("[data-off-line=ready]")
    driver.execute_script(LISTEN)
    both_games(player)
    # Closing a board steps back through the history, which would undo a link that came first.
    player.wait(lambda _: not driver.execute_script("return history.state?.depth"))
    driver.execute_script("location.hash = 'game=jumble&players=person,Ginger,Pip'")
    player.wait(lambda _: "Exact." in player.text_of(".board"))

    driver.execute_script(f"location.hash = 'lesson={LESSON}'")
    player.find(".door input")[0].send_keys("Ada Lee")
    player.press("Start")
    steps = bw.Lesson(LESSON, "Ada Lee", folder=None).activity.session.steps
    for place, step in enumerate(steps[:-1]):
        player.find(f".lesson[data-step='{place}'][data-busy=false]")
        if step.task and step.task.kind != "unmarked question":
            player.do(step.task)
        player.click(player.find(".onward [data-next]")[0])
    player.reload()
    player.find(".score")
    player.look("lesson")
    driver.execute_script(CATCH_DOWNLOADS)
    player.press("Download my work")
    with tempfile.TemporaryDirectory() as folder:
        saved = player.wait(lambda _: driver.execute_script("return window.saved"))
        Path(folder, "work.json").write_text(saved, encoding="utf-8")
        (row,) = bw.read_class(folder).to_frame().itertuples()
    assert row.marks == row.out_of
    print(f"  lesson {LESSON}, off line: {row.marks} of {row.out_of}")


def main():
    folder = Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp())
    with tempfile.TemporaryDirectory() as home, page_with_no_code(Path(home)) as (address, token):
        build_site(Path(home, "site"))
        for start in (firefox, webkit):
            with start() as driver:
                print(start.__name__, driver.capabilities["browserVersion"])
                player, pictures = Player(driver), folder / start.__name__
                with_no_code(player, f"{address}/?token={token}", pictures)
                on_the_site(player, Path(home), pictures)
    print(f"Screenshots are in {folder}")


if __name__ == "__main__":
    main()

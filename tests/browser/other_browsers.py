"""Play both games to the end in Firefox and WebKit, on the page that `beanwidgets play` serves.

Run from the top of the checkout: xvfb-run python -m tests.browser.other_browsers [FOLDER]
It needs selenium, firefox-esr with geckodriver, and WebKitWebDriver. Screenshots go in FOLDER.
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from .hosts import page_with_no_code

FIND = """const root = document.querySelector(".beanwidgets")?.shadowRoot;
return [...(root?.querySelectorAll(arguments[0]) ?? [])];"""
LISTEN = """window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));"""
CHOOSE = """arguments[0].value = arguments[1];
arguments[0].dispatchEvent(new Event("change"));"""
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
        self.wait = WebDriverWait(driver, 60, poll_frequency=0.05).until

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
        while (turn := self.find(SETTLED)[0].get_attribute("data-turn")) != "over":
            self.move(turn)
        self.find(".art-crown")
        self.find(".again")
        self.look(f"{name}-end")
        print(f"  {name}: {self.find('.status')[0].get_attribute('textContent')}")
        if name == "moonbeans":
            self.click(self.find(".dialog-top button")[0])
        self.click(self.find('[title="All games"]')[0])


def main():
    folder = Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp())
    with tempfile.TemporaryDirectory() as home, page_with_no_code(Path(home)) as (address, token):
        for start in (firefox, webkit):
            with start() as driver:
                print(start.__name__, driver.capabilities["browserVersion"])
                player = Player(driver)
                driver.get(f"{address}/?token={token}")
                player.find(".lid")
                driver.execute_script(LISTEN)
                for width, height in ((1180, 820), (500, 900)):
                    driver.set_window_size(width, height)
                    player.pictures = folder / f"{start.__name__}-{width}"
                    player.look("title")
                    for place, name in enumerate(("jumble", "moonbeans")):
                        player.play(place, name)
                assert driver.execute_script("return problems") == []
    print(f"Screenshots are in {folder}")


if __name__ == "__main__":
    main()

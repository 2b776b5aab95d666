"""From a click to its answer on screen, in JupyterLab, beside a bare anywidget button.

Run from the top of the checkout: python -m benchmarks.clicks [--plain]
With --plain, the server is JupyterLab's own command and not ours.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.conftest import launch
from tests.browser.hosts import LAB_FLAGS, Notebook, choose_slot, serve, settled

BOARDS = [("Jumble", 1), ("MoonBeans", 1), ("Jumble", 10), ("MoonBeans", 10)]
#: Between quick clicks; and before a late one, which comes while a slow forecast is under way.
PAUSE_MS, LATE_MS = 150, 600
SETTLING_MS = 3000

BARE = """
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "bare"; button.textContent = "Bare";
        button.onclick = () => model.send({});
        model.on("change:n", () => { button.dataset.rev = model.get("n") });
    } }'''
    n = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "n", bare.n + 1))
bare"""
TIME = """(target) => new Promise((done) => {
    const began = performance.now();
    const watch = new MutationObserver(() => {
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    watch.observe(target.closest(".board") ?? target, { attributeFilter: ["data-rev"] });
    target.click();
})"""

#: How long a finger is down before its click.
PRESS_MS = 80


def pressed(page, target):
    """Time a click that comes as a person's does, at the end of a press."""
    target.dispatch_event("pointerdown")
    page.wait_for_timeout(PRESS_MS)
    return target.evaluate(TIME)


def next_click(board, seen):
    phase = settled(board)
    if phase == "over":
        seen.clear()
        return board.get_by_role("button", name="Play again")
    if phase == "flip":
        return board.locator(f'[data-slot="{choose_slot(board, seen)}"]')
    return board.locator("[data-next]").first


def bare_times(page):
    """Its median with the pause that other clicks get, and with none, which is slower."""
    # Boards rest once they are off screen. One at work would slow it, and flatter the ratio.
    page.locator(".bare").scroll_into_view_if_needed()
    page.wait_for_timeout(SETTLING_MS)
    times = {PAUSE_MS: [], 0: []}
    for pause, taken in times.items():
        for _ in range(40):
            page.wait_for_timeout(pause)
            taken.append(page.locator(".bare").evaluate(TIME))
    return [median(taken) for taken in times.values()]


def report(name, times, bare):
    usual = median(times)
    paused, unpaused = (f"{usual / time:.1f} x {time:.0f} ms" for time in bare)
    print(f"{name}: {usual:.0f} ms, slowest {max(times):.0f} ms")
    print(f"    against bare clicks with a pause, {paused}; with none, {unpaused}")


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        (home / "work").mkdir()
        command = "jupyterlab" if "--plain" in sys.argv else "beanwidgets"
        with serve([command, "--notebook-dir", home / "work", *LAB_FLAGS], home) as address:
            page = launch(playwright, short_lived=False).new_page(
                viewport={"width": 1366, "height": 768}
            )
            games = [
                f"g = bw.{kind}(seed=1); g.widget.speed = 100; g.widget.within = {within}; g"
                for kind, within in BOARDS
            ]
            book = Notebook(page, address, home / "work", [BARE, *games])
            book.run_all()
            for index, (kind, within) in enumerate(BOARDS):
                name = f"{kind}, looking {within} ahead"
                bare = bare_times(page)  # Afresh, since a shared machine's speed drifts.
                board, sudden, after_a_press, seen = book.board(index), [], [], {}
                # A turn is two flips of unlike cost, so the two ways alternate by threes.
                for click in range(120):
                    page.wait_for_timeout(PAUSE_MS)
                    target = next_click(board, seen)
                    if click // 3 % 2:
                        after_a_press.append(pressed(page, target))
                    else:
                        sudden.append(target.evaluate(TIME))
                late = []
                for _ in range(30):
                    target = next_click(board, seen)
                    page.wait_for_timeout(LATE_MS)
                    late.append(target.evaluate(TIME))
                report(name, sudden, bare)
                report(f"{name}, late", late, bare)
                report(f"{name}, after a press", after_a_press, bare)


if __name__ == "__main__":
    main()

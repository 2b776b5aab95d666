"""Everyone can play: axe, the keyboard, a screen reader, reduced motion, touch and greyscale."""

import io
from itertools import combinations
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from beanwidgets.core import art
from beanwidgets.moonbeans import KINDS

from .hosts import Notebook, act, button, choose_slot, set_option, settled

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"


def violations(widget):
    widget.scroll_into_view_if_needed()
    return widget.evaluate(
        """async (element) => {
            const moving = element.getAnimations({ subtree: true });
            await Promise.allSettled(moving.map((animation) => animation.finished));
            const found = await axe.run(element.getRootNode().host, { rules: {
                "target-size": { enabled: true }, region: { enabled: false },
            } });
            const describe = (node) => node.html + node.failureSummary;
            return found.violations.map((v) => [v.id, v.nodes.map(describe)]);
        }"""
    )


def test_axe_finds_nothing_on_any_widget_light_or_dark(notebook, page):
    page.emulate_media(reduced_motion="reduce")
    book = notebook(
        "dice = bw.Jumble(3, advanced=True, keep=True, hands=[[], ['red'], ['green']])\n"
        "dice.roll([6, 1, 1])\ndice",
        "moon = bw.MoonBeans(2, seed=1)\nmoon.flip(0, 1)\nmoon.flip(2)\n"
        "moon.widget.memory_aid = True\nmoon",
        "owing = bw.MoonBeans(1, layout='RRBBMGG')\nfor s in range(6): owing.flip(s)\nowing",
        "over = bw.MoonBeans(tokens='tiny', seed=1)\nover.guess('pair', 0.3)\nover.play_out()",
        "over.review()",
        "bw.Jumble(3, seed=1).play_out().review()",
        "bw.explore(bw.Jumble())",
        "bw.Exercise.from_game(bw.Jumble(), 'draw')",
        "bw.TallyCounter()",
        "bw.Quiz('Lesson 1', 'Your name', folder=None).hand_in()",
        "bw.Game(bw.games.ShutTheBox(), seed=1)",
        "bw.Game(bw.games.Beanstalk(), seed=1).play_out()",
    ).run_all()
    page.add_script_tag(path=AXE)
    for theme, dark in (("Dark", True), ("Light", False)):
        book.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        for index in range(12):
            page.evaluate(f"() => {book.PANEL}.content.scrollToItem({index}).then(() => {{}})")
            widget = book.output(index).locator(".screen")
            widget.scroll_into_view_if_needed()
            expect(book.output(index).locator(".root.dark")).to_have_count(int(dark))
            if index < 4:
                settled(widget)
            assert violations(widget) == [], (theme, index)
            extras = {
                0: ["New game", "Rules"],
                1: ["Speed & options", "So far"],
                4: ["Memory", "Guesses"],
            }
            for name in extras.get(index, ()):
                button(widget, name).click()
                assert violations(widget) == [], (theme, name)
                page.keyboard.press("Escape")


def test_both_games_are_finished_by_keyboard_and_each_event_is_heard_once(notebook, page):
    book = notebook(
        "dice = bw.Jumble(seed=2)\ndice.widget.speed = 100\ndice",
        "moon = bw.MoonBeans(['You', bw.moonbeans.Perfect()], tokens='quick', first=0, seed=6)\n"
        "moon.widget.speed = 100\nmoon",
    ).run_all()
    dice = book.board(0)
    turn = settled(dice)
    dice.locator(".spoken").evaluate(
        """(log) => {
            window.heard = [];
            new MutationObserver((changes) => {
                for (const change of changes)
                    for (const p of change.addedNodes) heard.push(p.textContent);
            }).observe(log, { childList: true });
        }"""
    )
    button(dice, "Roll!").focus()
    for key in "abxdd":  # Each is a notebook shortcut.
        page.keyboard.press(key)
    while turn != "over":
        if turn == "grab":
            page.keyboard.press("ArrowRight")
        turn = act(dice, lambda: page.keyboard.press("Enter"))
    told = eval(book.python("print([dice.record.tell(m) for m in dice.record.now.line()[1:]])"))
    told = [line.replace("Leader", "Fudge") for line in told]
    heard = page.evaluate("heard")
    assert [line for line in heard if not line.startswith(("It is", "Wild Hand!"))][:-1] == told
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)

    moon, seen = book.board(1), {}
    turn = settled(moon)
    hidden = moon.locator(".pool").aria_snapshot()
    assert not any(kind in hidden for kind in KINDS)
    moon.locator('[data-slot="0"]').focus()
    while turn != "over":
        if turn == "flip":
            at = int(moon.locator(".token:focus").get_attribute("data-slot"))
            rows, columns = (
                a - b
                for a, b in zip(divmod(choose_slot(moon, seen), 5), divmod(at, 5), strict=True)
            )
            for key, presses in (
                ("Down", rows),
                ("Up", -rows),
                ("Right", columns),
                ("Left", -columns),
            ):
                for _ in range(presses):
                    page.keyboard.press(f"Arrow{key}")
        turn = act(moon, lambda: page.keyboard.press("Space"))
    expect(button(moon, "Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(moon, "Play again")).to_be_focused()


def test_reduced_motion_and_flips_that_wait(notebook, page):
    page.emulate_media(reduced_motion="reduce")
    book = notebook(
        "bw.MoonBeans(['You', bw.moonbeans.Random()], "
        "layout='RYOGBVKRY', recipes=[], first=0, seed=1)"
    ).run_all()
    board = book.board()
    set_option(board, "Keep flipped tokens up", True)
    set_option(board, "Speed", "Instant")
    act(board, board.locator('[data-slot="0"]').click)
    board.locator('[data-slot="1"]').click()
    for player in ("You", "Bubbles"):
        expect(button(board, "Continue")).to_be_visible()
        expect(board.locator(".status")).to_contain_text(f"{player} flipped")
        page.wait_for_timeout(300)
        expect(board.locator(".token.up")).to_have_count(2)
        assert (
            board.locator(".up .side").first.evaluate("e => getComputedStyle(e).animationName")
            == "none"
        )
        button(board, "Continue").click()
    assert settled(board) == "flip"


def test_a_tablet_has_big_targets_and_a_phone_needs_no_sideways_scrolling(browser, lab):
    context = browser.new_context(viewport={"width": 1366, "height": 1024}, has_touch=True)
    book = Notebook(
        context.new_page(), *lab, ["bw.MoonBeans(2, seed=1)", "bw.Jumble(4, seed=1)"]
    ).run_all()
    for index, target in enumerate(('[data-slot="5"]', ".main")):
        board = book.board(index)
        settled(board)
        act(board, board.locator(target).tap)
        sizes = board.locator("button").evaluate_all(
            "all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
        )
        assert min(sizes) >= 40
        board.evaluate("e => { e.getRootNode().host.style.width = '400px' }")
        assert board.evaluate("e => e.scrollWidth") <= 400
    book.page.set_viewport_size({"width": 700, "height": 500})
    board = book.board(0)
    board.locator(".method").scroll_into_view_if_needed()
    expect(board.locator(".method")).to_contain_text("Sampled from")
    board.locator(".chance").last.tap()
    expect(button(board, "Close")).to_be_in_viewport()
    book.kernel("shutdown()")
    context.close()


def test_every_kind_looks_different_in_greyscale(page):
    pictures = {}
    for kind in (*KINDS, "wild", "back"):
        page.set_content(art.svg(art.place(kind, 0, 0, 40), 40, 40))
        pictures[kind] = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("L")
    for a, b in combinations(pictures, 2):
        changed = ImageChops.difference(pictures[a], pictures[b]).point(lambda gap: gap > 60)
        assert ImageStat.Stat(changed).sum[0] >= 25, (a, b)

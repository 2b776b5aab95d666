"""Everyone can play: axe, the keyboard, a screen reader, reduced motion, touch and greyscale."""

import io
from itertools import combinations
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.classroom.quizzes.hand_in import HandInActivity
from beanwidgets.core.display import art
from beanwidgets.moonbeans import KINDS
from beanwidgets.widgets.activity import ActivityWidget

from ..widgets.picker import GamePickerWidget
from . import positions
from .hosts import act, button, choose_slot, set_option, settled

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


def screens():
    """Each widget, with the buttons that open more of it."""
    dice = positions.wild_hand_to_play("A", "B")
    moon = positions.one_token_up()
    owing = positions.owing_one_of_two_pairs()
    over = positions.over_with_a_guess()
    return [
        (dice.widget, ["New game", "Rules"]),
        (bw.Jumble().widget, ["Real dice"]),
        (moon.widget, ["Speed & options", "So far", "Explain"]),
        (owing.widget, []),
        (over.widget, []),
        (over.review().widget, ["Numbers", "Memory", "Guesses"]),
        (bw.Jumble(3, seed=1).play_out().review().widget, []),
        (GamePickerWidget(bw.Jumble(), bw.MoonBeans()), ["Moon Beans"]),
        (GamePickerWidget(bw.Jumble(), bw.MoonBeans()), ["Somebody else", "Puzzles"]),
        (bw.puzzle(8).widget, ["Show me the answer"]),
        (bw.puzzle(12).widget, ["Show me the answer"]),
        (bw.explore(bw.Jumble()), []),
        (bw.Exercise.from_game(bw.Jumble(), "draw").widget, []),
        (bw.TallyCounter(), []),
        (ActivityWidget(HandInActivity(bw.Quiz("Lesson 1", "Ada", folder=None).hand_in())), []),
        (bw.Game(bw.games.ShutTheBox(), seed=1).widget, []),
        (bw.Game(bw.games.Beanstalk(), seed=1).play_out().widget, []),
    ]


def test_axe_finds_nothing_on_any_widget_light_or_dark(stage, page):
    page.emulate_media(reduced_motion="reduce")

    def check(screen, what):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator(".root.dark")).to_have_count(int(theme == "dark"))
            assert violations(screen) == [], (theme, what)

    for place, (widget, buttons) in enumerate(screens()):
        if hasattr(widget, "speed"):
            widget.speed = 100
        screen = stage.as_in_a_notebook(widget)
        page.add_script_tag(path=AXE)
        if widget.view["kind"] == "board":
            settled(screen)
        check(screen, place)
        for name in buttons:
            screen.get_by_role("button", name=name).click()
            check(screen, name)
            page.keyboard.press("Escape")


def test_jumble_is_finished_by_keyboard_and_each_event_is_heard_once(notebook, page):
    book = notebook("dice = bw.Jumble(seed=2)\ndice.widget.speed = 100\ndice", "pass").run_all()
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


def test_moon_beans_is_finished_by_keyboard(stage, page):
    game = bw.MoonBeans(["You", bw.moonbeans.Perfect()], tokens="quick", first=0, seed=6)
    game.widget.speed = 100
    moon, seen = stage.as_in_a_notebook(game.widget), {}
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


def test_reduced_motion_and_flips_that_wait(stage, page):
    page.emulate_media(reduced_motion="reduce")
    players = ["You", bw.moonbeans.Random()]
    game = bw.MoonBeans(players, layout="RYOGBVKRY", recipes=[], first=0, seed=1)
    board = stage.as_in_a_notebook(game.widget)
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


def test_a_tablet_has_big_targets(touch_stage):
    for game, target in ((bw.MoonBeans(2, seed=1), '[data-slot="5"]'), (bw.Jumble(4), ".main")):
        board = touch_stage.as_in_a_notebook(game.widget)
        settled(board)
        act(board, board.locator(target).tap)
        sizes = board.locator("button").evaluate_all(
            "all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
        )
        assert min(sizes) >= 40


def test_every_kind_looks_different_in_greyscale(page):
    pictures = {}
    for kind in (*KINDS, "wild", "back"):
        page.set_content(art.svg(art.place(kind, 0, 0, 40), 40, 40))
        pictures[kind] = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("L")
    for a, b in combinations(pictures, 2):
        changed = ImageChops.difference(pictures[a], pictures[b]).point(lambda gap: gap > 60)
        assert ImageStat.Stat(changed).sum[0] >= 25, (a, b)

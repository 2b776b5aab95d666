"""Any screen: nothing spills, fingers fit, and what asks for attention is in view."""

import re

import pytest
from playwright.sync_api import expect

import beanwidgets as bw

from ..widgets.picker import GamePickerWidget
from . import positions
from .hosts import act, button, settled
from .stage import LAPTOP, NOTEBOOK, NOTEBOOK_ON_A_PHONE, PHONE, PROJECTOR, TABLET, ZOOMED

SCREENS = {
    "phone": (PHONE, True),
    "tablet": (TABLET, True),
    "laptop": (LAPTOP, True),
    "projector": (PROJECTOR, True),
    "zoomed": (ZOOMED, True),
    "notebook": (NOTEBOOK, False),
    "notebook on a phone": (NOTEBOOK_ON_A_PHONE, False),
}
#: Each part, and what it must stay inside.
SPILLS = """(screen) => {
    const rules = [
        [".screen", "button, input, select, .status, .first-tip, .scene, .panel, .dialog"],
        [".screen", ".seat, .menu, .baskets"],
        [".clearing", ".token, .recipe, .aid, .demand > *"],
        [".seat", ".place, .die, .who > *, .face"],
        [".scene", ".seat, .menu, .baskets"],
        [".names > button", "b, .label"],
        [".basket", ".art"],
        [".feast", ".guest, .host > *"],
    ];
    const found = [];
    for (const [outer, inner] of rules) {
        for (const box of screen.getRootNode().querySelectorAll(outer)) {
            if (getComputedStyle(box).display === "contents") continue;
            const a = box.getBoundingClientRect();
            for (const part of box.querySelectorAll(inner)) {
                if (!part.checkVisibility()) continue;
                const b = part.getBoundingClientRect(), scroller = part.closest(".scroller");
                const scrolls = scroller !== part && box.contains(scroller);
                const down = scrolls ? 0 : Math.max(a.top - b.top, b.bottom - a.bottom);
                if (Math.max(a.left - b.left, b.right - a.right, down) > 2) {
                    found.push(`${part.getAttribute("class") ?? part.tagName} leaves ${outer}`);
                }
            }
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    return [...new Set(found)];
}"""


@pytest.mark.parametrize("name", SCREENS)
def test_long_names_and_full_tables_spill_nowhere(stage, page, name):
    page.emulate_media(reduced_motion="reduce")
    size, whole_page = SCREENS[name]

    def fits(screen, what):
        assert screen.evaluate(SPILLS) == [], what

    def show(widget, what):
        screen = stage.show(widget, size, whole_page=whole_page)
        settled(screen)
        fits(screen, what)
        if name == "notebook":
            assert screen.bounding_box()["height"] <= 600
        return screen

    shop = positions.crowded_shop()
    shop.widget.speed, shop.widget.show_chances = 100, name != "tablet"
    board = show(shop.widget, "a Wild Hand")
    act(board, board.locator(".takeable").first.click)
    for dialog in ("Real dice", "New game", "Rules", "Speed & options"):
        button(board, dialog).click()
        fits(board, dialog)
        expect(board.locator(".dialog")).to_be_in_viewport(ratio=0.99)
        button(board, "Close").click()

    wood = positions.six_players()
    wood.widget.memory_aid, wood.widget.projector = True, name == "projector"
    show(wood.widget, "six players")
    show(positions.owing().widget, "a pair to give back")
    board = show(wood.copy().play_out().copy().widget, "the feast")
    expect(board.locator(".feast .result")).to_be_in_viewport(ratio=0.99)

    if whole_page:
        title = stage.show(GamePickerWidget(bw.Jumble(), bw.MoonBeans(6)), size)
        fits(title, "the title screen")
        title.locator(".lid").last.click()
        fits(title, "who plays")
        expect(button(title, "Start")).to_be_in_viewport(ratio=0.99)


def assert_pool_recipes_and_turn_show_together(board):
    for part in (".names > .active", ".recipes", ".pool"):
        expect(board.locator(part)).to_be_in_viewport(ratio=0.99)
    tokens = board.locator(".token").evaluate_all(
        "all => all.map(t => [t.ariaLabel, t.offsetWidth, t.offsetHeight])"
    )
    assert [name for name, *_ in tokens] == [f"Slot {slot}: face down" for slot in range(78)]
    assert min(min(sides) for _, *sides in tokens) >= 40


@pytest.mark.parametrize("players", [2, 6])
def test_a_phone_shows_the_pool_the_recipes_and_the_turn_together(touch_stage, players):
    # A phone's browser keeps some of the 844 pixels for itself.
    board = touch_stage.show(bw.MoonBeans(players).widget, {**PHONE, "height": 664})
    settled(board)
    assert_pool_recipes_and_turn_show_together(board)
    expect(board.locator(".status")).to_be_in_viewport(ratio=0.99)
    assert board.locator(".toolbar").bounding_box()["height"] <= 48
    before = board.locator(".pool").bounding_box()
    act(board, board.locator('[data-slot="40"]').tap)
    assert board.locator(".pool").bounding_box() == before
    board.locator('[data-slot="40"]').press("ArrowDown")
    expect(board.locator('[data-slot="49"]')).to_be_focused()


def test_a_phone_keeps_roll_under_the_thumb(touch_stage):
    board = touch_stage.show(bw.Jumble(4, seed=1).widget, {**PHONE, "height": 664})
    settled(board)
    roll = button(board, "Roll!")
    expect(roll).to_be_in_viewport(ratio=0.99)
    assert roll.bounding_box()["y"] > 500
    sizes = board.locator("button:visible").evaluate_all(
        "all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
    )
    assert min(sizes) >= 40


def test_a_stray_tap_on_a_phone_closes_a_dialog_and_starts_nothing_at_the_end(touch_stage):
    game = bw.Jumble(1, hands=[bw.jumble.COLORS[:4]])
    game.widget.speed = 100
    board = touch_stage.show(game.widget, PHONE)
    roll = button(board, "Roll!").bounding_box()
    button(board, "Real dice").tap()
    touch_stage.page.mouse.click(roll["x"] + 20, roll["y"] + 20)
    expect(board.locator(".dialog")).to_have_count(0)
    game.roll(["purple"])
    touch_stage.catch_up()
    for name in ("Play again", "Review"):
        box = button(board, name).bounding_box()
        assert box["x"] + box["width"] <= roll["x"]


def test_in_jupyterlab_everything_happens_where_the_player_is_looking(notebook, page):
    book = notebook(
        "print('\\n' * 60)",
        "dice = bw.Jumble(1, seed=1)\ndice",
        "moon = bw.MoonBeans(2, seed=1)\nmoon",
        "print('\\n' * 60)",
    ).run_all()
    page.set_viewport_size({"width": 1200, "height": 700})
    dice = book.board(0)
    settled(dice)
    roll = button(dice, "Roll!")
    roll.evaluate("e => e.scrollIntoView({ block: 'end' })")
    expect(dice.locator(".die")).not_to_be_in_viewport()
    assert act(dice, roll.click) == "roll"
    expect(dice.locator(".die")).to_be_in_viewport(ratio=0.99)
    expect(roll).to_be_in_viewport(ratio=0.99)

    moon = book.board(1)
    moon.locator(".pool").scroll_into_view_if_needed()  # The deal waits for an audience.
    settled(moon)
    for size in ({"width": 1200, "height": 700}, PHONE):
        if size == PHONE:
            book.command("application:toggle-left-area")
        page.set_viewport_size(size)
        moon.locator(".panel").evaluate("e => e.scrollIntoView({ block: 'end' })")
        moon.locator(".chance").last.click()
        expect(moon.locator(".dialog")).to_be_in_viewport(ratio=0.99)
        button(moon, "Close").click()
    expect(moon.locator(".method")).to_contain_text(re.compile("Sampled from|too slow to sample"))
    moon.locator(".names").evaluate("e => e.scrollIntoView()")
    assert_pool_recipes_and_turn_show_together(moon)
    assert moon.evaluate("e => e.scrollWidth <= e.clientWidth")

    moon.locator(".panel").evaluate("e => e.scrollIntoView({ block: 'end' })")
    book.kernel("restartKernel()")
    expect(book.output(2).locator(".notice")).to_be_in_viewport(ratio=0.99)


def test_the_pool_holds_still_through_every_sort_of_turn(stage, page):
    potion = bw.moonbeans.Recipe("Potion", "RB", 3)
    game = bw.MoonBeans(1, layout="RBGGYMOORBKK", recipes=[potion])
    game.widget.speed = 0.1
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    board = stage.show(game.widget)

    def measure():
        ground, pool = board.locator(".ground"), board.locator(".pool")
        return ground.bounding_box(), pool.bounding_box()["height"]

    before = measure()
    for slots, result in (
        ((0, 1), "recipe"),
        ((2, 3), "pair"),
        ((4, 6), "miss"),
        ((4, 5), "monster"),
    ):
        game.flip(*slots)
        stage.catch_up()
        while not board.locator(f'.pool[data-result="{result}"]').count():
            page.clock.fast_forward(3000)
        assert before == measure(), result
        expect(board.locator(".token.up")).to_have_count(2)
        button(board, "Skip ahead").click()

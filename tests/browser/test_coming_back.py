"""The ladder, the puzzles and a phone's ways, on the page with no code."""

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.moonbeans import KINDS

from ..widgets.clicking import think
from ..widgets.picker import GamePickerWidget
from .hosts import act, button, page_with_no_code, play_by_clicking, set_option, settled
from .stage import PHONE
from .test_layout import SPILLS

#: What a phone's browser leaves of its screen, upright and on its side.
UPRIGHT, SIDEWAYS = {**PHONE, "height": 664}, {"width": 844, "height": 340}


def test_two_children_share_a_phone_and_each_has_a_ladder_and_puzzles(devices, tmp_path):
    with page_with_no_code(tmp_path) as (address, token):
        page = devices(f"{address}/?token={token}", UPRIGHT)
        board, ladder = page.locator(".board"), page.locator(".ladder.moonbeans")

        def play_as(name):
            button(page, "Somebody else").click()
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")

        play_as("Zoë")
        expect(ladder).to_contain_text("Next: Bubbles")
        ladder.get_by_role("button", name="Bubbles: not played yet.").click()
        button(page, "Start").click()
        expect(board.locator(".token")).to_have_count(25)
        button(board, "New game").click()
        board.get_by_label("Tokens", exact=True).select_option("tiny")
        button(board, "Start").click()
        expect(board.locator(".token")).to_have_count(7)
        set_option(board, "Speed", "Instant")
        set_option(board, "Memory aid", True)
        page.reload()
        expect(board.locator(".aid")).to_be_visible()
        play_by_clicking(board)
        page.reload()
        button(board.locator(".dialog"), "Review").click()
        expect(page.locator(".review .legend")).to_contain_text("Zoë")
        page.reload()
        expect(page.locator(".review")).to_be_visible()
        page.go_back()
        expect(board.locator(".result")).to_be_visible()
        outcome = board.locator(".result").inner_text()
        button(board, "Close").click()
        page.wait_for_function("history.state.depth === 1")
        page.go_back()
        won, lost = (int(outcome.startswith(f"{name} won")) for name in ("Zoë", "Bubbles"))
        expect(ladder).to_contain_text(f"Bubbles: won {won}, lost {lost}, drawn {1 - won - lost}.")
        expect(ladder).to_contain_text(f"Beaten: {won} of 8")

        button(page, "Puzzles: 0 of 23").click()
        page.get_by_role("button", name="12. One is up").click()
        for typed, reply in (("3/8", "✗"), ("3 in 7", "✓ Right!")):
            page.get_by_role("textbox").fill(typed)
            page.keyboard.press("Enter")
            expect(page.locator(".puzzle").get_by_role("status")).to_contain_text(reply)
        button(page, "Next puzzle").click()
        page.locator('[data-slot="2"]').click()
        expect(page.get_by_text("Right!")).to_be_in_viewport()
        page.go_back()
        expect(page.locator(".puzzles .beaten")).to_have_count(2)
        page.go_back()

        play_as("Ben")
        expect(button(page, "Puzzles: 0 of 23")).to_be_visible()
        expect(ladder).to_contain_text("Bubbles: not played yet.")
        play_as(" zoe")
        page.reload()
        expect(button(page, "Puzzles: 2 of 23")).to_be_visible()
        page.get_by_role("combobox").select_option("es")
        expect(button(page, "Acertijos: 2 de 23")).to_be_visible()


def test_a_win_leads_up_the_ladder_and_a_waiting_game_says_whose_it_is(touch_stage):
    picker = GamePickerWidget(bw.Jumble(), bw.MoonBeans())
    picker.speed, page = 100, touch_stage.page
    touch_stage.show(picker, UPRIGHT).get_by_role("button", name="Pip: not played yet.").tap()
    button(page, "Start").tap()
    settled(page.locator(".board"))
    button(page, "All games").tap()
    page.locator(".lid").first.tap()
    button(page, "Carry on: You and Pip").tap()
    settled(page.locator(".board"))
    for face in range(1, 6):
        picker.activity.boards[0].game.roll([face, 1])
    touch_stage.catch_up()
    expect(button(page, "Next: Fudge")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".board").evaluate(SPILLS) == []
    button(page, "Next: Fudge").tap()
    button(page, "Start").tap()
    expect(page.locator(".board .who b")).to_have_text(["You", "Fudge"])


@pytest.mark.parametrize("tokens", ["quick", "standard"])
def test_a_phone_on_its_side_shows_the_whole_pool(touch_stage, tokens):
    touch_stage.page.emulate_media(reduced_motion="reduce")
    board = touch_stage.show(bw.MoonBeans(2, tokens=tokens, seed=1).widget, SIDEWAYS)
    settled(board)
    for part in (".pool", ".recipes", ".left-in-pool", ".status"):
        expect(board.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(board.locator(".dish").first).to_be_in_viewport()
    assert act(board, board.locator(".token").last.tap) == "flip"
    assert board.evaluate(SPILLS) == []


def test_a_phone_shows_every_sort_of_pair_that_a_monster_may_take(touch_stage):
    beans = [kind for kind in KINDS[:11] for _ in range(2)]
    game = bw.MoonBeans(1, layout=[*beans, "monster", "red", "red"])
    for slot in range(24):
        game.flip(slot)
    board = touch_stage.show(game.copy().widget, UPRIGHT)
    assert settled(board) == "give_back"
    expect(board.locator(".demand button")).to_have_count(11)
    for pair in board.locator(".demand button").all():
        expect(pair).to_be_in_viewport(ratio=0.99)


def test_a_review_on_a_phone_shows_the_table_that_was_asked_for_and_the_whole_ledger(touch_stage):
    review = bw.Jumble(["Alexandra", "Bartholomew", "Cy"], seed=8).play_out().review()
    think(review.widget)
    screen = touch_stage.show(review.widget, UPRIGHT)
    expect(screen.locator(".answer-to-title")).to_be_in_viewport(ratio=0.99)
    screen.locator(".remark").first.tap()
    expect(screen.locator(".ringed").first).to_be_in_viewport(ratio=0.99)
    button(screen, "Numbers").tap()
    expect(screen.get_by_role("columnheader", name="Result")).to_be_in_viewport(ratio=0.99)

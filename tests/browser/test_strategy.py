"""The hint, the review's story and the explorer's controls."""

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.moonbeans import Forgetful

from ..widgets.clicking import think
from .hosts import act, button, play_by_clicking, settled
from .stage import LAPTOP, NOTEBOOK, PHONE

IS_CUT = "e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1"


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_hint_rings_a_token_and_says_why(stage, size):
    game = bw.MoonBeans(["Ada", "Ben"], layout="RBGYRBGYM", recipes=[], first=0, seed=1)
    game.flip(0, 1)
    game.flip(2, 3)
    game.flip(4)
    game.widget.speed = 100
    board = stage.show(game.widget, size)
    settled(board)
    top = board.locator(".scene").bounding_box()["y"]
    act(board, button(board, "Hint").click)
    expect(board.locator(".status")).to_contain_text("Try slot 0. It completes the red pair")
    assert not board.locator(".words").evaluate(IS_CUT) and game.aided
    assert board.locator(".scene").bounding_box()["y"] == pytest.approx(top, abs=1)
    act(board, board.locator(".ringed").click)
    assert game.pairs[0] == (("red", "red"),)
    expect(board.locator(".ringed")).to_have_count(0)


@pytest.mark.parametrize(
    "game",
    [
        bw.Jumble(["Ada", "Ben", "Cy"], seed=8),
        bw.Jumble(["Alexandra", "Bartholomew", "Christopher", "Dominique"], seed=2),
        bw.MoonBeans(["Alexandra", Forgetful(), "Christopher"], tokens="quick", seed=2),
        bw.MoonBeans(6, tokens="quick", seed=1),
    ],
    ids=["three", "four", "moon", "six"],
)
def test_nothing_of_a_reviews_story_is_hidden_on_a_laptop(stage, game):
    review = game.play_out().review()
    think(review.widget)
    for size, whole_page in ((LAPTOP, True), (NOTEBOOK, False)):
        screen = stage.show(review.widget, size, whole_page=whole_page)
        findings = screen.get_by_role("group", name="Findings")
        expect(screen.locator(".remark")).to_have_count(3)
        for remark in screen.locator(".remark").all():
            remark.click()
            expect(remark).to_be_in_viewport(ratio=0.99)
            expect(screen.locator(".ringed").first).to_be_visible()
            assert not screen.locator(".last").evaluate(IS_CUT)
        assert not findings.evaluate(IS_CUT)
        button(screen, "Numbers").click()
        expect(screen.locator("tbody tr")).to_have_count(len(game.players))
        assert not findings.evaluate(IS_CUT)


def test_the_decisive_turn_is_played_again_and_both_reviews_stay(stage, page):
    game = bw.MoonBeans(["Ada", Forgetful(2)], tokens="tiny", seed=3).play_out()
    game.widget.speed = 100
    stage.as_in_a_notebook(game.review().widget, thinks=True)
    widget = stage.widget
    widget.speed = 100
    stage.catch_up()
    story = page.locator(".remark").all_inner_texts()
    page.locator(".remark").last.click()
    button(page, "Play on from here").click()
    board = page.locator(".board")
    assert settled(board) == "flip"
    expect(board.locator(".last")).to_contain_text("This is a replay")
    button(board, "Back to review").click()
    expect(page.locator(".remark").last).to_have_attribute("aria-current", "true")
    button(page, "Back to your replay").click()
    play_by_clicking(board)
    page.keyboard.press("Escape")
    button(board, "Review").first.click()
    button(page, "Back to the first review").click()
    expect(page.locator(".remark")).to_have_text(story)
    assert widget.branch.over and page.problems == []


def test_a_refused_slider_goes_back(stage, page):
    game = bw.Jumble([bw.jumble.Optimal()] * 4)
    screen = stage.as_in_a_notebook(bw.explore(game))
    slider = screen.get_by_label("The die's weights: Red")
    slider.fill("5")
    expect(page.locator(".notice")).to_contain_text("Optimal")
    expect(slider).to_have_value("1")


def test_seats_changed_before_python_has_answered_all_count(stage):
    explorer = bw.explore(bw.Jumble(3))
    screen = stage.as_in_a_notebook(explorer, thinks=True)
    expect(screen.get_by_text("Exact for Fudge 2")).to_be_visible()
    screen.locator("select[aria-label^=Player]").evaluate_all(
        """seats => seats.slice(0, 2).forEach((seat) => {
            seat.value = "Random";
            seat.dispatchEvent(new Event("change"));
        })"""
    )
    expect(screen.locator("tbody th")).to_have_text(["Pip", "Pip 2", "Fudge"])
    assert explorer.game.players == ("Random", "Random 2", "Leader")

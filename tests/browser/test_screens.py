"""Each screen's controls, on a page wired straight to Python."""

import re

from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.games import Beanstalk, Pig, hold_at

from .hosts import act, button, play_by_clicking, set_option, settled
from .stage import LAPTOP


def instant(game):
    game.widget.speed = 100
    return game.widget


def test_moonbeans_is_set_up_on_the_board_and_played_to_its_scorecard(stage):
    game = bw.MoonBeans(seed=1)
    board = stage.as_in_a_notebook(instant(game))
    settled(board)
    size = board.bounding_box()
    assert size["height"] <= 600
    button(board, "New game").click()
    board.get_by_label("Name of player 1").fill("Ada")
    board.get_by_role("button", name="Tusk").click()
    board.get_by_label("Tokens", exact=True).select_option("quick")
    act(board, button(board, "Start").click)
    play_by_clicking(board)
    for card, score in zip(board.locator(".scorecard").all(), game.scores, strict=True):
        assert sum(map(int, card.locator("td:last-child").all_inner_texts())) == score
    expect(board.locator(".result")).to_have_text(game.record.status.replace("Perfect", "Tusk"))
    assert game.players == ("Ada", "Perfect")
    assert board.bounding_box()["height"] == size["height"]


def test_the_shout_and_a_table_of_bots(stage):
    race = bw.Jumble(["A", "B"], hands=[bw.jumble.COLORS[:4]] * 2)
    race.roll([5, 5])
    board = stage.as_in_a_notebook(race.widget)
    assert settled(board) == "shout"
    act(board, button(board, "Shout! B").click)
    assert race.winners == (1,)
    bots = bw.Jumble([bw.jumble.Leader()] * 2, seed=1)
    board = stage.as_in_a_notebook(instant(bots))
    act(board, button(board, "Step").click)
    assert bots.round == 1
    button(board, "Play").click()
    expect(board).to_have_attribute("data-turn", "over")


def test_the_jumble_panel(stage, page):
    game = bw.Jumble(3, hands=[["red"], ["red", "green"], ["red"]])
    board = stage.as_in_a_notebook(game.widget, thinks=True)
    expect(board.locator(".chance").first).to_contain_text("2/3 · 66.7%")
    expect(board.locator(".win b").nth(1)).to_have_text(f"{game.forecast().win[1]:.1%}")
    board.locator(".chance").first.click()
    expect(board.locator(".working")).to_contain_text("1/6 + 1/6 + 1/6 + 1/6 = 4/6")
    page.keyboard.press("Escape")
    board.get_by_label("In the next").select_option(label="3 rounds")
    expect(board.locator(".chance").nth(1)).to_contain_text("91/216 · 42.1%")
    board.locator(".chance").nth(1).click()
    expect(board.locator(".working")).to_contain_text("5/6 × 5/6 × 5/6 = 125/216")
    page.keyboard.press("Escape")
    assert game.widget.within == 3
    game.widget.within = 7
    game.roll(["wild", "red", "red"])
    stage.catch_up()
    expect(board.locator(".worth")).to_have_text([f"{v:.1%}" for v in game.grab_values().values()])
    button(board, "So far").click()
    expect(board.get_by_role("row", name=re.compile("^red"))).to_have_text("red20.5")
    button(board, "Chances").click()
    act(board, board.locator(".takeable").first.click)
    expect(board.get_by_label("In the next")).to_have_value("7")
    act(board, button(board, "Undo").click)
    expect(board.locator(".worth").first).to_be_visible()
    set_option(board, "Chances", "Hide them")
    expect(board.locator(".panel")).to_have_count(0)
    expect(board.locator(".worth")).to_have_count(0)


def test_the_moonbeans_panel_guessing_memory_aid_and_projector(stage, page):
    game = bw.MoonBeans(1, layout="RGBRGBM", recipes=[bw.moonbeans.Recipe("Potion", "RB", 3)])
    board = stage.show(instant(game), LAPTOP, whole_page=False, thinks=True)
    set_option(board, "Chances", "Guess first")
    expect(board.locator(".chance")).to_have_count(0)
    board.get_by_label("Your guess").fill("20%")
    act(board, button(board, "Reveal").click)
    expect(board.locator(".guessed")).to_contain_text("? You guessed 20.0%. It is 14.3%.")
    expect(board.locator(".chance").first).to_contain_text("3 of 21 pairs")
    set_option(board, "Chances", "Show them")
    for slot in (0, 1, 3):
        act(board, board.locator(f'[data-slot="{slot}"]').click)
    expect(board.locator(".recipe.lit")).to_contain_text("1/3 · 33.3%")
    expect(board.locator(".ghost")).to_have_count(0)
    set_option(board, "Memory aid", True)
    expect(board.locator('[data-slot="0"]')).to_have_accessible_name(
        "Slot 0: face down, red, pair 100%"
    )
    expect(board.locator(".recall").first).to_have_text("With perfect recall: 100%")
    expect(board.locator(".method")).to_contain_text("Exact.")

    button(board, "Speed & options").click()
    board.get_by_label("Projector").click()
    page.wait_for_function("document.fullscreenElement !== null")
    expect(board.locator(".chance")).to_have_count(0)
    button(board, "Reveal the chances").click()
    expect(board.locator(".chance")).to_have_count(4)
    assert board.bounding_box()["width"] > 1200 and board.bounding_box()["height"] <= 768


def test_the_explorer_an_exercise_and_the_tally(stage, page):
    explorer = bw.explore(bw.Jumble(2), seed=1)
    screen = stage.as_in_a_notebook(explorer, thinks=True)
    screen.get_by_label("The die's weights: Wild").fill("2")
    expect(screen.locator("code")).to_contain_text("'wild': 2")
    for label, games in (("+10", "10"), ("+1,000", "1010")):
        button(screen, label).click()
        expect(screen).to_have_attribute("data-n", games)
    expect(screen.locator("tbody tr").first.locator("td")).to_have_text(
        [f"{explorer.runs.wins[0]:.2%}", re.compile(" to "), "50.00%"]
    )

    exercise = bw.Exercise.from_game(bw.MoonBeans(1, tokens="tiny"), "pair")
    stage.as_in_a_notebook(exercise.widget)
    for typed, reply in (("20/49", "with replacement"), ("33,3%", "Right!")):
        page.get_by_label("Your answer").fill(typed)
        page.get_by_label("Your answer").press("Enter")
        expect(page.locator(".reply")).to_contain_text(reply)

    counter = bw.TallyCounter()
    screen = stage.as_in_a_notebook(counter)
    red = screen.locator('[data-face="red"]')
    red.click(click_count=20)
    red.press("6")
    red.press("6")
    button(screen, "Undo").click()
    expect(screen.locator(".title")).to_have_text("Rolls counted: 21")
    with page.expect_download() as download:
        button(page, "Save as CSV").click()
    assert "red,20\n" in download.value.path().read_text()
    assert counter.tally.counts["wild"] == 1 and exercise.right


def test_a_game_of_ones_own_from_the_first_click_to_its_review(stage, page):
    pig = bw.Game(Pig(12), ["You", hold_at(6)], seed=3)
    board = stage.as_in_a_notebook(instant(pig), thinks=True)
    expect(board.locator(".win").first).to_contain_text(f"{bw.solve(pig).win[0]:.1%}")
    expect(board.locator(".method")).to_be_in_viewport()
    act(board, button(board, "Roll").click)
    expect(button(board, f"Hold, and bank {pig.state.pot}")).to_be_visible()
    expect(board.get_by_alt_text(f"Dice: {pig.history[1]}")).to_be_visible()
    play_by_clicking(board)
    expect(board.locator(".status")).to_have_text(pig.record.status)
    button(board, "Review").click()
    expect(page.locator(".review .findings")).to_contain_text("Turning points")

    race = bw.Game(Beanstalk(), seed=1)
    track = stage.as_in_a_notebook(instant(race))
    assert settled(track) == "chance"
    act(track, button(track, "Next").click)
    assert len(race.history) == 1
    picture = track.get_by_alt_text("You are on space")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_house_rules_are_chosen_on_the_board(stage):
    game = bw.Jumble(seed=1)
    board = stage.as_in_a_notebook(game.widget)
    button(board, "New game").click()
    for _ in range(2):
        button(board, "Add a player").click()
    board.get_by_text("Change the rules").click()
    board.get_by_label("A Wild Hand keeps the card").check()
    board.get_by_label("Colours", exact=True).select_option("7")
    board.get_by_text("The die's weights").click()
    board.get_by_label("The die's weights: Wild").fill("2")
    board.get_by_label("Each player has their own die").check()
    board.get_by_text("Player 4's die").click()
    expect(board.get_by_label("Player 4's die: Wild")).to_have_value("2")
    board.get_by_label("Player 4's die: Black").fill("3")
    expect(button(board, "Start")).to_be_in_viewport()
    act(board, button(board, "Start").click)
    assert game.rules.keep
    assert game.rules.dice[2:] == ((1, 1, 1, 1, 1, 1, 1, 2), (1, 1, 1, 1, 1, 1, 3, 2))
    expect(board.locator(".house")).to_be_visible()
    expect(board.locator(".pile")).to_have_count(7)

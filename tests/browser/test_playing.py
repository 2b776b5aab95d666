"""Both games, the panel and the review, in real JupyterLab."""

import re

from playwright.sync_api import expect

from .hosts import act, button, play_by_clicking, set_option, settled

PYTHON_NAMES = {"<b>Zoë</b>": "<b>Zoë</b>", "Fudge": "Leader", "Pip": "Random"}
FOUR = "bw.jumble.COLORS[:4]"


def test_jumble_is_played_to_the_end_reviewed_and_played_on(notebook, page, tmp_path):
    book = notebook(
        "game = bw.Jumble(['<b>Zoë</b>', bw.jumble.Leader(), bw.jumble.Random()], seed=3)\ngame",
        "print(game.players[game.winners[0]])",
    )
    book.run(0)
    board = book.board()
    assert board.bounding_box()["height"] <= 600
    expect(board.locator(".who b").first).to_have_text("<b>Zoë</b>")
    set_option(board, "Speed", "Instant")
    play_by_clicking(board)
    status = board.locator(".status").inner_text()
    book.run(1)
    expect(book.output(1)).to_have_text(PYTHON_NAMES[status.removesuffix(" won!")])

    button(board, "Review").click()
    review = page.locator(".review")
    expect(review.locator(".legend")).to_contain_text("100.0%")
    book.python("heard = []; game.widget.on_msg(lambda *message: heard.append(message))")
    slider = review.get_by_role("slider")
    slider.press("Home")
    start = book.python("print(f'{bw.Jumble(game.record.bots).forecast().win[0]:.1%}')")
    expect(review.locator(".legend b").first).to_have_text(start)
    slider.press("ArrowRight")
    expect(review.locator(".round")).to_have_text("Round 1")
    box = slider.bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.4, box["y"] + 20)
    events = int(slider.input_value())
    assert events > 2 and book.python("print(heard)") == "[]"

    with page.expect_download() as download:
        button(review, "Save as a page").click()
    download.value.save_as(tmp_path / "review.html")
    button(review, "Play on from here").click()
    play_by_clicking(board)
    same = f"game.widget.branch.history[:{events}] == game.history[:{events}]"
    after = book.python(f"print({same}, game.widget.branch.over, game.record.status)")
    assert after == f"True True {PYTHON_NAMES[status.removesuffix(' won!')]} won!"
    assert page.problems == []

    offline = page.context.new_page()
    offline.goto((tmp_path / "review.html").as_uri())
    offline.get_by_role("slider").press("Home")
    expect(offline.locator(".legend")).to_contain_text(f"<b>Zoë</b> {start}")
    assert page.outside == []


def test_moonbeans_is_set_up_on_the_board_and_played_to_its_scorecard(notebook, page):
    book = notebook("game = bw.MoonBeans(seed=1)\ngame", "print(game.record.status)")
    book.run(0)
    board = book.board()
    set_option(board, "Speed", "Instant")
    settled(board)
    size = board.bounding_box()
    assert size["height"] <= 600
    button(board, "New game").click()
    board.get_by_label("Name of player 1").fill("Ada")
    board.get_by_role("button", name="Tusk").click()
    board.get_by_label("Tokens", exact=True).select_option("quick")
    act(board, button(board, "Start").click)
    play_by_clicking(board)
    scores = eval(book.python("print(game.scores)"))
    for card, score in zip(board.locator(".scorecard").all(), scores, strict=True):
        assert sum(map(int, card.locator("td:last-child").all_inner_texts())) == score
    book.run(1)
    expect(book.output(1)).to_have_text(
        board.locator(".result").inner_text().replace("Tusk", "Perfect")
    )
    assert book.python("print(game.players)") == "('Ada', 'Perfect')"
    assert board.bounding_box()["height"] == size["height"]
    assert page.problems == []


def test_run_all_two_views_a_double_click_and_a_reload(notebook, page):
    book = notebook(
        "game = bw.Jumble(1, seed=1)\ndisplay(game)\ngame.roll(['red'])\ngame.roll(['green'])",
        "from ipywidgets import VBox\nVBox([game.widget])",
    ).run_all()
    for view in (0, 1):
        settled(book.board(view))
        expect(book.board(view).locator(".hand .card")).to_have_text(["green", "red"])
    second = book.board(1)
    set_option(second, "Speed", "Instant")
    act(second, lambda: button(second, "Roll!").dblclick(delay=120))
    assert book.python("print(game.round)") == "3"
    expect(book.board(0).locator(".round")).to_have_text("Round 3")
    expect(page.locator('[aria-live="polite"].spoken')).to_have_count(1)

    book.command("docmanager:save")
    page.reload()
    book.ready()
    board = book.board()
    settled(board)
    act(board, button(board, "Roll!").click)
    act(board, button(board, "Undo").click)
    button(board, "Real dice").click()
    button(board, "5: purple").click()
    act(board, button(board, "Play this roll").click)
    assert book.python("print(game.round, 'purple' in game.hands[0])") == "4 True"
    assert page.problems == []


def test_the_shout_and_a_table_of_bots(notebook):
    book = notebook(
        f"race = bw.Jumble(['A', 'B'], hands=[{FOUR}] * 2)\nrace.roll([5, 5])\nrace",
        "bots = bw.Jumble([bw.jumble.Leader()] * 2, seed=1)\nbots.widget.speed = 100\nbots",
    ).run_all()
    race = book.board(0)
    assert settled(race) == "shout"
    act(race, button(race, "Shout! B").click)
    bots = book.board(1)
    act(bots, button(bots, "Step").click)
    assert book.python("print(race.winners, bots.round)") == "(1,) 1"
    button(bots, "Play").click()
    expect(bots).to_have_attribute("data-turn", "over")


def test_the_jumble_panel(notebook):
    book = notebook(
        "game = bw.Jumble(3, hands=[['red'], ['red', 'green'], ['red']])\ngame"
    ).run_all()
    board = book.board()
    expect(board.locator(".chance").first).to_contain_text("2/3 · 66.7%")
    win = book.python("print(f'{game.forecast().win[1]:.1%}')")
    expect(board.locator(".win b").nth(1)).to_have_text(win)
    board.locator(".chance").first.click()
    expect(board.locator(".working")).to_contain_text("1/6 + 1/6 + 1/6 + 1/6 = 4/6")
    board.page.keyboard.press("Escape")
    board.get_by_label("In the next").select_option(label="3 rounds")
    expect(board.locator(".chance").nth(1)).to_contain_text("91/216 · 42.1%")
    board.locator(".chance").nth(1).click()
    expect(board.locator(".working")).to_contain_text("5/6 × 5/6 × 5/6 = 125/216")
    board.page.keyboard.press("Escape")
    assert book.python("print(game.widget.within); game.widget.within = 7") == "3"
    expect(board.get_by_label("In the next")).to_have_value("7")
    book.python("game.roll(['wild', 'red', 'red'])")
    worth = eval(book.python("print([f'{v:.1%}' for v in game.grab_values().values()])"))
    expect(board.locator(".worth")).to_have_text(worth)
    button(board, "So far").click()
    expect(board.get_by_role("row", name=re.compile("^red"))).to_have_text("red20.5")
    set_option(board, "Chances", "Hide them")
    expect(board.locator(".panel")).to_have_count(0)
    expect(board.locator(".worth")).to_have_count(0)


def test_the_moonbeans_panel_guessing_memory_aid_and_projector(notebook):
    book = notebook(
        "potion = bw.moonbeans.Recipe('Potion', 'RB', 3)\n"
        "game = bw.MoonBeans(1, layout='RGBRGBM', recipes=[potion])\ngame.widget.speed = 100\ngame"
    ).run_all()
    board = book.board()
    set_option(board, "Chances", "Guess first")
    expect(board.locator(".chance")).to_have_count(0)
    board.get_by_label("Your guess").fill("20%")
    act(board, button(board, "Reveal").click)
    expect(board.locator(".guessed")).to_have_text("You guessed 20.0%. It is 14.3%.")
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
    board.page.wait_for_function("document.fullscreenElement !== null")
    expect(board.locator(".chance")).to_have_count(0)
    button(board, "Reveal the chances").click()
    expect(board.locator(".chance")).to_have_count(4)
    assert board.bounding_box()["width"] > 1200 and board.bounding_box()["height"] <= 768


def test_the_explorer_an_exercise_and_the_tally(notebook, page):
    book = notebook(
        "explorer = bw.explore(bw.Jumble(2), seed=1)\nexplorer",
        "exercise = bw.Exercise.from_game(bw.MoonBeans(1, tokens='tiny'), 'pair')\nexercise",
        "counter = bw.TallyCounter()\ncounter",
    ).run_all()
    explorer = page.locator(".explorer")
    explorer.get_by_label("The die's weights: Wild").fill("2")
    expect(explorer.locator("code")).to_contain_text("'wild': 2")
    for label in ("+10", "+1,000"):
        button(explorer, label).click()
    expect(explorer).to_have_attribute("data-n", "1010")
    share = book.python("print(f'{explorer.runs.wins[0]:.2%}')")
    expect(explorer.locator("tbody tr").first.locator("td")).to_have_text(
        [share, re.compile(" to "), "50.00%"]
    )

    for typed, reply in (("20/49", "with replacement"), ("33,3%", "Right!")):
        page.get_by_label("Your answer").fill(typed)
        page.get_by_label("Your answer").press("Enter")
        expect(page.locator(".reply")).to_contain_text(reply)

    red = page.locator('[data-face="red"]')
    red.click(click_count=20)
    red.press("6")
    red.press("6")
    button(page.locator(".tally"), "Undo").click()
    expect(page.locator(".tally .title")).to_have_text("Rolls counted: 21")
    with page.expect_download() as download:
        button(page, "Save as CSV").click()
    assert "red,20\n" in download.value.path().read_text()
    assert book.python("print(counter.tally.counts['wild'], exercise.right)") == "1 True"
    assert page.problems == []


def test_a_game_of_ones_own_from_the_first_click_to_its_review(notebook, page):
    book = notebook(
        "from beanwidgets.games import Beanstalk, Pig, hold_at\n"
        "pig = bw.Game(Pig(12), ['You', hold_at(6)], seed=3)\npig.widget.speed = 100\npig",
        "race = bw.Game(Beanstalk(), seed=1)\nrace.widget.speed = 100\nrace",
    ).run_all()
    board = book.board()
    expect(board.locator(".win").first).to_contain_text(
        book.python("print(f'{pig.forecast().win[0]:.1%}')")
    )
    expect(board.locator(".method")).to_be_in_viewport()
    act(board, button(board, "roll").click)
    expect(board.locator(".position")).to_contain_text(book.python("print('pot:', pig.state.pot)"))
    play_by_clicking(board)
    expect(board.locator(".status")).to_have_text(book.python("print(pig.record.status)"))
    button(board, "Review").click()
    expect(page.locator(".review .findings")).to_contain_text("Turning points")

    track = book.output(1).locator(".board")
    track.scroll_into_view_if_needed()
    assert settled(track) == "chance"
    act(track, button(track, "Next").click)
    assert book.python("print(len(race.history))") == "1"
    assert track.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    assert page.problems == []


def test_house_rules_are_chosen_on_the_board_and_seven_colours_fit(notebook, page):
    book = notebook("game = bw.Jumble(seed=1)\ngame.widget.speed = 100\ngame").run_all()
    board = book.board()
    button(board, "New game").click()
    for _ in range(2):
        button(board, "Add a player").click()
    board.get_by_text("Change the rules").click()
    board.get_by_label("A Wild Hand keeps the card").check()
    board.get_by_label("Colours", exact=True).select_option("7")
    board.get_by_label("Each player has their own die").check()
    board.get_by_text("Player 4's die").click()
    board.get_by_label("Player 4's die: Black").fill("3")
    expect(button(board, "Start")).to_be_in_viewport()
    act(board, button(board, "Start").click)
    chosen = book.python("print(game.rules.keep, *game.rules.dice[2:])")
    assert chosen == "True (1, 1, 1, 1, 1, 1, 1, 1) (1, 1, 1, 1, 1, 1, 3, 1)"
    expect(board.locator(".house")).to_be_visible()
    expect(board.locator(".pile")).to_have_count(7)
    for width in (1366, 700):
        page.set_viewport_size({"width": width, "height": 768})
        assert board.evaluate("board => board.scrollWidth <= board.clientWidth")
    assert page.problems == []

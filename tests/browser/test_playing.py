"""Whole games, their reviews and their cells, in real JupyterLab."""

from playwright.sync_api import expect

from .hosts import act, button, play_by_clicking, set_option, settled

PYTHON_NAMES = {"<b>Zoë</b>": "<b>Zoë</b>", "Fudge": "Leader", "Pip": "Random"}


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


def test_a_new_board_comes_into_view_is_watched_and_outlives_a_rerun_and_a_reload(notebook, page):
    book = notebook(
        "#\n" * 15 + "game = bw.Jumble(1, seed=1)\ngame",
        "game.watch(lambda game: f'Rounds: {game.round}')",
        "#\n" * 60,
    )
    book.cell(0).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    board = page.locator(".board")
    expect(button(board, "Roll!")).to_be_focused()
    expect(board).to_be_in_viewport(ratio=0.95)
    act(board, lambda: page.keyboard.press("Enter"))
    book.run(1)
    expect(book.output(1)).to_contain_text("Rounds: 1")
    act(board, button(board, "Undo").click)
    expect(book.output(1)).to_contain_text("Rounds: 0")

    book.command("docmanager:save")
    book.run(0)
    book.run(1)
    book.python("game.roll(['red'])")
    page.reload()
    book.ready()
    expect(book.board().locator(".hand .card")).to_have_text(["red"])
    expect(book.output(1)).to_contain_text("Rounds: 1")
    assert page.problems == []

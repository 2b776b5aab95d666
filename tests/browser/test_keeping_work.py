"""No click, key or lost kernel costs a student their work."""

import nbformat
from playwright.sync_api import expect

import beanwidgets as bw

from ..package.environments import ROOT
from .hosts import act, button, set_option, settled

CARRY_ON = "Carry on with the last game"


def reach(book, index, part):
    """Part of a cell's output, scrolled to as a student would."""
    book.page.evaluate(f"() => {book.PANEL}.content.scrollToItem({index}).then(() => {{}})")
    found = book.output(index).locator(part)
    found.scroll_into_view_if_needed()
    return found


def answer(box, text, reply):
    box.get_by_label("Your answer").fill(text)
    box.get_by_label("Your answer").press("Enter")
    expect(box.locator(".reply")).to_contain_text(reply)


def test_a_quiz_stopped_half_way_is_finished_the_next_day(notebook, page, tmp_path):
    lesson = nbformat.read(ROOT / "tests" / "notebooks" / "quiz-lesson-1.ipynb", 4)
    code = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    game, tally, _, _, first, _, third, last = range(1, len(code))
    book = notebook(code[0].replace("Your name", "Ada  Lee"), *code[1:]).run_all()
    board = reach(book, game, ".board")
    settled(board)
    button(board, "Real dice").click()
    button(board.get_by_role("group", name="Ada Lee"), "3: red").click()
    button(board.get_by_role("group", name="Fudge"), "2: green").click()
    act(board, button(board, "Play this roll").click)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{book.PANEL}.content.activeCellIndex === {tally}")
    counter = reach(book, tally, ".tally")
    counter.locator('[data-face="red"]').click(click_count=3)
    expect(counter.locator(".title")).to_have_text("Rolls counted: 3")
    answer(reach(book, first, ".exercise"), "1/7", "Not yet")
    answer(reach(book, third, ".exercise"), "about 17%", "Right!")

    book.kernel("shutdown()")
    book.open()
    book.run_all()
    expect(reach(book, game, ".round")).to_have_text("Round 1")
    expect(reach(book, tally, ".title")).to_have_text("Rolls counted: 3")
    expect(reach(book, third, ".reply")).to_contain_text("✓ Right!")
    box = reach(book, first, ".exercise")
    expect(box.get_by_label("Your answer")).to_have_value("1/7")
    answer(box, book.python("print(quiz['1'].answer)"), "Right!")

    files = reach(book, last, ".exercise")
    expect(files).to_contain_text("Ada Lee, Lesson 1: 2 of 3 right.")
    expect(files.get_by_role("link")).to_have_count(3)
    for link in files.get_by_role("link").all():
        with page.expect_download() as download:
            link.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    (row,) = bw.read_class(tmp_path).rows
    found = [row[key] for key in ("student", "marks", "out_of", "attempts_1", "length", "rolls")]
    assert found == ["Ada Lee", 2, 3, 2, 1, 3]


def test_pressing_on_after_the_end_and_rerunning_the_cell_lose_no_game(notebook, page):
    book = notebook("game = bw.Jumble(1, hands=[bw.jumble.COLORS[:4]])\ngame").run_all()
    board = book.board()
    set_option(board, "Speed", "Instant")
    spot = button(board, "Roll!").bounding_box()
    while settled(board) != "over":
        act(board, lambda: page.mouse.click(spot["x"] + 5, spot["y"] + 5))
    history = book.python("print(game.history)")
    for across in (5, spot["width"] - 5):
        page.mouse.click(spot["x"] + across, spot["y"] + 5)
    for key in ("Enter", "Space"):
        page.keyboard.press(key)
    assert settled(board) == "over" and book.python("print(game.history)") == history

    for replace in (lambda: act(board, button(board, "Play again").click), lambda: book.run(0)):
        replace()
        expect(board).to_have_attribute("data-turn", "roll")
        assert act(board, button(board, CARRY_ON).click) == "over"
        assert book.python("print(game.history)") == history
    assert page.problems == []


def test_shift_enter_moves_on_and_ctrl_s_saves(notebook, page):
    book = notebook(
        "game = bw.Jumble(1)\ngame",
        "counter = bw.TallyCounter()\ncounter",
        "exercise = bw.Exercise('?', '1/6')\nexercise",
        "last = bw.Jumble(1)\nlast",
    ).run_all()
    active = f"{book.PANEL}.content.activeCellIndex"

    def moves_on_to(index):
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{active} === {index}")

    board = reach(book, 0, ".board")
    settled(board)
    act(board, button(board, "Roll!").click)
    moves_on_to(1)
    reach(book, 0, ".title").click()
    moves_on_to(1)
    reach(book, 1, '[data-face="red"]').click()
    page.keyboard.press("Control+2")
    moves_on_to(2)
    box = reach(book, 2, ".exercise")
    answer(box, "1/7", "Not yet")
    box.get_by_label("Your answer").fill("1/8")
    moves_on_to(3)
    expect(box.locator(".reply")).to_have_text("This answer is not in yet. Press Check.")
    reach(book, 3, ".title").click()
    for _ in range(2):
        moves_on_to(3)

    with page.expect_response(lambda r: r.request.method == "PUT" and book.path.name in r.url):
        page.keyboard.press("Control+s")
    assert [cell.execution_count for cell in nbformat.read(book.path, 4).cells] == [1, 2, 3, 4]
    assert book.python("print(game.round, counter.tally.n, len(exercise.attempts))") == "1 1 1"
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(4)

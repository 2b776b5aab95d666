"""What goes wrong in a real classroom."""

import re

from playwright.sync_api import expect

import beanwidgets as bw

from .hosts import act, button, settled

SLOW_GAME = "die=dict(zip(bw.jumble.FACES, [1, 1000, 1000, 1000, 1000, 0])), seed=1"


def roll(board):
    settled(board)
    return act(board, button(board, "Roll!").click)


def test_rerunning_closing_scrolling_and_hiding(notebook, page):
    filler = ["print('\\n' * 40)"] * 25
    book = notebook(
        f"game = bw.Jumble(1, {SLOW_GAME})\ngame.widget.speed = 100", "game", "game", *filler
    ).run_all()
    page.evaluate(f"() => {book.PANEL}.content.scrollToItem(1).then(() => {{}})")
    roll(book.board(0))
    book.run(1)
    roll(book.board(0))
    for cell in (27, 1):
        page.evaluate(f"() => {book.PANEL}.content.scrollToItem({cell}).then(() => {{}})")
        page.wait_for_timeout(300)
    roll(book.board(0))

    second = book.output(2).locator(".shelf")
    second.scroll_into_view_if_needed()
    settled(book.board(1))
    before = second.screenshot()
    book.board(0).evaluate(
        "e => { e.getRootNode().host.style.visibility = 'hidden'; e.style.display = 'none' }"
    )
    expect(page.locator(".beanwidgets [id]")).to_have_count(0)
    assert len(second.screenshot()) > 0.9 * len(before)

    page.evaluate(f"() => {book.PANEL}.content.widgets[1].model.outputs.clear()")
    expect(page.locator(".board")).to_have_count(1)
    roll(book.board(0))
    assert book.python("print(game.round)") == "4" and page.problems == []


def test_a_kernel_killed_while_autosaving_loses_no_finished_move(notebook, page, lab):
    book = notebook(f"game = bw.Jumble(1, autosave='killed.json', {SLOW_GAME})\ngame").run_all()
    board = book.board()
    roll(board)
    book.python("import os; os.fsync = lambda file: os._exit(1)")
    button(board, "Roll!").click()
    expect(page.locator(".notice")).to_contain_text("Your game is safe in “killed.json”")
    assert bw.load(lab[1] / "killed.json").round == 1

    book.ready()  # Jupyter restarts a kernel that dies. Now do as the notice says.
    page.get_by_role("button", name=re.compile("^ok$", re.IGNORECASE)).click()
    board = book.run_all().board()
    settled(board)
    act(board, button(board, "Carry on with the last game").click)
    roll(board)
    assert book.python("print(game.round)") == "2" and bw.load(lab[1] / "killed.json").round == 2


def test_a_restart_is_noticed_and_a_reopened_notebook_shows_a_still_board(notebook, page):
    book = notebook("bw.MoonBeans(tokens='quick', seed=1)").run_all()
    settled(book.board())
    book.command("docmanager:save")
    book.kernel("restartKernel()")
    expect(page.locator(".notice")).to_contain_text("Python has stopped or restarted")
    book.kernel("shutdown()")
    for _ in range(2):  # Saving it again must not lose the picture.
        book.open()
        expect(book.output(0).get_by_role("img", name=re.compile("^Moon Beans"))).to_be_visible()
        expect(book.output(0)).not_to_contain_text("model not found")
        book.command("docmanager:save")


def test_clicks_on_a_busy_kernel_do_not_pile_up(notebook, page, lab):
    book = notebook(
        f"import pathlib, time\ngame = bw.Jumble(1, {SLOW_GAME})\ngame.widget.speed = 100\ngame",
        "with game.session.lock:\n    print('busy', flush=True)\n"
        "    while not pathlib.Path('carry-on').exists(): time.sleep(0.05)",
    )
    book.run(0)
    board = book.board()
    settled(board)
    book.run(1, wait=False)
    expect(book.output(1)).to_contain_text("busy")
    for _ in range(5):
        button(board, "Roll!").click()
    expect(page.locator(".notice")).to_contain_text("Waiting for Python")
    (lab[1] / "carry-on").touch()
    expect(page.locator(".notice")).to_have_count(0)
    settled(board)
    assert book.python("print(game.round)") == "1"

    # Fifty clicks before Python can answer are one move.
    act(
        board,
        lambda: button(board, "Roll!").evaluate("b => { for (let i = 0; i < 50; i++) b.click() }"),
    )
    assert book.python("print(game.round)") == "2"
    for _ in range(50):
        button(board, "Roll!").click()
    settled(board)
    expect(board.locator(".round")).to_have_text(f"Round {book.python('print(game.round)')}")
    assert page.problems == []


def test_a_click_while_a_cell_plays_the_same_game_is_not_an_extra_move(notebook, page, lab):
    book = notebook(
        "import pathlib, time\n"
        "def slow(state):\n"
        "    print('thinking', flush=True)\n"
        "    while not pathlib.Path('decide').exists(): time.sleep(0.05)\n"
        "    return state.legal_moves\n"
        "game = bw.Jumble(['You', slow], hands=[['red'], []])\n"
        "game.widget.show_chances = False\ngame",
        "game.roll(['red', 'wild'])",
        "for wilds in range(9, 999):  # Always solving, however late the interrupt comes.\n"
        "    big = bw.Jumble(3, die=dict(zip(bw.jumble.FACES, [1, 2, 90, 90, 90, wilds])))\n"
        "    print('solving', flush=True)\n    big.forecast().length",
    )
    book.run(0)
    board = book.board()
    settled(board)

    book.run(1, wait=False)
    expect(book.output(1)).to_contain_text("thinking")
    book.interrupt(1)
    book.run(2, wait=False)
    expect(book.output(2)).to_contain_text("solving")
    book.interrupt(2)
    assert (
        book.python("print(len(game.history), len(big.history), bw.Jumble(2).forecast().win)")
        == "0 0 (0.5, 0.5)"
    )

    book.run(1, wait=False)
    expect(book.output(1)).to_have_text("thinking")
    button(board, "Roll!").click()
    (lab[1] / "decide").touch()
    expect(board.locator(".round")).to_have_text("Round 1")
    settled(board)
    assert book.python("print(game.round, game.scores)") == "1 (0, 0)"


COUNT_OURS = """() => {
    const ours = () => new Error().stack.split("\\n")[3]?.includes("blob:");
    window.live = new Set();
    for (const kind of [MutationObserver, IntersectionObserver]) {
        const { observe, disconnect } = kind.prototype;
        kind.prototype.observe = function (...a) {
            if (ours()) live.add(this);
            observe.apply(this, a);
        };
        kind.prototype.disconnect = function () { live.delete(this); disconnect.call(this) };
    }
    const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
    MediaQueryList.prototype.addEventListener = function (type, f) {
        if (ours()) live.add(f);
        add.call(this, type, f);
    };
    MediaQueryList.prototype.removeEventListener = function (type, f) {
        live.delete(f);
        remove.call(this, type, f);
    };
    const { setTimeout: start, clearTimeout: stop } = window;
    window.setTimeout = (f, ...rest) => {
        if (!ours()) return start(f, ...rest);
        const id = start(() => { live.delete(id); f() }, ...rest);
        live.add(id);
        return id;
    };
    window.clearTimeout = (id) => { live.delete(id); stop(id) };
}"""


def test_a_cell_rerun_200_times_leaves_nothing_behind(notebook, page):
    book = notebook("display(bw.MoonBeans(2, tokens='tiny'))")
    page.evaluate(COUNT_OURS)
    alive = (
        "import gc; gc.collect(); "
        "print(sum(type(o).__name__ in ('Board', 'MoonBeans') for o in gc.get_objects()))"
    )
    counts = []
    for runs in (2, 198):
        for _ in range(runs):
            book.run(0)
        settled(book.board())
        expect(book.board().locator(".method")).to_contain_text("Exact.")
        counts.append((page.evaluate("live.size"), int(book.python(alive))))
    assert counts[0][0] > 0 and counts[1][0] <= counts[0][0] and counts[1][1] <= counts[0][1] + 1
    book.command("docmanager:save")
    assert book.path.stat().st_size < 2_000_000 and page.problems == []


def test_twenty_boards_and_a_front_end_error(notebook, page):
    book = notebook(
        "games = [kind(2, seed=s) for s in range(10) for kind in (bw.MoonBeans, bw.Jumble)]\n"
        "display(*games)"
    ).run_all()
    expect(page.locator(".board")).to_have_count(20)
    roll(book.board(19))
    assert book.python("print([game.length for game in games[-3:]])") == "[0, 0, 1]"
    book.command("docmanager:save")
    assert book.path.stat().st_size < 2_000_000 and page.problems == []

    book.python("w = games[19].widget; w.set_trait('view', {**w.view, 'players': None})")
    expect(page.locator(".crash")).to_contain_text("could not be drawn")
    book.python("w.refresh()")
    button(page, "Try again").click()
    expect(page.locator(".board")).to_have_count(20)


STALL_ONCE = """() => {
    const make = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        URL.createObjectURL = make;
        window.stalled = true;
        for (const end = Date.now() + 2500; Date.now() < end; );
        // Otherwise the import races anywidget's overdue timer, and may not count as late.
        const pause = "await new Promise((done) => setTimeout(done, 500));";
        return make(new Blob([pause, blob], { type: blob.type }));
    };
}"""


def test_a_page_that_stalls_while_a_board_loads_still_plays(notebook, page):
    book = notebook(f"game = bw.Jumble(1, {SLOW_GAME})\ngame.widget.speed = 100\ngame")
    page.evaluate(STALL_ONCE)
    notes = []
    page.on("console", lambda message: notes.append(message.text))
    board = book.run_all().board()
    roll(board)
    expect(board.locator(".round")).to_have_text("Round 1")
    expect(board.locator(".method")).to_contain_text("Exact")
    assert page.evaluate("window.stalled")
    # If anywidget stops giving up on a late widget, js/src/reconnect.ts can go.
    assert notes.count("beanwidgets: this widget loaded late, and was reconnected.") == 1

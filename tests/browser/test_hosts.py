"""Hosts other than JupyterLab, exports, and paper."""

import base64
import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import beanwidgets as bw

from ..addresses import kernel_address
from .hosts import (
    LAB_FLAGS,
    TOKEN,
    Notebook,
    button,
    page_with_no_code,
    play_by_clicking,
    serve,
    set_option,
    settled,
    status_of,
)
from .stage import PHONE

GAMES = ["bw.Jumble(seed=1)", "bw.MoonBeans(tokens='tiny', seed=1)"]


def play(board):
    """Read the panel, then finish the game."""
    board.scroll_into_view_if_needed()
    set_option(board, "Speed", "Instant")
    settled(board)
    expect(board.locator(".chance").first).to_contain_text(re.compile(r"\d+/\d+ · "))
    expect(board.locator(".win b").first).to_contain_text("%")
    play_by_clicking(board)
    expect(board.locator(".status")).to_contain_text(re.compile("won|share"))


def test_the_command_opens_the_welcome_notebook_behind_a_token(page, lab):
    address, _ = lab
    assert status_of(f"{address}/api/contents")[0] == 403
    page.goto(f"{address}/?token={TOKEN}")
    expect(page.get_by_role("heading", name="Welcome to beanwidgets")).to_be_visible()
    card = page.get_by_role("img", name=re.compile("^Lesson 3,"))
    expect(card).to_have_js_property("naturalWidth", 172)
    card.click()
    expect(page.get_by_text("bw.Lesson(3)")).to_be_visible()


@pytest.mark.matrix
def test_notebook_7(page, tmp_path):
    with serve(["notebook", *LAB_FLAGS], tmp_path) as address:
        book = Notebook(page, address, tmp_path, GAMES, route="notebooks").run_all()
        for index in range(2):
            play(book.board(index))


def start_tiny_moon_beans(page):
    page.get_by_role("button", name="Moon Beans").click()
    page.get_by_label("Tokens", exact=True).select_option("tiny")
    button(page, "Start").click()


@pytest.mark.matrix
def test_voila(page, tmp_path):
    cells = [nbformat.v4.new_code_cell(f"import beanwidgets as bw\n{game}") for game in GAMES]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    book = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(book, tmp_path / "games.ipynb")
    flags = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serve(["voila", "games.ipynb", *flags], tmp_path) as address:
        page.goto(address)
        play(page.locator(".board.jumble"))
        play(page.locator(".board.moonbeans"))


def test_play_opens_on_the_title_screen_and_a_reload_keeps_the_game(devices, tmp_path):
    with page_with_no_code(tmp_path) as (address, token):
        expect(devices(address).get_by_label("Token")).to_be_visible()
        page = devices(f"{address}/?token={token}", PHONE)
        start_tiny_moon_beans(page)
        moon = page.locator(".board.moonbeans")
        play(moon)
        box = moon.bounding_box()
        assert (box["x"], box["y"], box["width"]) == (0, -page.evaluate("scrollY"), PHONE["width"])
        status = moon.locator(".status").text_content()
        page.goto(address)
        expect(moon.locator(".status")).to_have_text(status)
        button(page, "Close").click()
        button(page, "All games").click()
        page.get_by_role("button", name="Jelly Bean Jumble").click()
        button(page, "Start").click()
        play(page.locator(".board.jumble"))
        button(page, "Review").click()
        expect(page.get_by_text("Was it luck, or was it me?")).to_be_visible()


@pytest.mark.matrix
def test_marimo(page, tmp_path):
    cells = "".join(f"@app.cell\ndef _(bw):\n    {game}\n    return\n\n" for game in GAMES)
    (tmp_path / "games.py").write_text(
        "import marimo\napp = marimo.App(width='full')\n\n"
        f"@app.cell\ndef _():\n    import beanwidgets as bw\n    return (bw,)\n\n{cells}"
    )
    with serve(
        ["marimo", "run", "games.py", "--headless", "--host=127.0.0.1", "--port={port}"], tmp_path
    ) as address:
        page.goto(address)
        play(page.locator(".board.jumble"))
        play(page.locator(".board.moonbeans"))


@pytest.mark.matrix
def test_an_export_shows_still_boards_with_no_network(notebook, page, tmp_path):
    book = notebook(*GAMES).run_all()
    settled(book.board(1))
    book.command("docmanager:save")
    for name, flags in (("saved", []), ("executed", ["--execute"])):
        command = ["nbconvert", "--to=html", f"--output={tmp_path / name}", *flags, book.path]
        with kernel_address() as address:
            settings = [f"--KernelManager.{name}={value}" for name, value in address.items()]
            subprocess.run([sys.executable, "-m", *command, *settings], check=True)
        export = page.context.new_page()
        export.goto((tmp_path / f"{name}.html").as_uri())
        pictures = export.locator(".jp-OutputArea img")
        expect(pictures).to_have_count(2)
        assert min(pictures.evaluate_all("all => all.map(image => image.naturalWidth)")) > 500
    assert nbformat.read(book.path, 4).cells[0].outputs[0].data["image/svg+xml"].startswith("<svg")


@pytest.mark.parametrize(("paper", "points"), [("a4", 595), ("letter", 612)])
def test_each_sheet_prints_on_the_pages_meant_for_it(page, paper, points, tmp_path):
    *sheets, worksheet, answers = bw.print_sheets(tmp_path, paper=paper, lessons=[3])
    assert len(sheets) == 8
    for flowing, fewest, most in ((worksheet, 6, 9), (answers, 3, 6)):
        page.goto(flowing.as_uri())
        assert page.locator("section").evaluate_all(
            "a => a.every(s => s.scrollWidth <= s.clientWidth)"
        )
        assert fewest <= page.pdf(prefer_css_page_size=True).count(b"/MediaBox") <= most
    for sheet in sheets:
        page.goto(sheet.as_uri())
        pdf = page.pdf(prefer_css_page_size=True)
        widths = [round(float(w)) for w in re.findall(rb"/MediaBox \[0 0 ([\d.]+)", pdf)]
        assert widths == [points] * page.locator("section").count(), sheet.name


def test_no_label_of_a_diagram_is_cut_off(page):
    long, wide = "at least one of the two dice shows a Wild Hand", "WWMM" * 9
    space = bw.Jumble([long, wide]).outcomes()
    named = bw.Distribution({(long, wide): 1, ("a", "b"): 10**9})
    for picture in (
        space.venn(("red", "red"), ("wild", "wild"), (long, wide)),
        named.tree(),
        bw.Jumble([long, wide]).picture(),
        bw.MoonBeans([long, "Ada", wide], first=0).picture(),
    ):
        page.set_content(base64.b64decode(re.search('base64,([^"]+)', picture)[1]).decode())
        frame, words = page.locator("svg").bounding_box(), page.locator("text")
        for box in (label.bounding_box() for label in words.all()):
            assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]
            assert box["y"] >= frame["y"]
        letters = "".join(words.all_text_contents()).replace(" ", "")
        assert long.replace(" ", "") in letters and wide in letters


def test_a_board_is_drawn_where_abortsignal_has_no_any_as_in_safari_16(notebook, page):
    page.add_init_script("delete AbortSignal.any")
    book = notebook("bw.Jumble(1)").run_all()
    expect(button(book.board(), "Roll!")).to_be_visible()
    book.command("docmanager:save")
    book.open()  # Here the board is drawn before its own code has loaded.
    expect(button(book.board(), "Roll!")).to_be_visible()

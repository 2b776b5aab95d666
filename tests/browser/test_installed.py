"""The package as users install it: outside the checkout, with no Node.js."""

import json
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import distribution
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from ..package.environments import NEWEST, OLDEST, ROOT, environment, uv, without_write_access
from .hosts import LAB_FLAGS, Notebook, act, button, serve
from .students import sign_in
from .test_hosts import GAMES, play

PYODIDE = ROOT / "js" / "node_modules" / "pyodide"
#: These run once, in the main suite.
SLOW = (
    "moment balanced expert reference compiler successors ledger pig_to_a_hundred "
    "calls_only_true_mistakes luck_averages something_to_do"
)
QUICK = f"not ({' or '.join(SLOW.split())})"
SOME_TESTS = [
    "core/test_chances.py",
    "jumble/test_forecast.py",
    "widgets",
    "boards",
    "classroom",
    "lessons/test_keeping.py",
    "lessons/test_sources.py",
    "lab/test_review.py",
    "lab/test_solve.py",
    "room/test_safety.py",
]


def test_a_wheel_has_all_that_it_needs(page, tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path)
    python = environment(tmp_path, *tmp_path.glob("*.whl"))
    env = {**os.environ, "PATH": str(python.parent)}
    sheets = [python.with_name("beanwidgets"), "sheets", "--lesson=1", "--language=es"]
    subprocess.run(sheets, cwd=tmp_path, env=env, check=True)
    subprocess.run([sheets[0], "site", "--lesson=1"], cwd=tmp_path, env=env, check=True)
    (worksheet,) = tmp_path.glob("*/lesson-1-worksheet*")
    assert "Mano Loca" in worksheet.read_text(encoding="utf-8")
    with serve(["beanwidgets", "--language=es", *LAB_FLAGS], tmp_path, [python], env) as address:
        folder = tmp_path / "beanwidgets-notebooks"
        book = Notebook(page, address, folder, [GAMES[0], "bw.Lesson(1)"]).run_all()
        act(book.board(), button(book.board(), "¡Tira!").click)
        expect(book.output(1)).to_contain_text("¿Cómo te llamas?")


@pytest.mark.matrix
@pytest.mark.timeout(600)
@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_the_oldest_and_newest_that_are_allowed(version, page, tmp_path):
    """The oldest is a wheel with the oldest dependencies. The newest is from a git URL."""
    if version == OLDEST:
        uv("build", "--wheel", "--out-dir", tmp_path)
        floors = re.findall(
            r'^  "([\w-]+)>=([\d.]+)',
            (ROOT / "pyproject.toml").read_text().split("[project.opt")[0],
            re.M,
        )
        source = [
            *tmp_path.glob("*.whl"),
            *(f"{name}=={floor}" for name, floor in dict(floors[::-1]).items()),
        ]
    else:
        source = [f"beanwidgets @ git+{ROOT.as_uri()}"]
    python = environment(tmp_path, *source, "--group", "test", version=version)
    (package,) = (tmp_path / "env").glob("lib/*/site-packages/beanwidgets")
    command = without_write_access(package, python)
    (tmp_path / "bin").mkdir()
    if setpriv := shutil.which("setpriv"):
        (tmp_path / "bin" / "setpriv").symlink_to(setpriv)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env = {**os.environ, **ascii_only, "PATH": f"{python.parent}:{tmp_path / 'bin'}"}
    env["XDG_CACHE_HOME"] = str(package / "unwritable")

    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    chosen = [f"tests/{name}" for name in SOME_TESTS]
    pytest_run = [*command, "-m", "pytest", "-q", "-x", "-k", QUICK, *chosen]
    subprocess.run(pytest_run, cwd=tmp_path, env={**env, "EXAMPLES": "5"}, check=True)
    assert not list(package.rglob("*.nbi"))

    assert subprocess.check_output([python.with_name("beanwidgets"), "--version"], env=env).strip()
    subprocess.run([python.with_name("beanwidgets"), "site"], cwd=tmp_path, check=True)
    with serve(["beanwidgets", *LAB_FLAGS], tmp_path, command, env) as address:
        folder = tmp_path / "beanwidgets-notebooks"
        assert (folder / "lessons" / "1-long-run.ipynb").stat().st_mode & 0o200
        cells = ["bw.Jumble(['Zoë', bw.jumble.Leader()], seed=1, autosave='a game.json')", GAMES[1]]
        book = Notebook(page, address, folder, cells).run_all()
        for index in range(2):
            play(book.board(index))
        assert "Zoë" in (folder / "a game.json").read_text(encoding="utf-8")


def pure_markupsafe(wheels):
    """Pyodide's own host has MarkupSafe, and PyPI has no wheel for it. Its C part is optional."""
    installed = distribution("markupsafe")
    info = f"markupsafe-{installed.version}.dist-info"
    with ZipFile(wheels / f"markupsafe-{installed.version}-py3-none-any.whl", "w") as wheel:
        for file in installed.files:
            if file.suffix == ".py":
                wheel.write(file.locate(), file)
        wheel.writestr(f"{info}/METADATA", installed.read_text("METADATA"))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


def local_pyodide(folder, wheels):
    """The runtime from npm, with the packages that PyPI has for it. SciPy is not among them."""
    shutil.copytree(PYODIDE, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    wanted, packages = ["micropip", "ipython", "jedi", "numpy", "typing-extensions"], {}
    while wanted:
        name = wanted.pop().replace("_", "-")
        if name not in packages:
            packages[name] = lock["packages"][name]
            wanted += packages[name]["depends"]
    pins = [name if name == "numpy" else f"{name}=={p['version']}" for name, p in packages.items()]
    target = ["--python-version", lock["info"]["python"], "--only-binary=:all:"]
    target += ["--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32"]
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--pre", *target]
    subprocess.run([*download, "-d", folder, *pins], check=True)
    for name, package in packages.items():
        (wheel,) = (
            w
            for w in folder.glob("*.whl")
            if w.name.lower().startswith(f"{name.replace('-', '_')}-")
        )
        package.update(file_name=wheel.name, sha256=sha256(wheel.read_bytes()).hexdigest())
    (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": packages}))
    extra = ["ipywidgets", "comm", "psygnal", "jupyterlab-widgets"]
    extra += ["markdown-it-py", "mdurl", "simpleeval", "chardet", "jinja2"]
    subprocess.run([*download, "--no-binary=:none:", "-d", wheels, *extra], check=True)
    pure_markupsafe(wheels)
    return [f"--piplite-wheels={wheel}" for wheel in wheels.iterdir()]


@pytest.mark.matrix
@pytest.mark.timeout(600)
def test_a_jupyterlite_site_plays_both_games_and_a_lesson(page, tmp_path):
    python = environment(tmp_path, f"{ROOT}[lite]")
    runtime = tmp_path / "pyodide"  # JupyterLite looks for a second "pyodide" inside it.
    flags = [f"--pyodide={runtime}", *local_pyodide(runtime / "pyodide", tmp_path / "wheels")]
    site = tmp_path / "site"
    subprocess.run([python, "-m", "beanwidgets", "lite", site, *flags], cwd=tmp_path, check=True)
    assert len(list(site.glob("files/lessons/*.ipynb"))) == 18 and not list(
        site.rglob("answer-keys")
    )

    welcome = site / "files" / "welcome.ipynb"
    book = nbformat.read(welcome, 4)
    assert book.cells[1].source == "%pip install -q beanwidgets"
    # With no SciPy to fetch, the same wheel is installed without its dependencies.
    install = (
        "import piplite\n"
        "await piplite.install(['anywidget', 'numpy', 'markdown-it-py', 'simpleeval', 'chardet'])\n"
        "await piplite.install('jinja2')\n"
        "await piplite.install('beanwidgets', deps=False)"
    )
    hand_in = (
        "quiz = bw.Quiz('Lesson 1', 'Ada')\n"
        "quiz.ask('1', bw.Exercise('?', '1/6')).check('1/6')\nquiz.hand_in()"
    )
    cells = (install, "import beanwidgets as bw", *GAMES, hand_in, "bw.Lesson(6)")
    book.cells = [nbformat.v4.new_code_cell(code) for code in cells]
    nbformat.write(book, welcome)
    with serve(["http.server", "--bind=127.0.0.1", "-d", site, "{port}"], tmp_path) as address:
        page.goto(f"{address}/lab/index.html?path=welcome.ipynb")
        expect(page.get_by_text("Python (Pyodide) | Idle")).to_be_visible(timeout=180_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        expect(page.locator(".board.jumble")).to_be_attached(timeout=180_000)
        play(page.locator(".board.jumble"))
        play(page.locator(".board.moonbeans"))
        with page.expect_download() as download:
            page.get_by_role("link", name="Ada Lesson 1 answers.json").click()
        assert json.loads(download.value.path().read_text())["answers"][0]["right"]
        screen = page.locator(".lesson")
        sign_in(screen, "Ada")
        with page.expect_download() as download:
            button(screen, "Download").click()
        assert json.loads(download.value.path().read_text())["lesson"] == "Lesson 6"

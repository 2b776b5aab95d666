import asyncio
import re
import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from beanwidgets.launch import cli, notebooks

from .classroom_load import play_at_once
from .environments import ROOT, uv


def test_importing_and_playing_load_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import beanwidgets as bw\n"
        "bw.Jumble().play_out(); bw.Jumble().chance('draw'); bw.MoonBeans().chance('pair')\n"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip()
        == "{'beanwidgets'}"
    )


@pytest.mark.matrix
def test_the_engines_tests_pass_under_pyodide(tmp_path):
    uv("pip", "install", "--python", sys.executable, "--target", tmp_path, "pytest", "chardet")
    run = subprocess.run(
        ["node", "pyodide-tests.mjs", ROOT, tmp_path],
        cwd=ROOT / "js",
        text=True,
        capture_output=True,
    )
    assert run.returncode == 0 and re.search(r"\d{3} passed", run.stdout), run.stdout + run.stderr


@pytest.mark.matrix
def test_thirty_kernels_play_at_once_with_no_wrong_or_lost_move():
    assert all(waits for waits, _ in asyncio.run(play_at_once(30)))


def test_copying_never_overwrites_a_users_edits(tmp_path):
    notebooks.copy_to(tmp_path, keys=False)
    assert not list(tmp_path.rglob("answer-keys"))
    (tmp_path / "welcome.ipynb").write_text("mine")
    (tmp_path / "jumble.ipynb").unlink()
    notebooks.copy_to(tmp_path, keys=True)
    assert (tmp_path / "welcome.ipynb").read_text() == "mine"
    assert (tmp_path / "jumble.ipynb").exists() and len(list(tmp_path.glob("lessons/*/*"))) == 18


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rols"], "Did you mean 'rolls'"),
        (["sheets", "--paper", "a3"], "'a4' or 'letter'"),
        (["--dir", __file__], "--dir"),
    ],
)
def test_the_command_explains_mistakes(words, message, capsys):
    assert cli.main(words) == 1
    assert message in capsys.readouterr().err


def test_everything_can_be_imported_without_the_optional_packages():
    code = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, numba=None)\n"
        "from beanwidgets import *\n"
        "env(Jumble())"
    )
    run = subprocess.run([sys.executable, "-c", code], text=True, capture_output=True)
    assert "line 3, in <module>" in run.stderr and "pip install pettingzoo" in run.stderr


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("linux", "x86_64", "3.14", ["0.60", "0.68"]),
        ("darwin", "arm64", "3.14", ["0.60", "0.68"]),
        ("win32", "AMD64", "3.10", ["0.60", "0.68"]),
        ("darwin", "x86_64", "3.13", ["0.60"]),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "ARM64", "3.13", ["0.68"]),
        ("linux", "armv7l", "3.11", []),
        ("emscripten", "wasm32", "3.14", []),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, python, allowed):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = [
        need.specifier
        for need in map(Requirement, metadata.requires("beanwidgets"))
        if need.name == "numba" and need.marker.evaluate(place)
    ]
    assert [v for v in ("0.60", "0.68") if wanted and all(v in s for s in wanted)] == allowed


@pytest.mark.parametrize("package", ["core", "lab", "boards", "widgets", "room", "front end"])
def test_the_shared_layers_name_no_game(package):
    files = list((ROOT / "beanwidgets" / package).rglob("*.py"))
    if package == "front end":
        own = {"jumble", "moonbeans", "classroom", "shipped.ts"}
        source = [*(ROOT / "js" / "src").rglob("*.*"), *(ROOT / "js" / "styles").iterdir()]
        files = [file for file in source if own.isdisjoint(file.relative_to(ROOT).parts)]
    named = re.compile(r"jumble|moon ?beans", re.IGNORECASE)
    assert files and [f.name for f in files if named.search(f.read_text(encoding="utf-8"))] == []

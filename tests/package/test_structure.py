"""How the source is put together. pyproject.toml has the layers, which lint-imports checks."""

import re
from graphlib import TopologicalSorter

import grimp

from .environments import ROOT


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those for types alone, count too."""
    graph = grimp.build_graph("beanwidgets", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A CycleError names the circle.
    assert len(list(TopologicalSorter(imports).static_order())) > 300


def test_nothing_outside_a_games_package_asks_which_game_it_is():
    asks = re.compile(
        r"""([=!]=|\bin \(?) ?["'](jumble|moonbeans)["']|isinstance\([^)]*\b(Jumble|MoonBeans)"""
    )
    files = [*ROOT.glob("beanwidgets/**/*.py"), *ROOT.glob("js/src/**/*.ts*")]
    outside = [file for file in files if not {"jumble", "moonbeans"} & set(file.parts)]
    assert [file.name for file in outside if asks.search(file.read_text("utf-8"))] == []

import json
import re
import subprocess
import zipfile
from hashlib import sha256
from xml.etree import ElementTree

import pytest

from beanwidgets.core.errors import BeanError
from beanwidgets.core.text.languages import CHOSEN
from beanwidgets.launch import cli
from beanwidgets.web.building import downloads

from ..browser.hosts import serve, status_of
from ..package.environments import ROOT
from .every_answer import everything

OWN = "# Coins & </script>\n\n## Heads\n\nOne coin?\n\n```chance\nanswer: 1/2\n```\n"


def build(*words):
    return cli.main(["site", *map(str, words)])


def edition_in(page):
    return json.loads(re.search('id="beanwidgets-edition">(.*?)</script>', page)[1])


def contents_of(site):
    (engine,) = site.glob("files/engine-*")
    return zipfile.ZipFile(engine).read("contents.json").decode()


def test_every_lesson_puzzle_and_game_is_the_same_under_pyodide(tmp_path):
    assert build(tmp_path / "site") == 0
    found = tmp_path / "found.json"
    found.write_text(everything(contents_of(tmp_path / "site"), ""))
    here = json.loads(found.read_text())
    command = ["node", "site-tests.mjs", ROOT, tmp_path / "site" / "files", found]
    subprocess.run(command, cwd=ROOT / "js", check=True)
    there = json.loads(found.read_text())
    assert len(here["lessons"]) == 18
    for key, lesson in there["lessons"].items():
        assert lesson["judged"] and lesson["marks"][0] == lesson["marks"][1] > 0
        # The last digits of a float may differ, and each side's have been judged by the other.
        assert {**lesson, "to type": 0} == {**here["lessons"][key], "to type": 0}
    assert (there["puzzles"], there["games"]) == (here["puzzles"], here["games"])


def test_a_new_edition_changes_only_its_own_files_and_is_served_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv(CHOSEN, "en")  # --language sets it, and later tests must not find it set.
    site, own = tmp_path / "site", tmp_path / "Mes pièces.md"
    own.write_text(OWN, encoding="utf-8")
    (site / ".git").mkdir(parents=True)
    assert build(site, "--lesson", 3) == 0
    (site / "CNAME").write_text("mine")
    before = set(site.glob("files/*"))
    assert build(site, "--lesson", 3, "--lesson", own, "--language", "es") == 0
    after = set(site.glob("files/*"))
    assert {file.name.split("-")[0] for file in before ^ after} == {"engine", "manifest"}
    assert len(after) == len(before) and (site / "CNAME").exists()
    page = (site / "index.html").read_text(encoding="utf-8")
    edition = edition_in(page)
    listed = [(each["key"], each["title"][:9]) for each in edition["titles"]["es"]["lessons"]]
    assert listed == [("3", "Lección 3"), ("Mes pièces", "Coins & <")]
    assert next(iter(edition["titles"]["en"]["view"]["games"][0]["setup"]["cast"])) == "Random"
    assert (edition["home"], edition["language"]) == ("lessons", "es")
    assert list(json.loads(contents_of(site))["lessons"]) == ["3", "Mes pièces"]
    for file in [*edition["files"].values(), *edition["libraries"].values()]:
        assert sha256((site / file["path"]).read_bytes()).hexdigest()[:12] in file["path"]

    with serve(
        ["beanwidgets", "site", site, "--serve", "--no-browser", "--port={port}"], tmp_path
    ) as url:
        found = [status_of(f"{url}/{path}")[0] for path in ("", file["path"], "CNAME", "files/")]
    assert found == [200, 200, 404, 404]
    assert (site / "index.html").read_text(encoding="utf-8") == page


def test_a_scorm_zip_lists_all_of_its_files(tmp_path):
    (tmp_path / "own.md").write_text(OWN, encoding="utf-8")
    assert build(tmp_path, "--lesson", tmp_path / "own.md", "--scorm") == 0
    with zipfile.ZipFile(tmp_path / "beanwidgets-own-scorm.zip") as archive:
        manifest, names = (
            ElementTree.fromstring(archive.read("imsmanifest.xml")),
            archive.namelist(),
        )
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert manifest.findtext(".//{*}item/{*}title") == "Coins & </script>"
    listed = {file.get("href") for file in manifest.findall(".//{*}file")}
    assert listed == set(names) - {"imsmanifest.xml"} and "index.html" in listed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "holds other files"),
        (["--scorm"], "holds one lesson"),
        (["--scorm", "--lesson=1", "--lesson=2"], "holds one lesson"),
        (["--scorm", "--lesson=19"], "from 1 to 18"),
    ],
)
def test_a_bad_command_says_why_and_writes_nothing(words, cause, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert build(tmp_path, *words) == 1 and cause in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_download_is_fetched_once_and_checked_at_each_use(tmp_path, monkeypatch):
    monkeypatch.setenv(downloads.CACHE, str(tmp_path / "cache"))
    source, copy = tmp_path / "python.tgz", tmp_path / "cache" / "python.tgz"
    wanted = downloads.Download(source.as_uri(), sha256(b"right").hexdigest())
    with pytest.raises(
        BeanError, match=f"download file:.* elsewhere.*{re.escape(str(copy.parent))}"
    ):
        downloads.fetched(wanted, print)
    source.write_bytes(b"a school's filter")
    with pytest.raises(BeanError, match="something else came"):
        downloads.fetched(wanted, print)
    assert not copy.exists()
    source.write_bytes(b"right")
    downloads.fetched(wanted, print)
    copy.write_bytes(b"damaged")
    assert downloads.fetched(wanted, print) == b"right"
    source.unlink()
    assert downloads.fetched(wanted, print) == b"right"


def test_the_pinned_pyodide_is_the_one_that_is_tested():
    version = json.loads((ROOT / "js" / "package.json").read_text())["devDependencies"]["pyodide"]
    assert downloads.PYODIDE.name == f"pyodide-{version}.tgz"

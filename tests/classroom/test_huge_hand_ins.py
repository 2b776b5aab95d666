"""One student's zip costs only their own row. Each is read under a cap on time and memory."""

import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import beanwidgets as bw

READ = """
import json, resource, sys
import beanwidgets as bw
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (600_000_000, 600_000_000))
results = bw.read_class(sys.argv[1])
rows = [[row["student"], row["marks"], row["out_of"]] for row in results.rows]
print(json.dumps([rows, results.problems]))
"""


def many_files():
    return {f"{n}.json": "{}" for n in range(2001)}


def a_long_game(events=499_000):
    bw.Jumble(1, seed=1).save("game.json")
    save = json.loads(Path("game.json").read_text())
    save |= {"events": [["roll", ["wild"], "given"]] * events, "length": events}
    return {"game.json": json.dumps(save)}


def a_long_game_in_a_small_file():
    return a_long_game(50_000)


def many_labels():
    chance = random.Random(1)

    def sheet(n):
        answers = [
            {"label": f"{chance.random()}", "question": "", "typed": [], "right": False}
            for _ in range(1000)
        ]
        head = {"format": "beanwidgets answers", "version": 1, "lesson": "Quiz", "student": f"M{n}"}
        return json.dumps({**head, "answers": answers})

    return {f"{n} answers.json": sheet(n) for n in range(200)}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.skipif(sys.platform == "win32", reason="It limits a process's resources")
@pytest.mark.parametrize("shape", ["zip in a folder", "zip in a zip", "folder in a zip"])
@pytest.mark.parametrize(
    "load", [many_files, a_long_game, a_long_game_in_a_small_file, many_labels]
)
def test_it_goes_under_problems_and_the_rest_are_marked(load, shape):
    lesson = bw.Lesson(1, "Ada", "in")
    lesson.answer("1", str(lesson.questions["1"].answer))
    bw.Quiz("Quiz", "Zed", folder="in").ask("1", bw.Exercise("?", 2)).check("2")
    honest, where = {file.name: file.read_bytes() for file in Path("in").iterdir()}, "class.zip"
    if shape == "zip in a folder":
        Path(where := "in", "Mal.zip").write_bytes(zipped(load()))
    elif shape == "zip in a zip":
        Path(where).write_bytes(zipped({"Mal.zip": zipped(load()), **honest}))
    else:
        Path(where).write_bytes(zipped({f"Mal/{n}": text for n, text in load().items()} | honest))
    read = subprocess.run([sys.executable, "-c", READ, where], capture_output=True, check=True)
    rows, problems = json.loads(read.stdout)
    assert rows == [["Ada", 1, 7], ["Zed", 1, 1]]
    assert [name[:3] for name in problems] == ["Mal"]

"""A site's tab with no browser: the messages that its worker passes to Python."""

import base64
import json

from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.web.contents import Contents, LessonEntry
from beanwidgets.web.running.host import Host


class Tab:
    """Tabs with one `device` share their work, as a browser's do."""

    def __init__(self, device, link="games", *, lessons=(1, 3), bookmark=None, learner=None):
        self.folder = device / "work"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.sources = {str(key): open_source(key) for key in lessons}
        entries = {k: LessonEntry(name=s.name, text=s.text) for k, s in self.sources.items()}
        (device / "contents.json").write_text(Contents(entries).text())
        self.host = Host(str(device / "contents.json"), str(self.folder), lambda text: None)
        self.language = "en"
        self.opened = self.follow(link, bookmark=bookmark, learner=learner)

    def send(self, action, **details):
        command = {"action": action, "language": self.language, **details}
        said = json.loads(self.host.receive(json.dumps(command), True))
        self.site, self.inner = said["traits"]["site"], said["traits"]["inner"]
        return said["reply"]

    def follow(self, link, **details):
        usual = {"player": "You", "bookmark": None, "learner": None}
        return self.send("follow", link=link, **{**usual, **details})

    def do(self, action, **details):
        """In the activity that is open."""
        reply = self.send(action, to=self.site["address"], **details)
        assert "error" not in reply, reply
        return reply

    def at_step(self, action, **details):
        return self.do(action, step=self.inner["step"]["index"], **details)

    def move(self):
        board = self.inner["board"]
        if board["turn"] == "roll":
            return self.do("roll", rev=board["rev"])
        return self.do("play", rev=board["rev"], move=board["moves"][0])

    def sign_in(self, name):
        self.do("sign_in", name=name)
        return self

    def download(self):
        return self.do("download")["file"]

    def open_work(self, text, name="work.json"):
        return self.send("open_work", file=name, data=base64.b64encode(text.encode()).decode())

    def questions(self):
        source = self.sources[self.site["address"].removeprefix("lesson ")]
        return Plan(source, json.loads(self.download())["seed"]).questions

    def go_to(self, name):
        """Doing only what cannot be skipped."""
        while (step := self.inner["step"])["name"] != name:
            if not step["may_skip"] and step["to_do"]:
                self.at_step("predict", text=(step["task"]["options"] or ["7"])[0])
            self.do("go", step=step["index"] + 1)
        return self

    def answer(self, label, *wrong, right=True):
        question = self.questions()[label]
        self.go_to(question.step)
        for text in [*wrong, *[str(question.answer)] * right]:
            self.at_step("answer", text=text)
        return self

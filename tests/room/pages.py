"""A page of a room without a browser: a real WebSocket, speaking as the front end does."""

import json
import secrets
import time
from urllib.parse import parse_qs, urlsplit

from websockets.sync.client import connect

from beanwidgets.room.server.dispatcher import TOO_FAST

PATIENCE = 60


def socket_of(url):
    parts = urlsplit(url)
    return f"ws://{parts.netloc}{parts.path}socket"


def code_in(url):
    (values,) = parse_qs(urlsplit(url).query).values()
    return values[0]


class Page:
    def __init__(self, url, *, role="student", secret=None, code=None, card="", **options):
        self.url, self.role, self.options = url, role, options
        self.secret = secrets.token_hex(24) if secret is None else secret
        self.code = (code_in(url) if role == "student" else "") if code is None else code
        self.card = card
        self.name, self.sent = secrets.token_hex(4), 0
        #: Every message that has ever come.
        self.heard = []
        self.open()

    def open(self):
        self.traits, self.replies = {}, {}
        self._line = connect(socket_of(self.url), proxy=None, max_queue=None, **self.options)
        self.socket = self._line.__enter__()
        hello = {"action": "hello", "role": self.role, "secret": self.secret, "code": self.code}
        self.socket.send(json.dumps(hello | {"card": self.card}))
        return self.until(lambda: self.traits)

    def close(self):
        self._line.__exit__(None, None, None)

    def reload(self):
        self.close()
        return self.open()

    @property
    def view(self):
        return self.traits["view"]

    @property
    def inner(self):
        return self.traits["inner"]

    @property
    def step(self):
        return self.inner["step"]

    @property
    def board(self):
        if self.inner["kind"] == "lesson":
            return self.step["task"]["board"]
        return self.inner.get("board", self.inner)

    def until(self, wanted):
        end = time.monotonic() + PATIENCE
        while not wanted():
            self.heard.append(self.socket.recv(end - time.monotonic()))
            message = json.loads(self.heard[-1])
            self.traits |= message["set"]
            self.replies |= {r.get("n"): r for r in message["replies"] if "progress" not in r}
        return self

    def post(self, action, **details):
        self.sent += 1
        message = {"action": action, **details, "page": self.name, "n": self.sent}
        self.socket.send(json.dumps(message))
        return message

    def answer_to(self, message):
        self.until(lambda: message["n"] in self.replies)
        return self.replies.pop(message["n"])

    def again(self, message):
        self.socket.send(json.dumps(message))
        return self.answer_to(message)

    def refusal(self, action, **details):
        return self._patiently(action, details).get("error", "")

    def _patiently(self, action, details):
        """A test clicks faster than the room allows."""
        while (reply := self.answer_to(self.post(action, **details))).get("error") == TOO_FAST:
            time.sleep(0.1)
        return reply

    def do(self, action, **details):
        reply = self._patiently(action, details)
        assert "error" not in reply, reply
        return reply

    def look(self):
        """Have the screen drawn now, and not when the room gets round to it."""
        if self.role == "teacher":
            self.do("look")
        elif self.role == "projector":
            self.do("slide", key=self.view["slide"])
        else:
            self.do("ping")
        return self

    def at_step(self, **details):
        return {"to": self.view["inner"], "step": self.step["index"], **details}

    def on_board(self, **details):
        return {"to": self.view["inner"], "rev": self.board["rev"], **details}

    def work(self, action, **details):
        return self.do(action, **self.at_step(**details))

    def move(self, action, **details):
        return self.do(action, **self.on_board(**details))

    def skip_to(self, name):
        while self.step["name"] != name:
            if self.step["to_do"] and not self.step["may_skip"]:
                self.work("predict", text=(self.step["task"]["options"] or ["7"])[0])
            self.work("go", step=self.step["index"] + 1)
        return self

    def take_a_turn(self, choose=lambda moves: moves[0]):
        """Says whether there was one to take."""
        turn, moves = self.look().board["turn"], self.board["moves"]
        if turn == "roll":
            self.move("roll")
        elif turn == "shout":
            self.move("shout", seat=moves[0])
        elif moves:
            self.move("play", move=choose(moves))
        return turn not in ("wait", "over")


def play_out(*pages, choose=lambda moves: moves[0]):
    while sum(page.take_a_turn(choose) for page in pages):
        pass
    assert all(page.board["turn"] == "over" for page in pages)

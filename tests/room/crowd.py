"""Many students at once, each a real WebSocket client that does whatever its screen offers."""

import asyncio
import json
import random
import secrets
import time

from websockets.asyncio.client import connect

from .pages import code_in, socket_of


class Pupil:
    def __init__(self, url, number, *, role="student", secret=None):
        self.url, self.name, self.role = url, f"Student {number}", role
        self.secret, self.chance = secret or secrets.token_hex(24), random.Random(number)
        self.sent = 0

    async def open(self):
        self.traits, self._answers = {}, {}
        self.socket = await connect(socket_of(self.url), proxy=None, open_timeout=60)
        hello = {"action": "hello", "role": self.role, "secret": self.secret}
        await self.socket.send(json.dumps({**hello, "code": code_in(self.url)}))
        self.traits |= json.loads(await self.socket.recv())["set"]
        self._listening = asyncio.create_task(self._listen())

    async def close(self):
        self._listening.cancel()
        await asyncio.gather(self._listening, self.socket.close(), return_exceptions=True)

    async def _listen(self):
        async for text in self.socket:
            message = json.loads(text)
            self.traits |= message["set"]
            for reply in message["replies"]:
                if "progress" not in reply:
                    self._answers.pop(reply["n"]).set_result(reply)

    async def do(self, action, **details):
        """Returns the seconds until the answer came, with the screen that it gave."""
        self.sent += 1
        answer = self._answers[self.sent] = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.socket.send(
            json.dumps({"action": action, **details, "page": "p", "n": self.sent})
        )
        reply = await asyncio.wait_for(answer, 600)
        assert "error" not in reply, (action, details, reply)
        return time.perf_counter() - began

    async def act(self):
        return await self.do(**self.next_command())

    def next_command(self):
        view, inner = self.traits["view"], self.traits["inner"]
        if not view["inner"]:
            return {"action": "hand", "up": not view["hand_up"]}
        if inner["kind"] == "lesson":
            command = {"step": inner["step"]["index"], **self._in_the_lesson(inner)}
        elif inner["kind"] == "practice":
            command = {"action": "next", "step": inner["number"]}
        else:
            command = self._on_the_board(inner)
        if command is None:  # It is somebody else's turn, so they look at another's chances.
            seat = self.chance.randrange(len(inner["players"]))
            wanted = {"show_chances": True, "memory_aid": False, "within": 1, "chances_for": seat}
            return {"action": "help", **wanted}
        return {"to": view["inner"], **command}

    def _in_the_lesson(self, lesson):
        step, chance = lesson["step"], self.chance
        task = step["task"]
        if task and task["kind"] == "finish":
            return {"action": "go", "step": chance.randrange(step["index"])}
        if not step["to_do"]:
            return {"action": "go", "step": step["index"] + 1}
        if task["kind"] == "prediction":
            return {"action": "predict", "text": chance.choice(task["options"] or "345678")}
        if task["kind"] == "rolls":
            return {"action": "count", "text": chance.choice("123456")}
        if task["kind"] == "experiment":
            many = chance.choice(task["buttons"])[0]
            return {"action": "run", "rev": task["trials"], "many": many, "which": 0}
        if task["kind"] == "writing":
            return {"action": "draft", "text": "A die has no memory. " * 8}
        if task["kind"] == "play":
            return self._on_the_board(task["board"])
        if task["may_see_solution"]:
            return {"action": "solution"}
        if task["form"] in ("cells", "tree"):
            return {"action": "go", "step": step["index"] + 1}
        return {"action": "answer", "text": chance.choice(task["options"] or ["1/6", "2/6", "3/5"])}

    def _on_the_board(self, board):
        if board["kind"] == "review":
            return {"action": "close_review"}
        turn, moves, at = board["turn"], board["moves"], {"rev": board["rev"]}
        if turn in ("over", "roll"):
            return {"action": "again" if turn == "over" else "roll", **at}
        if turn == "shout":
            return {"action": "shout", "seat": moves[0], **at}
        return {"action": "play", "move": self.chance.choice(moves), **at} if moves else None

    def seen(self):
        """All on the screen that must outlast the server."""
        view, inner = self.traits["view"], self.traits["inner"]
        return view["name"], view["inner"], view["hand_up"], lasting(inner)


def lasting(view):
    passing = ("epoch", "frames", "last", "notice", "chances", "earlier", "rematch")
    if isinstance(view, dict):
        if view.get("kind") == "question" and view["right"] is None:
            passing += ("typed", "reply")  # Why an answer cannot be read is shown, and never saved.
        return {key: lasting(value) for key, value in view.items() if key not in passing}
    return view


async def assemble(room, size):
    """A teacher, and a class of which a fifth play each game, at tables of three."""
    teacher = Pupil(room.url, 0, role="teacher", secret=room.teacher_url.partition("#")[2])
    pupils = [Pupil(room.url, number) for number in range(1, size + 1)]
    await teacher.open()
    for pupil in pupils:
        await pupil.open()
        await pupil.do("join", name=pupil.name)
    for place, game in enumerate(("jumble", "moonbeans")):
        seated = list(range(1 + place, size + 1, 5))
        await teacher.do("seat", students=seated, game=game, bots=[None] * 3, settings={})
    await settle(pupils)
    return teacher, pupils


async def settle(pupils):
    """Until every screen shows all that the others have done."""
    await asyncio.gather(*(pupil.do("ping") for pupil in pupils))

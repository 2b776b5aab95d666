import assert from "node:assert/strict";
import { test } from "node:test";
import { Socket } from "../src/room/socket";

/** A browser tab, in which the test plays the room. `open` is a load of the page. */
function tab(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: 1e6 });
  const [wires, answers, stored] = [[], [], new Map()];
  class Wire {
    static OPEN = 1;
    sent = [];
    constructor() {
      wires.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
    }
    accept() {
      this.readyState = Wire.OPEN;
      this.onopen();
      this.reply();
    }
    reply(...replies) {
      this.onmessage({ data: JSON.stringify({ set: {}, replies }) });
    }
    get actions() {
      return this.sent.map(({ action }) => action);
    }
  }
  Object.assign(globalThis, {
    window: globalThis,
    addEventListener() {},
    document: { addEventListener() {} },
    location: { href: "http://room.example/" },
    sessionStorage: { getItem: (key) => stored.get(key), setItem: (...pair) => stored.set(...pair) },
    WebSocket: Wire,
  });
  function open(keepAs = "kept") {
    const greet = () => [{ action: "hello" }];
    const socket = new Socket({ greet, changed() {}, answered: (a) => answers.push(a), keepAs });
    socket.connect();
    wires.at(-1).accept();
    return socket;
  }
  const drop = (code = 1006) => wires.at(-1).onclose({ code, reason: "" });
  function mend() {
    t.mock.timers.tick(3000);
    wires.at(-1).accept();
    return wires.at(-1);
  }
  return { open, drop, mend, wires, answers };
}

test("a command is sent again, with its number, until it is answered", (t) => {
  const { open, drop, mend, wires } = tab(t);
  const socket = open();
  socket.send({ action: "one" });
  socket.send({ action: "two" });
  const [, one, two] = wires[0].sent;
  wires[0].reply(one, { ...two, retry: true });
  drop();
  assert.deepEqual(mend().sent, [{ action: "hello" }, { ...two, late: true }]);
  wires[1].reply(two);
  assert.equal(socket.backlog, 0);
});

test("taps made off line survive a reload", (t) => {
  const { open, drop, wires } = tab(t);
  const socket = open();
  drop();
  socket.send({ action: "tap" });
  assert.equal(open().backlog, 1);
  assert.deepEqual(wires.at(-1).actions, ["hello", "tap"]);
});

test("typing off line is kept as one draft, which follows on from the last that was seen", (t) => {
  const { open, drop, mend } = tab(t);
  const socket = open();
  drop();
  for (const after of [1, 2, 3]) socket.send({ action: "draft", step: 4, after, text: `${after}` });
  const drafts = mend().sent.slice(1);
  assert.deepEqual(drafts.map(({ text, after }) => [text, after]), [["3", 1]]);
});

test("a teacher's command is refused off line, and never done later", async (t) => {
  const { open, drop, mend, answers } = tab(t);
  const socket = open(null);
  drop();
  socket.send({ action: "remove", id: "7" });
  await null;
  assert.match(answers[0].error, /not done/);
  assert.deepEqual(mend().actions, ["hello"]);
});

test("a kept command that is then refused is told of", (t) => {
  const { open, drop, mend } = tab(t);
  const socket = open();
  drop();
  socket.send({ action: "tap" });
  const wire = mend();
  wire.reply({ ...wire.sent[1], error: "You were removed." });
  assert.equal(socket.dropped, "You were removed.");
});

test("a silent connection is pinged, given up, and made again", (t) => {
  const { open, wires } = tab(t);
  open();
  for (let second = 0; second < 20; second++) t.mock.timers.tick(1000);
  assert.deepEqual([wires[0].actions, wires.length], [["hello", "ping"], 2]);
});

test("a page that is sent away stays away", (t) => {
  const { open, drop, wires } = tab(t);
  const socket = open();
  drop(4001);
  t.mock.timers.tick(60_000);
  assert.deepEqual([socket.status, wires.length], ["ended", 1]);
});

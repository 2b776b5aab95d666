import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../src/link";

globalThis.window = globalThis;

/** A link, to a widget and a kernel that the test plays. */
function linked(t, traits = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, listeners, slots] = [[], new Map(), new Set()];
  const signal = { connect: (slot) => slots.add(slot), disconnect: (slot) => slots.delete(slot) };
  const kernel = { status: "idle", connectionStatus: "connected", statusChanged: signal };
  const link = new Link({
    get: (key) => traits[key],
    send: (message) => sent.push(message),
    on: (event, callback) => listeners.set(event, callback),
    off: (event) => listeners.delete(event),
    widget_manager: { kernel },
  });
  return {
    link,
    listeners,
    slots,
    actions: () => sent.map(({ action }) => action),
    answer: (reply = {}) => listeners.get("msg:custom")({ id: sent.at(-1).id, ...reply }),
    changeKernel(change) {
      Object.assign(kernel, change);
      for (const slot of slots) slot();
    },
  };
}

test("clicks are dropped until the first is answered", (t) => {
  const { link, actions, answer } = linked(t);
  link.ask({ action: "one" });
  link.ask({ action: "two" });
  answer({ id: "another view's" });
  link.ask({ action: "three" });
  answer();
  link.ask({ action: "four" });
  assert.deepEqual(actions(), ["one", "four"]);
});

test("a tally's taps all count, however fast they come", (t) => {
  const { link, actions } = linked(t);
  for (const action of ["a", "b", "c"]) link.tell({ action });
  assert.deepEqual(actions(), ["a", "b", "c"]);
});

test("a slow answer is announced, and progress does not end the wait", (t) => {
  const { link, answer } = linked(t);
  link.ask({ action: "review" });
  t.mock.timers.tick(1000);
  assert.equal(link.health, "fine");
  t.mock.timers.tick(500);
  answer({ progress: "Half way" });
  assert.deepEqual([link.health, link.progress, link.busy], ["slow", "Half way", true]);
  answer();
  assert.deepEqual([link.health, link.progress, link.busy], ["fine", "", false]);
});

test("an error is shown, and what was to follow does not", (t) => {
  const { link, answer } = linked(t);
  const done = t.mock.fn();
  link.ask({ action: "flip" }, done);
  answer({ error: "That slot is empty." });
  assert.deepEqual([link.error, done.mock.callCount()], ["That slot is empty.", 0]);
  link.ask({ action: "flip" }, done);
  answer();
  assert.deepEqual([link.error, done.mock.callCount()], ["", 1]);
});

test("Python thinks a slice at a time, while somebody watches and no finger is down", (t) => {
  const { link, actions, answer } = linked(t, { working: true });
  const view = {};
  link.dismiss();
  assert.deepEqual(actions(), []);
  link.watch(view, true);
  link.dismiss();
  link.expectClick();
  answer();
  assert.deepEqual(actions(), ["think"]);
  t.mock.timers.tick(300);
  link.watch(view, false);
  answer();
  assert.deepEqual(actions(), ["think", "think"]);
});

test("polls do not pile up behind a busy cell", (t) => {
  const { link, actions, answer } = linked(t);
  link.poll({ action: "first" });
  link.poll({ action: "second" });
  answer();
  link.poll({ action: "third" });
  assert.deepEqual(actions(), ["first", "third"]);
});

test("a mended connection frees the board, and asks for what was missed", (t) => {
  const { link, actions, changeKernel } = linked(t);
  link.ask({ action: "roll" });
  changeKernel({ connectionStatus: "connecting" });
  assert.equal(link.health, "offline");
  changeKernel({ connectionStatus: "connected" });
  assert.deepEqual([link.health, link.busy, actions()], ["fine", false, ["roll", "resend"]]);
});

test("nothing is sent to a kernel that has restarted", (t) => {
  const { link, actions, changeKernel } = linked(t);
  changeKernel({ status: "restarting" });
  changeKernel({ status: "idle" });
  for (const method of ["ask", "tell", "post", "poll"]) link[method]({ action: method });
  assert.deepEqual([link.health, actions()], ["gone", []]);
});

test("a closed link leaves no listener behind", (t) => {
  const { link, listeners, slots } = linked(t);
  assert.ok(listeners.size && slots.size);
  link.close();
  assert.deepEqual([listeners.size, slots.size], [0, 0]);
});

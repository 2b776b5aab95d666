import assert from "node:assert/strict";
import { test } from "node:test";
import { Reel, shots } from "../src/board/playback";

const BEATS = { roll: 500 };
const frame = (at, beat = "roll") => ({ at, beat, text: `Event ${at}`, change: { at } });
const viewOf = (frames, epoch = 0) => ({ frames, epoch, status: "Your turn", chances: ["1/6"] });
const queued = (reel) => reel.queue.map(({ at }) => at);
const heard = (reel) => reel.spoken.map(({ text }) => text);

function playing(frames) {
  const view = viewOf(frames);
  const reel = new Reel(view, BEATS);
  reel.load(view);
  return reel;
}

test("each shot has the table as the frames so far have left it", () => {
  const tables = shots([{ change: { a: 1, b: 1 } }, { change: { b: 2 } }]).map((s) => s.table);
  assert.deepEqual(tables, [{ a: 1, b: 1 }, { a: 1, b: 2 }]);
});

test("the chances wait until every event has been shown", () => {
  const reel = playing([frame(0), frame(1)]);
  reel.advance(1);
  assert.equal(reel.settled.chances, null);
  reel.advance(1);
  assert.deepEqual(reel.settled.chances, ["1/6"]);
});

test("each event is shown and heard once, though views overlap or are skipped", () => {
  const reel = playing([frame(0), frame(1)]);
  reel.load(viewOf([frame(1), frame(2)]));
  assert.deepEqual(queued(reel), [0, 1, 2]);
  reel.advance(3);
  reel.load(viewOf([frame(2)]));
  assert.deepEqual(heard(reel), ["Event 0", "Event 1", "Event 2", "Your turn"]);
});

test("an event with no beat is heard, and takes no time", () => {
  const reel = playing([frame(0, "quiet"), frame(1)]);
  assert.deepEqual([queued(reel), heard(reel)], [[1], ["Event 0", "Event 1"]]);
});

test("an undo drops what was still to be shown", () => {
  const reel = playing([frame(5), frame(6)]);
  reel.load(viewOf([frame(2)], 1));
  assert.deepEqual(queued(reel), [2]);
});

test("a board that is far behind jumps to the present", () => {
  const reel = playing(Array.from({ length: 100 }, (_, at) => frame(at)));
  reel.load(viewOf([frame(100)]));
  assert.deepEqual(queued(reel), [100]);
});

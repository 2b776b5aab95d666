import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import sample from "../../tests/samples/records-v1.json";
import { countGame, countPuzzle, currentPlayer, forget, playAs, records, rename, tallyOf } from "../src/picker/records";

const KEY = "beanwidgets:records";
const stored = new Map();
globalThis.window = new EventTarget();
globalThis.localStorage = { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) };
beforeEach(() => stored.clear());

const [ADA, BEN] = ["Ada", "Ben"].map((name) => ({ name, bot: null }));
const [PIP, FUDGE] = ["Random", "Leader"].map((bot) => ({ name: "", bot }));
const finish = (id, players, winners, aided = false) =>
  countGame({ game: "race", setup: { players }, aided }, { id, winners });
function recordOf(name, { bot }) {
  playAs(name);
  const { won, lost, drawn, helped } = tallyOf(currentPlayer(), "race", bot);
  return [won, lost, drawn, helped];
}

test("version 1 opens whole, and stays whole after a change", () => {
  stored.set(KEY, JSON.stringify(sample));
  assert.deepEqual(records(), sample);
  playAs("You");
  assert.deepEqual(JSON.parse(stored.get(KEY)), { ...sample, current: "You" });
});

test("a deal is counted once, however it is reloaded or undone", () => {
  finish("a", [ADA, PIP], [1]);
  finish("a", [ADA, PIP], [0]);
  finish("b", [ADA, PIP], [0], true);
  finish("c", [ADA, PIP], [0, 1]);
  assert.deepEqual(recordOf("Ada", PIP), [1, 1, 1, 1]);
});

test("a game that somebody else won counts for neither", () => {
  finish("a", [ADA, BEN, PIP, FUDGE], [3]);
  finish("b", [ADA, BEN, PIP, PIP], [1]);
  assert.deepEqual(recordOf("Ada", FUDGE), [0, 1, 0, 0]);
  assert.deepEqual(recordOf("Ada", PIP), [0, 0, 0, 0]);
  assert.deepEqual(recordOf("Ben", PIP), [1, 0, 0, 0]);
});

test("a name typed another way is the same child, and deleting one leaves the others", () => {
  for (const [name, puzzle] of [["Zoë", "a"], [" zoe ", "b"], ["__proto__", "c"]]) {
    playAs(name);
    countPuzzle(puzzle);
  }
  const solved = () => records().players.map(({ puzzles }) => puzzles.join(""));
  assert.deepEqual(solved(), ["ab", "c"]);
  forget("ZOE");
  assert.deepEqual(solved(), ["c"]);
});

test("mending a mistyped name joins its record to the right one", () => {
  finish("a", [ADA, PIP], [0]);
  finish("b", [{ name: "Aad", bot: null }, PIP], [1]);
  playAs("Aad");
  countPuzzle("a");
  rename("ada");
  assert.deepEqual(records().players.map(({ name, puzzles }) => [name, puzzles]), [["Ada", ["a"]]]);
  assert.deepEqual(recordOf("Ada", PIP), [1, 1, 0, 0]);
});

test("rubbish in storage is an empty record", () => {
  for (const rubbish of ["{", "7", '{"players": [null, {}], "current": 3}']) {
    stored.set(KEY, rubbish);
    assert.deepEqual(currentPlayer(), { name: "You", against: {}, puzzles: [] });
  }
});

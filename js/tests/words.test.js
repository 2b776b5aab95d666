import assert from "node:assert/strict";
import { test } from "node:test";
import spanish from "../../beanwidgets/locale/es/front-end.json";
import { bestOf, listing, numeric, speak, tr } from "../src/words";

const speakSpanish = () => speak({ language: "es", catalogue: JSON.stringify(spanish) });
const students = (n) => tr.plural("{n} student", "{n} students", n);
const said = () => [students(1), students(0), numeric("1,234.5 or 25%"), listing(["Ana", "Luis", "Inés"])];

test("plurals, numbers and lists are the reader's", () => {
  speakSpanish();
  assert.deepEqual(said(), ["1 estudiante", "0 estudiantes", "1\u00a0234,5 or 25\u00a0%", "Ana, Luis e Inés"]);
  speak(null);
  assert.deepEqual(said(), ["1 student", "0 students", "1,234.5 or 25%", "Ana, Luis and Inés"]);
});

test("a name is only text, and one that runs right to left is kept apart", () => {
  speakSpanish();
  assert.equal(tr("{name} won!", { name: "$& {name}" }), "¡$& {name} ganó!");
  assert.equal(tr("{name} won!", { name: "ليلى" }), "¡\u2068ليلى\u2069 ganó!");
});

test("the browser's first language that is on offer is chosen", () => {
  assert.equal(bestOf(["fi", "es-MX", "en"], ["en", "es"]), "es");
  assert.equal(bestOf(["fi"], ["en", "es"]), undefined);
});

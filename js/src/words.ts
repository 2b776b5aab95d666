// The front end's messages. English is written in the code, and Python sends any other language.
// scripts/make_words.py finds each call, so a message must be written out, and never built up.
import type { Words } from "./types";

type Values = Record<string, string | number | null | undefined>;

interface Catalogue {
  /** A digit for each number from 0 to 199: which of a plural's forms it takes. */
  plurals: string;
  /** By the English, after any context and a \x04. Each has one form, or a plural's several. */
  messages: Record<string, string[]>;
}

const ENGLISH: Catalogue = { plurals: "", messages: {} };
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

let catalogue = ENGLISH;
let source = "";
let code = "en";

/** Say everything in this language from now on. */
export function speak(words: Words | null | undefined): void {
  code = words?.language ?? "en";
  if ((words?.catalogue ?? "") === source) return;
  source = words?.catalogue ?? "";
  catalogue = source ? JSON.parse(source) : ENGLISH;
}

/** The first of the browser's languages that is on offer. "es-MX" counts as "es". */
export function bestOf(wanted: readonly string[], offered: string[]): string | undefined {
  const tags = wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0] ?? ""]);
  return tags.find((tag) => offered.includes(tag));
}

/** Unicode's isolates keep an Arabic or Hebrew name from reordering the words around it. */
export const isolated = (text: string) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const filled = (message: string, values: Values = {}) =>
  message.replace(/\{(\w+)\}/g, (_, name: string) => isolated(String(values[name] ?? "")));

/** A whole sentence or label, with a value for each {name} in it. */
export function tr(english: string, values?: Values): string {
  return filled(catalogue.messages[english]?.[0] ?? english, values);
}

/** A message that depends on a number, which it calls {n}. */
tr.plural = (one: string, many: string, n: number, values?: Values): string => {
  const whole = Number.isInteger(n) ? Math.abs(n) : 2;
  const form = Number(catalogue.plurals[whole < 100 ? whole : 100 + (whole % 100)]);
  const message = catalogue.messages[one]?.[form] ?? (n === 1 ? one : many);
  return filled(message, { ...values, n: numeric(n.toLocaleString("en")) });
};

/** A message that is told apart from the same English in another sense. */
tr.as = (context: string, english: string, values?: Values): string =>
  filled(catalogue.messages[`${context}\x04${english}`]?.[0] ?? english, values);

/** What a face or a kind of token is called. Its identifier, such as "red", never changes. */
export const pieceName = (kind: string) => catalogue.messages[`piece\x04${kind}`]?.[0] ?? kind;

/** Numbers that are written the English way, punctuated in the reader's. */
export function numeric(figures: string | number): string {
  const marks = { ".": tr.as("decimal mark", "."), ",": tr.as("thousands mark", ",") };
  return String(figures).replace(/(\d+(?:,\d{3})*(?:\.\d+)?)(%?)/g, (_, digits: string, sign) => {
    const number = digits.replace(/[.,]/g, (mark) => marks[mark as "." | ","]);
    return sign ? tr.as("percentage", "{number}%", { number }) : number;
  });
}

/** A list as in a sentence: a, b and c. */
export function listing(items: string[], type: Intl.ListFormatType = "conjunction"): string {
  // British English has no comma before its "and".
  const locale = code === "en" ? "en-GB" : code.replace("_", "-");
  return new Intl.ListFormat(locale, { type }).format(items.map(isolated));
}

/** Python speaks to a player of this name in the second person, whatever the language. */
export const YOU = "You";

// Building a chance model. It is one line of JSON in a draft, which Python checks.

import { useState } from "preact/hooks";
import type { Draft } from "../lesson/draft";
import type { ModelEditor as Editor, ModelData } from "../lesson/types";
import { Button, Choice, Switch } from "../parts";
import { pieceName, tr } from "../words";
import { Device, type Parts, Piece, Tray } from "./devices";

const [MOST_KINDS, MOST_WEIGHT, MOST_DRAWS] = [20, 10_000, 500];
const COLOURS = ["red", "blue", "yellow", "green", "orange", "violet", "black"];

const firstParts = (device: string): Parts =>
  device === "coin"
    ? [
        ["heads", 1],
        ["tails", 1],
      ]
    : [1, 2, 3, 4, 5, 6].map((face) => [`${face}`, 1]);

function modelIn(text: string, editor: Editor): ModelData {
  try {
    const model: ModelData = JSON.parse(text);
    return model.parts.length && !editor.hidden ? model : { ...model, parts: editor.start.parts };
  } catch {
    return editor.start;
  }
}

/** A whole number, with buttons for fingers. It may be empty while it is being typed. */
function Stepper(props: {
  label: string;
  value: number;
  low: number;
  high: number;
  set: (value: number) => void;
}) {
  const { label, value, low, high } = props;
  const [isEmpty, setEmpty] = useState(false);
  const set = (wanted: number) => props.set(Math.max(low, Math.min(high, wanted)));
  return (
    <span class="stepper">
      <Button
        repeats
        off={value <= low}
        aria-label={tr("{label}: one fewer", { label })}
        onClick={() => set(value - 1)}
      >
        −
      </Button>
      <input
        inputMode="numeric"
        aria-label={label}
        value={isEmpty ? "" : value}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={() => setEmpty(false)}
        onInput={(event) => {
          const digits = event.currentTarget.value.replace(/\D/g, "");
          setEmpty(digits === "");
          if (digits) set(Number(digits));
        }}
      />
      <Button
        repeats
        off={value >= high}
        aria-label={tr("{label}: one more", { label })}
        onClick={() => set(value + 1)}
      >
        +
      </Button>
    </span>
  );
}

function nextLabel(parts: Parts): string {
  const taken = parts.map(([label]) => label);
  const numbers = taken.map(Number);
  if (numbers.every(Number.isFinite)) return `${Math.floor(Math.max(...numbers)) + 1}`;
  const wanted = taken.some((label) => COLOURS.includes(label)) ? COLOURS : [];
  return [...wanted, ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((each) => !taken.includes(each)) ?? "";
}

/** `drawn` is what a sample has shown so far, as it is run slowly. */
export function ModelEditor(props: { editor: Editor; draft: Draft; drawn?: string[] }) {
  const { editor, draft, drawn = [] } = props;
  const model = modelIn(draft.text, editor);
  const { device, parts, measure } = model;
  const may = (what: Editor["may_change"][number]) => editor.may_change.includes(what);
  const change = (changes: Partial<ModelData>) =>
    draft.set(JSON.stringify({ ...model, ...changes }));
  const setPart = (at: number, label: string, weight: number) =>
    change({ parts: parts.map((part, i) => (i === at ? [label, weight] : part)) });
  const known: Record<string, string> = { heads: tr("heads"), tails: tr("tails"), ...editor.names };
  const nameOf = (label: string) =>
    Object.hasOwn(known, label) ? `${known[label]}` : pieceName(label);
  const setDevice = (to: ModelData["device"]) =>
    change({
      device: to,
      replace: to !== "bag" || model.replace,
      ...(may("kinds") && (to === "coin" || to === "die") && { parts: firstParts(to), target: 0 }),
    });
  const devices = { spinner: tr("Spinner"), bag: tr("Bag"), die: tr("Die"), coin: tr("Coin") };
  const measures = {
    result: tr("What came up"),
    count: tr("How many are…"),
    total: tr("Total"),
    mean: tr("Mean"),
    wait: tr("Draws until…"),
    same: tr("Are they all the same?"),
  };
  const target = Math.min(model.target, parts.length - 1);
  const hasTarget = measure === "count" || measure === "wait";
  const setParts = may("weights") ? (to: Parts) => change({ parts: to }) : undefined;
  return (
    <div class="model">
      {may("device") && (
        <div class="tabs">
          {Object.entries(devices).map(([name, words]) => (
            <Button
              key={name}
              aria-pressed={name === device}
              onClick={() => name !== device && setDevice(name as typeof device)}
            >
              {words}
            </Button>
          ))}
        </div>
      )}
      <Device {...{ model, nameOf, drawn, setParts }} hidden={editor.hidden} />
      {may("weights") && (
        <ul class="kinds">
          {parts.map(([label, weight], at) => (
            <li key={at}>
              <Tray
                name={nameOf(label)}
                add={() => setPart(at, label, Math.min(MOST_WEIGHT, weight + 1))}
              >
                <Piece {...{ label, at, device, nameOf }} />
              </Tray>
              {may("kinds") ? (
                <input
                  class="kind-name"
                  aria-label={tr("Name of kind {number}", { number: at + 1 })}
                  maxLength={24}
                  value={nameOf(label)}
                  onInput={(event) => setPart(at, event.currentTarget.value, weight)}
                />
              ) : (
                <span class="kind-name">{nameOf(label)}</span>
              )}
              <Stepper
                label={nameOf(label)}
                value={weight}
                low={0}
                high={MOST_WEIGHT}
                set={(to) => setPart(at, label, to)}
              />
              {may("kinds") && parts.length > 1 && (
                <Button
                  aria-label={tr("Remove {name}", { name: nameOf(label) })}
                  onClick={() =>
                    change({
                      parts: parts.filter((_, i) => i !== at),
                      target: target - Number(at <= target && target > 0),
                    })
                  }
                >
                  ×
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      <div class="plan">
        {may("kinds") && device !== "coin" && parts.length < MOST_KINDS && (
          <Button onClick={() => change({ parts: [...parts, [nextLabel(parts), 1]] })}>
            {tr("Add a kind")}
          </Button>
        )}
        {measure !== "wait" && (may("draws") || model.draws > 1) && (
          <span class="draws">
            {tr("Draws")}
            {may("draws") ? (
              <Stepper
                label={tr("Draws")}
                value={model.draws}
                low={1}
                high={MOST_DRAWS}
                set={(draws) => change({ draws })}
              />
            ) : (
              <b>{model.draws}</b>
            )}
          </span>
        )}
        {device === "bag" &&
          (may("draws") ? (
            <Switch
              label={tr("Put each one back")}
              on={model.replace}
              set={(replace) => change({ replace })}
            />
          ) : (
            (model.draws > 1 || measure === "wait") && (
              <span>
                {model.replace ? tr("Each one is put back.") : tr("Nothing is put back.")}
              </span>
            )
          ))}
        {may("measure") && (
          <Choice
            label={tr("Measure")}
            value={measure}
            options={Object.entries(measures)}
            set={(to) => change({ measure: to as typeof measure })}
          />
        )}
        {may("measure") && hasTarget && (
          <Choice
            label={tr("Which kind")}
            value={`${target}`}
            options={parts.map(([label], at): [string, string] => [`${at}`, nameOf(label)])}
            set={(at) => change({ target: Number(at) })}
          />
        )}
      </div>
    </div>
  );
}

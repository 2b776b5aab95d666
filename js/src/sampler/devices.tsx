// A spinner whose sectors are dragged, a bag that is dropped into, and a die or a coin.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ModelData } from "../lesson/types";
import { Art, Bar, isDrawn } from "../parts";
import { listing, tr } from "../words";

export type Parts = ModelData["parts"];

interface Props {
  model: ModelData;
  nameOf: (label: string) => string;
  /** What this sample has shown so far. */
  drawn: string[];
  /** Given if the weights may be changed. */
  setParts?: (parts: Parts) => void;
}

const SHADES = 6;
/** A spinner is cut at least this finely when it is dragged, and shows its cuts up to the second. */
const [FEWEST_CUTS, MOST_CUTS] = [10, 60];
const MOST_IN_SIGHT = 48;

const totalOf = (parts: Parts) => parts.reduce((sum, [, weight]) => sum + weight, 0);
const described = ({ model, nameOf }: Props) =>
  listing(model.parts.map(([label, weight]) => `${weight} × ${nameOf(label)}`));

export function Piece(props: {
  label: string;
  at: number;
  device: string;
  nameOf: Props["nameOf"];
}) {
  const { label, at, device } = props;
  if (isDrawn(label)) return <Art name={label} />;
  const name = props.nameOf(label);
  return (
    <span class={`chip of-${device} shade-${at % SHADES}`} aria-hidden="true">
      {name.length > 3 && !Number.isFinite(Number(name)) ? [...name][0]?.toUpperCase() : name}
    </span>
  );
}

/** A piece that is pressed, or carried to the device, to add one of it. */
export function Tray(props: { name: string; add: () => void; children: ComponentChildren }) {
  const [carried, carry] = useState<[number, number] | null>(null);
  const from = useRef([0, 0]);
  const follow = (event: PointerEvent) =>
    carried &&
    carry([event.clientX - (from.current[0] ?? 0), event.clientY - (from.current[1] ?? 0)]);
  const lift = (event: PointerEvent) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    from.current = [event.clientX, event.clientY];
    carry([0, 0]);
  };
  const drop = ({ currentTarget, clientX: x, clientY: y }: PointerEvent) => {
    const box = (currentTarget as Element)
      .closest(".model")
      ?.querySelector(".device")
      ?.getBoundingClientRect();
    const isOver = box && x > box.left && x < box.right && y > box.top && y < box.bottom;
    if (carried && (isOver || Math.hypot(...carried) < 8)) props.add();
  };
  return (
    <button
      type="button"
      class="tray"
      aria-label={tr("Add {name}", { name: props.name })}
      onClick={(event) => event.detail === 0 && props.add()}
      onPointerDown={lift}
      onPointerMove={follow}
      onPointerUp={drop}
      onLostPointerCapture={() => carry(null)}
    >
      <span style={{ translate: carried ? `${carried[0]}px ${carried[1]}px` : "0 0" }}>
        {props.children}
      </span>
    </button>
  );
}

const at = (turn: number, reach: number) => [
  reach * Math.sin(2 * Math.PI * turn),
  -reach * Math.cos(2 * Math.PI * turn),
];

/** The edge after sector `edge` goes to that part of a turn. The total stays the same. */
function withEdgeAt(parts: Parts, edge: number, turn: number): Parts {
  const finer = Math.ceil(FEWEST_CUTS / totalOf(parts));
  const weights = parts.map(([, weight]) => weight * finer);
  const [before, both] = [
    finer * totalOf(parts.slice(0, edge)),
    finer * totalOf(parts.slice(edge, edge + 2)),
  ];
  const own = Math.max(0, Math.min(both, Math.round(turn * finer * totalOf(parts)) - before));
  weights.splice(edge, 2, own, both - own);
  return parts.map(([label], i) => [label, weights[i] ?? 0]);
}

function Spinner(props: Props) {
  const { model, nameOf, drawn, setParts } = props;
  const { parts } = model;
  const total = totalOf(parts) || 1;
  const start = (i: number) => totalOf(parts.slice(0, i)) / total;
  const held = useRef<number | null>(null);
  const drag = (event: PointerEvent) => {
    const svg = event.currentTarget as Element;
    const { left, top, width } = svg.getBoundingClientRect();
    const angle = Math.atan2(event.clientX - left - width / 2, top + width / 2 - event.clientY);
    const turn = (angle / 2 / Math.PI + 1) % 1;
    if (event.type === "pointerdown") {
      // Of edges that lie together, take the one that can move towards the finger.
      const gaps = parts.slice(1).map((_, i) => Math.abs(start(i + 1) - turn));
      const first = gaps.indexOf(Math.min(...gaps));
      held.current = turn > start(first + 1) ? gaps.lastIndexOf(Math.min(...gaps)) : first;
      svg.setPointerCapture(event.pointerId);
    }
    if (held.current !== null && held.current >= 0 && totalOf(parts))
      setParts?.(withEdgeAt(parts, held.current, turn));
  };
  // The needle goes round twice more for each draw, and stops somewhere within its sector.
  const needle = useRef({ drawn: [] as string[], turns: 0 }).current;
  const landed = parts.findIndex(([label, weight]) => weight && label === drawn.at(-1));
  if (landed >= 0 && drawn !== needle.drawn) {
    const within = (0.15 + 0.7 * Math.random()) * (start(landed + 1) - start(landed));
    needle.turns = Math.floor(needle.turns) + 2 + start(landed) + within;
  }
  needle.drawn = drawn;
  const cuts = Array.from({ length: total <= MOST_CUTS ? total : 0 }, (_, i) => i / total);
  return (
    <svg
      class={`device wheel diagram ${setParts ? "movable" : ""}`}
      viewBox="-80 -80 160 160"
      role="img"
      aria-label={tr("Spinner: {shares}.", { shares: described(props) })}
      onPointerDown={drag}
      onPointerMove={drag}
      onLostPointerCapture={() => (held.current = null)}
    >
      <circle class="edge" r={70} />
      {parts.map(([label, weight], i) => {
        const arcs = [0.5, 1].map(
          (part) => `A70 70 0 0 1 ${at(start(i) + (part * weight) / total, 70)}`,
        );
        return (
          weight > 0 && (
            <path
              key={i}
              class={`sector shade-${i % SHADES}`}
              data-kind={label}
              d={`M0 0L${at(start(i), 70)}${arcs.join("")}Z`}
            />
          )
        );
      })}
      <path class="edge" d={cuts.map((turn) => `M${at(turn, 65)}L${at(turn, 70)}`).join("")} />
      {parts.map(([label, weight], i) => {
        const [x, y = 0] = at(start(i) + weight / total / 2, 46);
        return (
          weight / total > 0.03 && (
            <text key={i} class="haloed" x={x} y={y + 4}>
              {nameOf(label).slice(0, 9)}
            </text>
          )
        );
      })}
      {setParts &&
        parts.slice(1).map((_, i) => {
          const [x, y] = at(start(i + 1), 70);
          return <circle key={i} class="grip" cx={x} cy={y} r={8} />;
        })}
      <path
        class="needle"
        d="M-4 0a4 4 0 0 0 8 0L0-32Z"
        style={{ rotate: `${needle.turns}turn` }}
      />
    </svg>
  );
}

function Bag(props: Props & { hidden: boolean }) {
  const { model, nameOf, drawn, setParts, hidden } = props;
  const { parts, device } = model;
  const total = totalOf(parts);
  const scale = Math.min(1, MOST_IN_SIGHT / total);
  const out = (label: string) =>
    model.replace ? 0 : drawn.filter((each) => each === label).length;
  const takeOut = (kind: number) =>
    setParts?.(parts.map(([label, n], i) => [label, n - Number(i === kind)]));
  return (
    <div
      class={`device sack ${total > 20 ? "full" : ""}`}
      role="img"
      aria-label={
        hidden
          ? tr("Its contents are a secret.")
          : tr("In the bag: {contents}.", { contents: described(props) })
      }
    >
      {hidden && <b>?</b>}
      {!hidden &&
        parts.map(([label, weight], at) =>
          Array.from({ length: Math.ceil(weight * scale) }, (_, i) => (
            <span
              key={`${at} ${i}`}
              class={i < out(label) * scale ? "out" : ""}
              onPointerUp={() => takeOut(at)}
            >
              <Piece {...{ label, at, device, nameOf }} />
            </span>
          )),
        )}
      {!hidden && !setParts && parts.length < 5 && <small>{described(props)}</small>}
    </div>
  );
}

/** A die or a coin: its last face, over a bar for the weight of each. */
function Weighted(props: Props) {
  const { model, nameOf, drawn } = props;
  const { parts, device } = model;
  const shown = Math.max(
    0,
    parts.findIndex(([label]) => label === drawn.at(-1)),
  );
  const most = Math.max(1, ...parts.map(([, weight]) => weight));
  return (
    <div class="device thrown" role="img" aria-label={described(props)}>
      <span key={drawn.length} class="face-up">
        <Piece label={parts[shown]?.[0] ?? ""} at={shown} {...{ device, nameOf }} />
      </span>
      <span class="weights">
        {parts.length <= 12 &&
          parts.map(([label, weight]) => [
            <small key="name">{nameOf(label)}</small>,
            <Bar key="bar" value={weight / most} />,
          ])}
      </span>
    </div>
  );
}

export function Device(props: Props & { hidden: boolean }) {
  if (props.hidden || props.model.device === "bag") return <Bag {...props} />;
  return props.model.device === "spinner" ? <Spinner {...props} /> : <Weighted {...props} />;
}

// A game's options as a form. Python lists the controls, and says when each one applies.
import { useLayoutEffect, useState } from "preact/hooks";
import { Choice, Switch } from "./parts";
import type { Control, Setting } from "./types";

export type Settings = Record<string, Setting>;

/** A control that follows another has no value of its own until it is set. */
export const valuesOf = (controls: Control[]): Settings =>
  Object.fromEntries(
    controls.filter(({ follows }) => !follows).map(({ key, value }) => [key, value]),
  );

/** The next number of players allowed, going up or down. */
export function nextSize(seats: number[], now: number, step: 1 | -1): number | undefined {
  return seats[seats.indexOf(now) + step];
}

interface LineProps<T> {
  control: Control;
  value: T;
  /** Changes when Python has answered, so that a value which it refused does not stay on show. */
  answered?: number;
  set: (value: T) => void;
}

type SliderProps = Omit<LineProps<number>, "control"> & {
  control: Pick<Control, "label" | "heading" | "low" | "high">;
  /** What to show in place of the highest number. */
  atTheTop?: string;
};

export function Slider(props: SliderProps) {
  const { label, heading, low, high } = props.control;
  const [dragged, drag] = useState(props.value);
  useLayoutEffect(() => drag(props.value), [props.value, props.answered]);
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={heading ? `${heading}: ${label}` : label}
        min={low}
        max={high}
        value={dragged}
        onInput={(e) => drag(e.currentTarget.valueAsNumber)}
        onChange={(e) => props.set(e.currentTarget.valueAsNumber)}
      />
      <b>{(dragged === high && props.atTheTop) || dragged}</b>
    </label>
  );
}

function Line(props: LineProps<Setting>) {
  const { control, value, set } = props;
  if (control.kind === "switch") return <Switch label={control.label} on={!!value} set={set} />;
  if (control.kind === "slider") return <Slider {...props} value={+value} />;
  const offered = control.offered ?? [];
  return (
    <Choice
      label={control.label}
      value={String(value)}
      options={offered.map(([option, words]): [string, string] => [String(option), words])}
      set={(text) => set(offered.find(([option]) => String(option) === text)?.[0] ?? value)}
    />
  );
}

export function Controls(props: {
  controls: Control[];
  values: Settings;
  players: number;
  /** Show the first group of sliders unfolded. */
  unfolded?: boolean;
  answered?: number;
  set: (key: string, value: Setting) => void;
}) {
  const known: Settings = { ...props.values, players: props.players };
  const shown = props.controls.filter(({ needs }) =>
    Object.entries(needs ?? {}).every(
      ([key, [low, high]]) => Number(known[key]) >= low && Number(known[key]) <= high,
    ),
  );
  const lines = (heading?: string) =>
    shown
      .filter((control) => control.heading === heading)
      .map((control) => (
        <Line
          key={control.key}
          control={control}
          answered={props.answered}
          value={props.values[control.key] ?? props.values[control.follows ?? ""] ?? control.value}
          set={(value) => props.set(control.key, value)}
        />
      ));
  const headings = [...new Set(shown.flatMap(({ heading }) => heading ?? []))];
  return (
    <>
      {lines()}
      {headings.map((heading) => (
        <details key={heading} open={props.unfolded && headings.length === 1}>
          <summary>{heading}</summary>
          {lines(heading)}
        </details>
      ))}
    </>
  );
}

// The row above a board. On a phone its buttons are pictures alone.

import type { ComponentChildren } from "preact";
import { Art, Button } from "../parts";
import { setSound, soundIsOn } from "../sound";
import type { BoardView } from "../types";
import { tr } from "../words";

export function Tool(props: {
  art: string;
  onClick: () => void;
  children: string;
  [attribute: string]: unknown;
}) {
  const { art, children, ...rest } = props;
  return (
    <Button class="tool pictured" title={children} {...rest}>
      <Art name={art} />
      <span>{children}</span>
    </Button>
  );
}

export function SoundSwitch() {
  const on = soundIsOn();
  return (
    <Tool
      class="tool pictured wordless"
      art={on ? "sound" : "muted"}
      aria-pressed={on}
      repeats
      onClick={() => setSound(!on)}
    >
      {tr("Sound")}
    </Tool>
  );
}

export function Toolbar(props: {
  view: BoardView;
  open: (dialog: "new" | "options" | "rules") => void;
  undo: () => void;
  carryOn: (place: number) => void;
  backToReview: () => void;
  /** What comes before the title. */
  children?: ComponentChildren;
}) {
  const { view, open } = props;
  const { last, games, unfinished } = view.earlier;
  return (
    <div class="toolbar tools">
      {props.children}
      <b class="title">
        {view.title}
        {view.house_rules.length > 0 && <small class="house">{tr("House rules")}</small>}
      </b>
      {view.branch && (
        <Button class="detour" onClick={props.backToReview}>
          {tr("Back to review")}
        </Button>
      )}
      {last != null &&
        (view.undo || view.branch || !unfinished ? (
          <Tool
            art="earlier"
            class="tool pictured wordless passed-over"
            onClick={() => props.carryOn(last)}
          >
            {tr("Carry on with the last game")}
          </Tool>
        ) : (
          <Button class="detour offer" title={games[last]} onClick={() => props.carryOn(last)}>
            {tr("Carry on with the last game")}
          </Button>
        ))}
      {view.setup && (
        <Tool art="new" onClick={() => open("new")}>
          {tr("New game")}
        </Tool>
      )}
      {view.company?.alone !== false && (
        <Tool art="undo" off={!view.undo} repeats onClick={props.undo}>
          {tr("Undo")}
        </Tool>
      )}
      <Tool art="options" onClick={() => open("options")}>
        {tr("Speed & options")}
      </Tool>
      <Tool art="rules" onClick={() => open("rules")}>
        {tr("Rules")}
      </Tool>
      <SoundSwitch />
    </div>
  );
}

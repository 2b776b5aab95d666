// What the parts of the dashboard share.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../host";
import type { Command, Link } from "../../link";
import { Button, Switch } from "../../parts";
import type { DashboardView } from "../types";

export interface Props {
  link: Link;
  view: DashboardView;
}

/** The dialog that is open, and whom it is about. */
export interface Opened {
  what:
    | "student"
    | "merge"
    | "choose"
    | "remove"
    | "seat"
    | "classes"
    | "enrol"
    | "files"
    | "homework"
    | "step"
    | "test";
  students?: number[];
  /** The lesson and the step that it is about, where the tab behind it does not say. */
  lesson?: string;
  step?: number;
}

/** `behind` is the lesson for the tab behind the dialog, if that is to change. */
export type Go = (to: Opened | null, behind?: string) => void;

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export function FileButton(props: {
  link: Link;
  command: Command;
  primary?: boolean;
  children: ComponentChildren;
}) {
  const fetchIt = () =>
    props.link.ask(props.command, ({ file = "", file_name: name = "" }) => {
      if (name.endsWith(".zip")) download(name, "application/zip", bytesOf(file));
      else download(name, name.endsWith(".csv") ? "text/csv" : "text/html", file);
    });
  return (
    <Button class={props.primary ? "primary" : ""} onClick={fetchIt}>
      {props.children}
    </Button>
  );
}

/** It must be pressed a second time, when it says what that will do. */
export function CarefulButton(props: { first: string; second: string; act: () => void }) {
  const [sure, setSure] = useState(false);
  const press = () => {
    if (sure) props.act();
    setSure(!sure);
  };
  return <Button onClick={press}>{sure ? props.second : props.first}</Button>;
}

/** The reply has a link, which opens in a new tab. */
export function openPage(link: Link, command: Command): void {
  link.ask(command, (reply) => window.open(reply.link, "_blank", "noopener"));
}

export const titleOf = (view: DashboardView, lesson: string) =>
  [...view.lessons, ...view.tests].find(([name]) => name === lesson)?.[1] ?? lesson;

/** A list of those that are ticked, after one box has been ticked or unticked. */
export function toggled<T>(list: T[], item: T, on: boolean): T[] {
  return on ? [...list, item] : list.filter((other) => other !== item);
}

export function StudentTicks(props: {
  view: DashboardView;
  ticked: number[];
  set: (ticked: number[]) => void;
}) {
  const { view, ticked, set } = props;
  return (
    <div class="ticks">
      {view.students.map(({ id, name }) => (
        <Switch
          key={id}
          label={name}
          on={ticked.includes(id)}
          set={(on) => set(toggled(ticked, id, on))}
        />
      ))}
    </div>
  );
}

import { type ComponentType, options, render } from "preact";
import { App, Screen, type ScreenProps } from "./app";
import { addGame } from "./game";
import { settleIn } from "./host";
import { jumble } from "./jumble";
import { Link, type Model, type View } from "./link";
import { moonbeans } from "./moonbeans";
import { plain } from "./plain";
import { mendIfLate } from "./reconnect";
import type { Words } from "./types";

options.debounceRendering = queueMicrotask;
addGame("jumble", jumble);
addGame("moonbeans", moonbeans);
addGame("plain", plain);

type Screens = ComponentType<ScreenProps>;

export function draw(el: HTMLElement, link: Link, live: boolean, screens: Screens): () => void {
  const [root, leave] = settleIn(el);
  root.addEventListener("pointerdown", () => link.expectClick());
  render(<App link={link} live={live} Screen={screens} />, root);
  return () => {
    render(null, root);
    leave();
  };
}

/** Show a view with no Python behind it, as an exported review does. */
export function show(el: HTMLElement, view: View, words: Words): void {
  const nothing = () => {};
  const get = ((key: string) =>
    ({ view, words, language_is_set: true })[key] ?? null) as Model["get"];
  const model = { get, set: nothing, save_changes: nothing, send: nothing, on: nothing };
  draw(el, new Link({ ...model, off: nothing }), false, Screen);
}

export const widgetOf = (screens: Screens) => () => {
  let link: Link;
  return {
    initialize({ model }: { model: Model }) {
      link = new Link(model);
      void mendIfLate(model, () => link.catchUp());
      return () => link.close();
    },
    render: ({ el }: { el: HTMLElement }) => draw(el, link, true, screens),
  };
};

export default widgetOf(Screen);

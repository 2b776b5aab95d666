// Draws screens in a page or a notebook. Each bundle brings only the screens that it can show.
import { type ComponentType, options, render } from "preact";
import { App, type ScreenProps } from "./app";
import { arrive } from "./arrival";
import { settleIn } from "./host";
import { Link, type Model } from "./link";
import { mendIfLate } from "./reconnect";

options.debounceRendering = queueMicrotask;

type Screens = ComponentType<ScreenProps>;

export function draw(el: HTMLElement, link: Link, live: boolean, screens: Screens): () => void {
  const [root, leave] = settleIn(el);
  for (const press of ["pointerdown", "keydown"])
    root.addEventListener(press, () => link.expectClick());
  render(<App link={link} live={live} Screen={screens} />, root);
  const isNew = link.get("just_shown");
  if (isNew) link.set("just_shown", false);
  const stay = isNew ? arrive(el, root) : undefined;
  return () => {
    stay?.();
    render(null, root);
    leave();
  };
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

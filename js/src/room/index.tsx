// The front end with a room's screens: a room's own page, or the dashboard in a notebook.

import { useLayoutEffect } from "preact/hooks";
import type { ScreenProps } from "../app";
import { draw, widgetOf } from "../widget";
import { tr } from "../words";
import { Connection } from "./connection";
import { Dashboard } from "./dashboard";
import { isARoom } from "./identity";
import { Page } from "./page";
import { RoomScreen } from "./screen";

const LOOK_EVERY_MS = 1500;

function InANotebook({ link }: ScreenProps) {
  const view = link.get("view");
  // A kernel has no thread to hear the room with, so the page keeps asking.
  useLayoutEffect(() => {
    const look = () =>
      document.hidden || link.get("view").kind === "shelf" || link.poll({ action: "look" });
    const timer = window.setInterval(look, LOOK_EVERY_MS);
    return () => window.clearInterval(timer);
  }, [link]);
  if (view.kind === "dashboard") return <Dashboard link={link} view={view} />;
  if (view.kind === "shelf") return <RoomScreen link={link} live />;
  return <p class="screen">{view.kind === "closed" ? view.words : tr("Waiting for Python.")}</p>;
}

const main = document.querySelector("main");
if (main && isARoom()) {
  const connection = new Connection();
  draw(main, connection.link, true, () => <Page connection={connection} />);
}

export default widgetOf(InANotebook);

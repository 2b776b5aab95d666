// The teacher's front end: the dashboard, in a notebook or as a page, and the projector view.
import { useLayoutEffect } from "preact/hooks";
import type { ScreenProps } from "../../app";
import { widgetOf } from "../../widget";
import { tr } from "../../words";
import type { Connection } from "../connection";
import { openPage } from "../page";
import { Dashboard } from "./dashboard";
import { Projector } from "./projector";

const LOOK_EVERY_MS = 1500;

function InANotebook({ link }: ScreenProps) {
  const view = link.get("view");
  // A kernel has no thread to hear the room with, so the page keeps asking.
  useLayoutEffect(() => {
    const look = () => document.hidden || link.poll({ action: "look" });
    const timer = window.setInterval(look, LOOK_EVERY_MS);
    return () => window.clearInterval(timer);
  }, [link]);

  if (view.kind === "dashboard") return <Dashboard link={link} view={view} />;
  return <p class="screen">{view.kind === "closed" ? view.words : tr("Waiting for Python.")}</p>;
}

function OnAPage({ connection: { link } }: { connection: Connection }) {
  const view = link.get("view");
  if (view.kind === "dashboard") return <Dashboard link={link} view={view} />;
  return view.kind === "projector" ? <Projector link={link} view={view} /> : null;
}

openPage(OnAPage);

export default widgetOf(InANotebook);

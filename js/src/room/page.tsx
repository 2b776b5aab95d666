// A room's page: lets its visitor in, and says when the room cannot be reached.

import type { ComponentType } from "preact";
import { Button } from "../parts";
import { draw } from "../widget";
import { tr } from "../words";
import { Connection, clicksKept } from "./connection";
import { isARoom } from "./identity";
import { JoinScreen } from "./join";

type Screens = ComponentType<{ connection: Connection }>;

function Status({ connection }: { connection: Connection }) {
  const { status, reason, traits, backlog, dropped } = connection.socket;
  let words = "";
  if (status === "ended") words = reason;
  else if (status === "lost" && !traits.view) words = tr("There is no answer. Trying again…");
  else if (status === "lost")
    words = tr("Reconnecting… {backlog}", { backlog: clicksKept(backlog) });
  const sorry = !words && dropped !== "";
  if (sorry)
    words = tr("Something that you did while off line was not counted. {dropped}", { dropped });
  return (
    <div role="status" class={words ? "connection" : ""}>
      {words}
      {sorry && <Button onClick={() => connection.dismissDropped()}>{tr("OK")}</Button>}
      {status === "ended" && <Button onClick={() => location.reload()}>{tr("Reload")}</Button>}
    </div>
  );
}

function Page({ connection, Screen }: { connection: Connection; Screen: Screens }) {
  const { link, socket } = connection;
  const view = link.get("view");
  const whose = ("class_name" in view && view.class_name) || "beanwidgets";
  const what = {
    dashboard: tr("Dashboard"),
    projector: tr("Projector view"),
    preview: tr("Preview"),
  }[view.kind as string];
  if (view.kind) document.title = what ? `${whose} · ${what}` : whose;
  const trouble = String(socket.traits.trouble ?? "");
  const cover = trouble || (view.kind === "desk" ? view.paused : "");
  return (
    <div class="room" data-connection={socket.status}>
      <div inert={cover !== "" || socket.status === "ended"} class={cover ? "covered" : ""}>
        {view.kind === "door" && <JoinScreen connection={connection} view={view} />}
        <Screen connection={connection} />
      </div>
      <div role="alert" class={cover ? "cover-all" : ""}>
        {cover && <i class="pause-sign" />}
        {cover}
      </div>
      <Status connection={connection} />
    </div>
  );
}

/** In a notebook, it does nothing. */
export function openPage(Screen: Screens): void {
  const main = document.querySelector("main");
  if (!main || !isARoom()) return;
  const connection = new Connection();
  draw(main, connection.link, true, () => <Page connection={connection} Screen={Screen} />);
}

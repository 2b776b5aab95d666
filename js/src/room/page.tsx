// A room's page: picks the screen, and says when the room cannot be reached.

import { Button } from "../parts";
import { tr } from "../words";
import { type Connection, clicksKept } from "./connection";
import { Dashboard } from "./dashboard";
import { JoinScreen } from "./join";
import { Projector } from "./projector";
import { StudentScreen } from "./student";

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

export function Page({ connection }: { connection: Connection }) {
  const { link, socket } = connection;
  const view = link.get("view");
  const trouble = String(socket.traits.trouble ?? "");
  const cover = trouble || (view.kind === "desk" ? view.paused : "");
  return (
    <div class="room" data-connection={socket.status}>
      <div inert={cover !== "" || socket.status === "ended"} class={cover ? "covered" : ""}>
        {view.kind === "door" && <JoinScreen connection={connection} view={view} />}
        {view.kind === "desk" && <StudentScreen connection={connection} view={view} />}
        {view.kind === "dashboard" && <Dashboard link={link} view={view} />}
        {view.kind === "projector" && <Projector link={link} view={view} />}
      </div>
      <div role="alert" class={cover ? "cover-all" : ""}>
        {cover && <i class="pause-sign" />}
        {cover}
      </div>
      <Status connection={connection} />
    </div>
  );
}

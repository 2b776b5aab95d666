// A room's page: picks the screen, and says when the room cannot be reached.
import { Button } from "../parts";
import { Dashboard } from "./dashboard";
import { Desk } from "./desk";
import { Door } from "./door";
import { Projector } from "./projector";
import { clicksKept, type Visit } from "./visit";

function Connection({ visit }: { visit: Visit }) {
  const { status, reason, traits, backlog, dropped } = visit.line;
  let words = "";
  if (status === "ended") words = reason;
  else if (status === "lost" && !traits.view) words = "The room does not answer. Trying again…";
  else if (status === "lost") words = `Reconnecting to the room… ${clicksKept(backlog)}`;
  const sorry = !words && dropped !== "";
  if (sorry) words = `Something that you did while off line was not counted. ${dropped}`;
  return (
    <div role="status" class={words ? "connection" : ""}>
      {words}
      {sorry && <Button onClick={() => visit.dismissDropped()}>OK</Button>}
      {status === "ended" && <Button onClick={() => location.reload()}>Reload</Button>}
    </div>
  );
}

export function Page({ visit }: { visit: Visit }) {
  const { link, line } = visit;
  const view = link.get("view");
  const trouble = String(line.traits.trouble ?? "");
  const cover = trouble || (view.kind === "desk" ? view.paused : "");
  return (
    <div class="room" data-connection={line.status}>
      <div inert={cover !== "" || line.status === "ended"} class={cover ? "covered" : ""}>
        {view.kind === "door" && <Door visit={visit} view={view} />}
        {view.kind === "desk" && <Desk visit={visit} view={view} />}
        {view.kind === "dashboard" && <Dashboard link={link} view={view} />}
        {view.kind === "projector" && <Projector link={link} view={view} />}
      </div>
      <div role="alert" class={cover ? "cover-all" : ""}>
        {cover && <i class="pause-sign" />}
        {cover}
      </div>
      <Connection visit={visit} />
    </div>
  );
}

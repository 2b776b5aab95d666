// The front end of a room's page for students.
import { widgetOf } from "../widget";
import type { Connection } from "./connection";
import { openPage } from "./page";
import { RoomScreen } from "./screen";
import { Preview, StudentScreen } from "./student";

function Screen({ connection }: { connection: Connection }) {
  const view = connection.link.get("view");
  if (view.kind === "preview") return <Preview connection={connection} view={view} />;
  return view.kind === "desk" ? <StudentScreen connection={connection} view={view} /> : null;
}

openPage(Screen);

export default widgetOf(RoomScreen);

// The front end of the page with no code: the title screen, and the games that it opens.

import type { ScreenProps } from "../app";
import { GamePicker } from "../picker/picker";
import "../shipped";
import { Inner } from "../page/inner";
import { widgetOf } from "../widget";
import { tr } from "../words";
import { openPage } from "./page";

function TitleScreen({ link }: ScreenProps) {
  const view = link.get("view");
  return view.kind === "shelf" ? <GamePicker link={link} view={view} /> : <p>{tr("Working…")}</p>;
}

openPage(({ connection }) =>
  connection.link.get("view").kind === "desk" ? (
    <Inner connection={connection} to="shelf" Screen={TitleScreen} />
  ) : null,
);

export default widgetOf(TitleScreen);

import type { DialogProps } from "../game";
import { Grid } from "../parts";
import { tr } from "../words";
import { Beans, Counted } from "./beans";
import { Feast } from "./feast";
import type { Moon } from "./table";

export function Scorecards(props: DialogProps<Moon>) {
  const { view } = props;
  return (
    <div class="banquet">
      <Feast {...props} />
      {view.aided && (
        <p>{tr("This game was aided: by undo, a hint, a peek, the memory aid or a review.")}</p>
      )}
      <div class="scorecards">
        {view.extras.scorecards.map(({ lines, collected, stand_ins, leftovers, total }, seat) => (
          <div key={seat} class="scorecard">
            <b>{tr("{name}: {total} points", { name: view.players[seat]?.name, total })}</b>
            <p>
              {tr("Beans collected:")}{" "}
              {collected.length ? <Counted beans={collected} /> : tr("none")}
            </p>
            <Grid
              heads={[
                view.fixed.menus[seat]?.name ?? tr("Menu"),
                tr("Beans"),
                tr("Served"),
                tr("Points"),
              ]}
              rows={lines.map(([name, beans, how, points]) => [
                name,
                <Beans key="beans" kinds={beans} />,
                how,
                points,
              ])}
            />
            {stand_ins && <p>{stand_ins}</p>}
            <p>
              {tr("Left over, for no points:")}{" "}
              {leftovers.length ? <Counted beans={leftovers} /> : tr("none")}
            </p>
          </div>
        ))}
      </div>
    </div>
  );
}

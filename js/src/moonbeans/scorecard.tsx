import type { DialogProps } from "../game";
import { Grid } from "../parts";
import { Beans, Counted } from "./beans";
import { Feast } from "./feast";
import type { Moon } from "./table";

export function Scorecards(props: DialogProps<Moon>) {
  const { view } = props;
  return (
    <div class="banquet">
      <Feast {...props} />
      {view.aided && (
        <p>This game was aided: by undo, a hint, a peek, the memory aid or a review.</p>
      )}
      <div class="scorecards">
        {view.extras.scorecards.map(({ lines, leftovers, total }, seat) => (
          <div key={seat} class="scorecard">
            <b>
              {view.players[seat]?.name}: {total} points
            </b>
            <Grid
              heads={[view.fixed.menus[seat]?.name ?? "Menu", "Beans", "Served", "Points"]}
              rows={lines.map(([name, beans, how, points]) => [
                name,
                <Beans key="beans" kinds={beans} />,
                how,
                points,
              ])}
            />
            <p>
              Left over, for no points: {leftovers.length ? <Counted beans={leftovers} /> : "none"}
            </p>
          </div>
        ))}
      </div>
    </div>
  );
}

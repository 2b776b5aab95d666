// How to join: a QR code, an address and a short code.

import type { ComponentChildren } from "preact";
import { tr } from "../../words";
import type { Invitation as View } from "../types";

/** A scanner needs this many clear squares all round. */
const MARGIN = 4;

function QrCode({ rows }: { rows: string[] }) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return (
    <svg
      class="qr"
      viewBox={`${-MARGIN} ${-MARGIN} ${size} ${size}`}
      role="img"
      aria-label={tr("The students' link, as a QR code")}
    >
      <path d={runs.join("")} />
    </svg>
  );
}

export function Invitation({ view, children }: { view: View; children?: ComponentChildren }) {
  return (
    <div class="invitation">
      <QrCode rows={view.qr} />
      <div>
        <p>
          {tr("Scan this, or go to")} <b class="address">{view.address}</b>
        </p>
        {view.by_card ? (
          <p>{tr("and type the code on your card")}</p>
        ) : (
          <p>
            {tr("and type the code")} <b class="code">{view.code}</b>
          </p>
        )}
        {children}
      </div>
    </div>
  );
}

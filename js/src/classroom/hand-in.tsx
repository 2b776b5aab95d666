import { Problem } from "../parts";
import { tr } from "../words";
import type { HandInView } from "./types";

export function HandIn({ view }: { view: HandInView }) {
  return (
    <div class="screen exercise">
      <p class="status">{view.marks}</p>
      <Problem text={view.problem} />
      <p>
        {view.files.length > 1
          ? tr("When you have finished, download each of these files and hand them in.")
          : tr("When you have finished, download this file and hand it in.")}
      </p>
      {view.files.map(([name, address]) => (
        <a key={name} class="download" download={name} href={address}>
          {tr("Download “{name}”", { name })}
        </a>
      ))}
    </div>
  );
}

// Rows of beans, on cards and in scores.
import { Art } from "../parts";
import { pieceName } from "../words";

export const KINDS =
  "red yellow orange green blue violet black dots stripes rainbow lightning".split(" ");

export function countOf(kinds: string[]): [string, number][] {
  return [...new Set(kinds)].map((kind) => [kind, kinds.filter((k) => k === kind).length]);
}

export function Beans({ kinds }: { kinds: string[] }) {
  if (kinds.length > 4) return <Counted beans={countOf(kinds)} />;
  return (
    <span class="beans" title={kinds.map(pieceName).join(", ")}>
      {kinds.map((kind, i) => (
        <Art key={i} name={kind} label />
      ))}
    </span>
  );
}

export function Counted({ beans }: { beans: (readonly [string, number])[] }) {
  return (
    <span class="beans counted">
      {beans.map(([kind, n]) => (
        <span key={kind} title={pieceName(kind)}>
          {n}
          <Art name={kind} label />
        </span>
      ))}
    </span>
  );
}

// Rows of beans, on cards and in scores.
import { Art } from "../parts";

export function Beans({ kinds }: { kinds: string[] }) {
  const counted = [...new Set(kinds)].map((k) => [k, kinds.filter((x) => x === k).length] as const);
  if (kinds.length > 4) return <Counted beans={counted} />;
  return (
    <span class="beans" title={kinds.join(", ")}>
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
        <span key={kind} title={kind}>
          {n}
          <Art name={kind} label />
        </span>
      ))}
    </span>
  );
}

import { Art } from "../parts";

const PIECES = 28;

export function Confetti({ kinds }: { kinds: string[] }) {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, i) => (
        <span key={i} style={{ left: `${(i * 96) / PIECES}%`, "--after": ((i * 7) % 12) / 9 }}>
          <Art name={kinds[i % kinds.length] ?? ""} />
        </span>
      ))}
    </div>
  );
}

import { Art } from "../parts";
import { pieceName } from "../words";

export function Card({ color }: { color: string }) {
  return (
    <span class={`card ${color}`}>
      <Art name={color} />
      <span>{pieceName(color)}</span>
    </span>
  );
}

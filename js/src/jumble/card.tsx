import { Art } from "../parts";

export function Card({ color }: { color: string }) {
  return (
    <span class={`card ${color}`}>
      <Art name={color} />
      <span>{color}</span>
    </span>
  );
}

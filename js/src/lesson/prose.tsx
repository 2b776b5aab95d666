// Draws the pieces of a page that Python sends. Text only ever goes in as text.
import { type ComponentChildren, h } from "preact";
import { Art } from "../parts";
import type { Node } from "./types";

const TAGS = new Set(
  "p b i code span small div ul ol li h4 hr table thead tbody tr th td".split(" "),
);

/** Draws a blank to fill in, or a cell to pick. `label` is its name. */
export type Gap = (look: string, label: string) => ComponentChildren;

function draw(part: Node | string, gap?: Gap): ComponentChildren {
  if (typeof part === "string") return part;
  const { tag, look, inside } = part;
  if (tag === "art") return <Art name={look} />;
  if (tag === "blank" || tag === "cell") return gap?.(look, inside.join(""));
  if (tag === "fork") {
    return (
      <svg class="fork" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={look} />
      </svg>
    );
  }
  const children = inside.map((child) => draw(child, gap));
  if (tag === "li" && look) return <li value={Number(look)}>{children}</li>;
  return h(TAGS.has(tag) ? tag : "span", { class: look || undefined }, ...children);
}

export function Prose({ nodes, gap }: { nodes: Node[]; gap?: Gap }) {
  return h("div", { class: "prose" }, ...nodes.map((node) => draw(node, gap)));
}

// Draws the pieces of a page that Python sends. Text only ever goes in as text.
import { type ComponentChildren, h } from "preact";
import { Art } from "../parts";
import { Curve } from "./curve";
import type { Node } from "./types";

const TAGS = new Set(
  `p b i code span small div ul ol li h4 hr table thead tbody tr th td img svg path circle rect text
  math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup mover munder munderover
  mtable mtr mtd`.split(/\s+/),
);
const GAPS = ["blank", "cell", "region", "slider", "model"];

/** Draws a part of a figure that is answered with, such as a blank to fill in or a cell to pick. */
export type Gap = (part: Node) => ComponentChildren;

const nodesIn = (part: Node) => part.inside.filter((child) => typeof child !== "string");
const branchesOf = (part: Node) => nodesIn(part).filter(({ tag }) => tag === "branch");
const leavesOf = (part: Node): number =>
  branchesOf(part).reduce((sum, branch) => sum + leavesOf(branch), 0) || 1;

/** The branches that grow from a tree or from a branch, or else what stands at its end. */
function fork(from: Node, gap?: Gap): ComponentChildren {
  const branches = branchesOf(from);
  if (!branches.length) {
    const end = nodesIn(from).find(({ tag }) => tag === "end");
    return end ? <span class="end">= {end.inside.map((part) => draw(part, gap))}</span> : <span />;
  }
  // Every leaf is equally tall, so each branch's middle follows from those above it.
  let above = 0;
  const lines = branches.map((branch) => {
    const middle = (above + leavesOf(branch) / 2) / leavesOf(from);
    above += leavesOf(branch);
    return `M0 .5L1 ${middle}`;
  });
  return (
    <div class="bough">
      <svg class="fork" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={lines.join("")} />
      </svg>
      <div>
        {branches.map((branch) => {
          const [label = "", name = ""] = branch.inside;
          return (
            <div key={branch.look} class="limb">
              <span class="twig">{draw(label, gap)}</span>
              {draw(name, gap)}
              {fork(branch, gap)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function draw(part: Node | string, gap?: Gap): ComponentChildren {
  if (typeof part === "string") return part;
  const { tag, look, inside } = part;
  if (tag === "art") return <Art name={look} />;
  if (GAPS.includes(tag) || part.curve?.is_asked) return gap?.(part);
  if (tag === "tree") return fork(part, gap);
  const children = inside.map((child) => draw(child, gap));
  if (part.curve) return <Curve curve={part.curve}>{children}</Curve>;
  if (tag === "li" && look) return <li value={Number(look)}>{children}</li>;
  return h(
    TAGS.has(tag) ? tag : "span",
    { class: look || undefined, ...part.attributes },
    ...children,
  );
}

export function Prose({ nodes, gap }: { nodes: Node[]; gap?: Gap }) {
  return h("div", { class: "prose" }, ...nodes.map((node) => draw(node, gap)));
}

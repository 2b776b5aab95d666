// A first game teaches itself: one tip when each rule first matters, and then never again.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tip } from "../game";
import { Art, Button } from "../parts";
import { recall, remember } from "../remembered";
import { hush, say } from "../sound";
import { tr } from "../words";

export const tipsAreOn = () => recall("tips") !== false;

/** Turning them on starts from the first, for the next child. */
export function setTips(on: boolean): void {
  remember("tips seen", []);
  remember("tips", on);
}

function seen(): unknown[] {
  const ids = recall("tips seen");
  return Array.isArray(ids) ? ids : [];
}

/** A tip stays until the player next does something, and only then counts as seen. */
export function useTip(fitting: Tip[] | null, epoch: number, waiting: boolean, aloud: boolean) {
  const kept = useRef<{ tip: Tip; epoch: number } | null>(null);
  const known = seen();
  const unseen = fitting?.filter(({ id }) => !known.includes(id)) ?? [];
  const was = kept.current;
  const outdated = was?.tip.now && !unseen.some(({ id }) => id === was.tip.id);
  if (!fitting || !tipsAreOn() || was?.epoch !== epoch || outdated) kept.current = null;
  const [fresh] = unseen;
  if (fresh && tipsAreOn() && !waiting && (!kept.current || fresh.now)) {
    kept.current = { tip: fresh, epoch };
  }
  const tip = kept.current?.tip;

  useLayoutEffect(() => {
    if (!tip || !aloud) return;
    say(tip.words);
    return hush;
  }, [tip?.id, aloud]);

  const done = () => {
    kept.current = null;
    if (tip) remember("tips seen", [...seen(), tip.id]);
  };
  return { tip, done };
}

export function TipBubble({ tip, done }: { tip: Tip; done: () => void }) {
  return (
    <div class="first-tip">
      <Art name={tip.art} />
      <p>{tip.words}</p>
      <Button aria-label={tr("Got it")} title={tr("Got it")} onClick={done}>
        <Art name="tick" />
      </Button>
    </div>
  );
}

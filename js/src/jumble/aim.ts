// Tells whatever travels how far it has to go. The stylesheet does the rest.
import { middleOf } from "../sight";

function aimCards(shop: HTMLElement): void {
  // All are measured before any is changed, since each change would lay the page out again.
  const flights = [...shop.querySelectorAll<HTMLElement>(".drawn")].map((place) => {
    const [x, y] = middleOf(place);
    const [fromX, fromY] = middleOf(shop.querySelector(`.pile.${place.dataset.color}`) ?? place);
    return { place, dx: fromX - x, dy: fromY - y };
  });
  for (const { place, dx, dy } of flights) {
    place.style.setProperty("--dx", `${dx}px`);
    place.style.setProperty("--dy", `${dy}px`);
  }
}

/** The arm turns about its die: out to the card, and then over to where the card goes. */
function aimArm(shop: HTMLElement): void {
  const arm = shop.querySelector<HTMLElement>(".arm");
  const card = shop.querySelector<HTMLElement>(".taken");
  if (!arm?.parentElement || !card) return;
  const end = shop.querySelector(".kept") ?? shop.querySelector(`.pile.${card.dataset.color}`);
  const [x, y] = middleOf(arm.parentElement);
  let before: number | undefined;
  for (const [name, target] of [
    ["card", card],
    ["end", end ?? card],
  ] as const) {
    const [toX, toY] = middleOf(target);
    let turns = Math.atan2(toY - y, toX - x) / (2 * Math.PI);
    turns -= Math.round(turns - (before ?? turns)); // It swings the short way round.
    before = turns;
    arm.style.setProperty(`--${name}-angle`, `${turns}turn`);
    arm.style.setProperty(`--${name}-reach`, `${Math.hypot(toX - x, toY - y)}px`);
  }
}

/** It waits for the frame, which lays the page out anyway. Returns how to call it off. */
export function aim(shop: HTMLElement | null): (() => void) | undefined {
  if (!shop) return;
  const frame = requestAnimationFrame(() => {
    aimCards(shop);
    aimArm(shop);
  });
  return () => cancelAnimationFrame(frame);
}

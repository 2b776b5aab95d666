// Tells whatever travels how far it has to go. The stylesheet does the rest.
import { middleOf } from "../sight";

function aimCards(shop: HTMLElement): void {
  for (const place of shop.querySelectorAll<HTMLElement>(".drawn")) {
    const [x, y] = middleOf(place);
    const [fromX, fromY] = middleOf(shop.querySelector(`.pile.${place.dataset.color}`) ?? place);
    place.style.setProperty("--dx", `${fromX - x}px`);
    place.style.setProperty("--dy", `${fromY - y}px`);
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

export function aim(shop: HTMLElement | null): void {
  if (!shop) return;
  aimCards(shop);
  aimArm(shop);
}

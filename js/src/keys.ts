// A widget keeps its keys from the notebook, except to save and to move on.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Pass a key to the page as if it had been pressed on `target`. True if the page used it. */
function press(target: Element, key: KeyboardEventInit): boolean {
  const event = new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...key });
  return !target.dispatchEvent(event);
}

/** Select the next cell. Running this one again, as Jupyter would, replaces what it shows. */
function moveOn(host: HTMLElement): void {
  const cell = host.closest<HTMLElement>(".jp-Cell");
  // After the last cell there is nowhere to go, so the keyboard stays where it is safe.
  if (!cell?.matches(":has(~ .jp-Cell)")) return;
  cell.focus({ preventScroll: true });
  press(cell, { key: "ArrowDown", code: "ArrowDown", keyCode: 40 });
}

function filter(host: HTMLElement, event: KeyboardEvent): void {
  const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
  if ((ctrlKey || metaKey) && !altKey && (key.toLowerCase() === "s" || keyCode === 83)) {
    const save = { key, code, keyCode, ctrlKey, metaKey, shiftKey };
    if (host.parentElement && press(host.parentElement, save)) event.preventDefault();
  } else if (key === "Enter" && (ctrlKey || metaKey || shiftKey || altKey || event.repeat)) {
    // Only a plain Enter presses a button or sends an answer, and holding it presses once.
    event.preventDefault();
    event.stopPropagation();
    if (shiftKey && !event.repeat) moveOn(host);
  }
}

export function keepKeys(host: HTMLElement, root: HTMLElement): void {
  host.dataset.lmSuppressShortcuts = "true";
  // A click between the buttons must leave the keyboard here, and not on the cell.
  root.tabIndex = -1;
  host.addEventListener("keydown", (event) => filter(host, event), { capture: true });
  for (const type of ["keydown", "keypress", "keyup"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** Call `pressed` with 0 for the key 1, and so on, wherever in the widget the keyboard is. */
export function useNumberKeys(
  inside: RefObject<HTMLElement | null>,
  pressed: (place: number) => void,
): void {
  useLayoutEffect(() => {
    const root = inside.current?.closest<HTMLElement>(".root");
    const listen = (event: KeyboardEvent) => {
      // On a French keyboard the digits need Shift, so the key's place counts too.
      const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
      const shortcut = event.ctrlKey || event.metaKey || event.altKey;
      const elsewhere = (event.target as Element).closest("input, textarea, select, .dialog");
      if (digit && !event.repeat && !shortcut && !elsewhere) pressed(Number(digit) - 1);
    };
    root?.addEventListener("keydown", listen);
    return () => root?.removeEventListener("keydown", listen);
  });
}

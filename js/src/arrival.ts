// A board that a cell has just made comes into view, and takes the keyboard.
import { focused, focusNext } from "./parts";
import { isOnScreen, showWhole } from "./sight";

/** JupyterLab attaches an output late, and scrolls to the next cell again as outputs grow. */
const SETTLING_MS = 1000;
const PATIENCE_MS = 5000;
const USER_ACTS = ["keydown", "pointerdown", "wheel", "touchstart"];

/** Shift + Enter selects the next cell. Anywhere further on, the user has moved on too. */
function isAwaited(cell: Element): boolean {
  const active = cell.closest(".jp-Notebook")?.querySelector(".jp-Cell.jp-mod-active");
  const editor = document.activeElement?.closest(".cm-content");
  const typing = editor?.textContent && !cell.contains(editor);
  const here =
    document.activeElement === document.body || cell.closest(".jp-Notebook:focus-within");
  return !!here && !typing && (active === cell || active === cell.nextElementSibling);
}

/** Returns how to call it off. */
export function arrive(el: HTMLElement, root: HTMLElement): () => void {
  let [frame, until, arrived] = [0, performance.now() + PATIENCE_MS, false];
  const stop = () => {
    cancelAnimationFrame(frame);
    for (const act of USER_ACTS) window.removeEventListener(act, stop, true);
  };
  const step = () => {
    if (performance.now() > until) return stop();
    frame = requestAnimationFrame(step);
    if (!root.querySelector(".screen")?.clientHeight) return;
    const cell = el.closest(".jp-Cell");
    // Somebody has scrolled away, in a manner that gave no sign.
    if (!cell || ![cell, cell.nextElementSibling].some(isOnScreen)) return stop();
    if (!arrived) {
      const isFirst = cell.querySelector(".beanwidgets") === el.querySelector(".beanwidgets");
      const played = root.querySelector(".board, .review, .lesson, .puzzle");
      if (!isFirst || !played || !isAwaited(cell)) return stop();
      // A lesson has chosen for itself. Its first button may sign in as somebody else.
      if (!played.matches(".lesson")) focusNext(root);
      else if (!focused(root)) root.focus({ preventScroll: true });
      [until, arrived] = [performance.now() + SETTLING_MS, true];
    }
    showWhole(root);
  };
  for (const act of USER_ACTS) window.addEventListener(act, stop, true);
  step();
  return stop;
}

// Living inside someone else's page: its theme, its shortcuts and its styles.
import { keepKeys } from "./keys";

declare const STYLES: string;

const DOWNLOAD_MS = 600_000;
const DARK = window.matchMedia("(prefers-color-scheme: dark)");

/** The whole page is ours, and not a notebook's. */
export const isOurPage = () =>
  document.head.querySelector('meta[name="beanwidgets-page"]') !== null;

/** The page is ours, and is not one of many in a classroom. */
export const mayStartWithSound = () =>
  isOurPage() && !document.head.querySelector('meta[name="beanwidgets-quiet"]');

export const wantsStillness = () => window.matchMedia("(prefers-reduced-motion: reduce)").matches;

function isDark(): boolean {
  const { body, documentElement: html } = document;
  if (isOurPage() && DARK.matches) return true;
  if (body.dataset.jpThemeLight) return body.dataset.jpThemeLight === "false";
  const hints = [body, html]
    .map((e) => `${e.className} ${e.dataset.theme} ${e.getAttribute("theme")}`)
    .join(" ");
  return /dark/.test(hints) || (!/light/.test(hints) && DARK.matches);
}

function addStyles(parent: Node, rules: string): void {
  const style = document.createElement("style");
  // A page with a content security policy takes only styles that bear its nonce.
  style.nonce = document.querySelector<HTMLElement>("style[nonce]")?.nonce ?? "";
  style.textContent = rules;
  parent.appendChild(style);
}

/** Make a shadow root inside `el`. Returns where to draw, and how to clean up. */
export function settleIn(el: HTMLElement): [HTMLElement, () => void] {
  const host = el.appendChild(document.createElement("div"));
  host.className = "beanwidgets";

  const shadow = host.attachShadow({ mode: "open" });
  addStyles(shadow, STYLES);
  const root = shadow.appendChild(document.createElement("div"));
  root.className = isOurPage() ? "root page" : "root";
  // A batch run shows a still picture too, in case the board cannot load. Here it has.
  addStyles(host, "img.beanwidgets-stand-in{display:none!important}");

  const theme = () => root.classList.toggle("dark", isDark());
  const observer = new MutationObserver(theme);
  for (const e of [document.body, document.documentElement]) {
    observer.observe(e, { attributes: true });
  }
  DARK.addEventListener("change", theme);
  theme();
  keepKeys(host, root);

  return [
    root,
    () => {
      observer.disconnect();
      DARK.removeEventListener("change", theme);
      host.remove();
    },
  ];
}

export function download(name: string, type: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  // WebKit may not have begun to read it yet, and Safari first asks whether to allow downloads.
  window.setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

export function asBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

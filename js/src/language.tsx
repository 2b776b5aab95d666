// Choosing a language: the switch comes first, then Python's choice, and then the browser's.
import type { Link } from "./link";
import { recall, remember } from "./remembered";
import { bestOf, tr } from "./words";

const PICKED = "language";

/** In a notebook, a widget that was given no language takes this browser's. */
export function followTheBrowser(link: Link): void {
  const words = link.get("words");
  if (!words?.language || link.get("language_is_set")) return;
  const offered = words.languages.map(([code]) => code);
  const wanted = bestOf([String(recall(PICKED)), ...navigator.languages], offered);
  if (wanted && wanted !== link.get("language")) link.set("language", wanted);
}

/** Each language is named in itself, so that it can be found from any other. */
export function LanguageSwitch({ link }: { link: Link }) {
  const words = link.get("words");
  if (!words || words.languages.length < 2) return null;
  const pick = (code: string) => {
    remember(PICKED, code);
    link.set("language", code);
  };
  return (
    <select
      class="language"
      aria-label={tr("Language")}
      value={words.language}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      {words.languages.map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}

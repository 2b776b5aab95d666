// Build a bot with sliders, watch it play, and try it against the characters.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Slider } from "../controls";
import { Head } from "../face";
import type { Link } from "../link";
import { Button } from "../parts";
import { Replay, ShareBar } from "../replay/replay";
import { bringBack, showWhole } from "../sight";
import { tr } from "../words";
import type { WorkshopView } from "./types";

const LONGEST_NAME = 20;

export function Workshop({ link, view }: { link: Link; view: WorkshopView }) {
  const { build, entered, watching } = view;
  const [showsCode, showCode] = useState(false);
  const [typed, setTyped] = useState<string | null>(null);
  const press = (action: "try_bot" | "enter_bot" | "stop_watching") => link.ask({ action });
  const replay = useRef<HTMLDivElement>(null);
  const results = useRef<HTMLDivElement>(null);
  // On a phone, the replay and the results are far from the buttons that bring them.
  useLayoutEffect(() => showWhole(replay.current), [!watching]);
  const tryOut = () => {
    press("try_bot");
    bringBack(results.current);
  };
  if (watching) {
    return (
      <div ref={replay}>
        <Replay view={watching}>
          <Button onClick={() => press("stop_watching")}>{tr("Back to the sliders")}</Button>
        </Replay>
      </div>
    );
  }
  const standing = {
    this: tr("This bot is entered in the league."),
    earlier: tr("An earlier version is entered in the league."),
    withdrawn: tr("Your teacher took this bot out. Enter it with another name."),
    none: "",
  };
  return (
    <div class={`screen workshop ${view.game}`}>
      <div class="toolbar">
        <Head face="robot" mood="happy" />
        <input
          aria-label={tr("Name your bot")}
          placeholder={tr("Name your bot")}
          maxLength={LONGEST_NAME}
          value={typed ?? build.name}
          onBlur={() => setTyped(null)}
          onInput={({ currentTarget: { value } }) => {
            setTyped(value);
            link.post({ action: "name_bot", name: value });
          }}
        />
        <Button class="primary" off={link.busy} onClick={tryOut}>
          {tr("Try it out")}
        </Button>
        {entered && <Button onClick={() => press("enter_bot")}>{tr("Enter the league")}</Button>}
        <Button aria-pressed={showsCode} onClick={() => showCode(!showsCode)}>
          {tr("As Python")}
        </Button>
      </div>
      {entered && <p role="status">{standing[entered]}</p>}
      {showsCode && <code>{view.code}</code>}
      <div class="workbench">
        <div>
          <p class="heading">{tr("What does your bot care about?")}</p>
          {view.sliders.map(({ key, label, about, most, at_the_top }) => (
            <div key={key}>
              <Slider
                control={{ label, low: 0, high: most }}
                value={build.values[key] ?? 0}
                atTheTop={at_the_top}
                set={(value) => link.post({ action: "slide_to", key, value })}
              />
              <small>{about}</small>
            </div>
          ))}
        </div>
        <div ref={results} class={view.outdated ? "outdated" : ""}>
          <p class="heading" role="status">
            {view.outdated
              ? tr("The sliders have moved. Try it out again.")
              : tr("How often does it beat each character?")}
          </p>
          {view.rivals.map(({ character, trial }, rival) => (
            <div key={rival} class="rival">
              <Head face={character.face} mood="calm" />
              <span>
                <b>{character.name}</b>
                <small>{trial ? `${trial.verdict} · ${trial.games}` : character.about}</small>
                {trial && <ShareBar {...trial} />}
              </span>
              <b>{trial?.figures}</b>
              <Button
                aria-label={tr("Watch it play {rival}", { rival: character.name })}
                onClick={() => link.ask({ action: "watch_bot", rival })}
              >
                {tr("Watch")}
              </Button>
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

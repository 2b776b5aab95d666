// Build a bot with sliders, watch it play, and try it against the characters.

import { useState } from "preact/hooks";
import { Slider } from "../controls";
import { Head } from "../face";
import type { Link } from "../link";
import { Button } from "../parts";
import { Replay, ShareBar } from "../replay/replay";
import { tr } from "../words";
import type { WorkshopView } from "./types";

const LONGEST_NAME = 20;

export function Workshop({ link, view }: { link: Link; view: WorkshopView }) {
  const { build, entered, watching } = view;
  const [showsCode, showCode] = useState(false);
  const [typed, setTyped] = useState<string | null>(null);
  const press = (action: "try_bot" | "enter_bot" | "stop_watching") => link.ask({ action });
  if (watching) {
    return (
      <Replay view={watching}>
        <Button onClick={() => press("stop_watching")}>{tr("Back to the sliders")}</Button>
      </Replay>
    );
  }
  const standing = {
    this: tr("This bot is entered in the league."),
    earlier: tr("An earlier version is entered in the league."),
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
          onInput={(e) => setTyped(e.currentTarget.value)}
          onChange={(e) => link.post({ action: "name_bot", name: e.currentTarget.value })}
        />
        <Button class="primary" off={link.busy} onClick={() => press("try_bot")}>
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
        <div class={view.outdated ? "outdated" : ""}>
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

import { Rule } from "../board/rules";
import type { Game } from "../game";
import type { Link } from "../link";
import { Art, Switch } from "../parts";
import { pieceName, tr } from "../words";
import { KINDS } from "./beans";
import { sounds, tips } from "./reactions";
import { Scorecards } from "./scorecard";
import { type Moon, MoonScene } from "./table";

const rules = (): [string, string][] => [
  ["back", tr("On your turn, flip two tokens. Then the turn passes. Remember what you see!")],
  [
    "blue",
    tr(
      "Two alike are a pair. You keep them, and they go into the dishes on your menu, arranged for the most points.",
    ),
  ],
  [
    "stripes",
    tr(
      "On a menu, ● is a dish served and ○ can be served again. A tick marks a spare bean that the next one could use.",
    ),
  ],
  [
    "lightning",
    tr("Two beans shown on a recipe card win you that card. The tokens turn back over."),
  ],
  ["chameleon", tr("A chameleon makes a pair with any bean, and counts as any bean on your menu.")],
  ["monster", tr("A monster makes you give back a pair. It shuffles every token, and leaves.")],
  ["rainbow", tr("When no pair is left, the most points from dishes and recipes wins.")],
];

function Rules() {
  return (
    <>
      {rules().map(([art, text]) => (
        <Rule key={art} art={art} text={text} />
      ))}
      <div class="key">
        {KINDS.map((kind) => (
          <span key={kind}>
            <Art name={kind} />
            {pieceName(kind)}
          </span>
        ))}
      </div>
      <small>
        {tr(
          "Keys: Tab moves about, the arrows move among tokens, and Enter or Space chooses. An unofficial version of a game from the Board Game Designers Forum, with our own recipes and menus.",
        )}
      </small>
    </>
  );
}

function Options({ link, locked }: { link: Link; locked: boolean }) {
  return (
    <>
      <Switch
        label={tr("Keep flipped tokens up until I continue")}
        on={link.get("hold_flips")}
        set={(on) => link.set("hold_flips", on)}
      />
      {!locked && (
        <Switch
          label={tr("Memory aid: show seen tokens faintly (the scorecard will say so)")}
          on={link.get("memory_aid")}
          set={(on) => link.set("memory_aid", on)}
        />
      )}
    </>
  );
}

function Picture() {
  return (
    <span class="night">
      <Art name="wood" stretch />
      <Art name="wizard" />
      <Art name="monster" />
      {["back", "blue", "back", "blue", "back"].map((kind, i) => (
        <span key={i} class={kind === "back" ? "" : "shown"} style={{ "--nth": i - 2 }}>
          <Art name={kind} />
        </span>
      ))}
    </span>
  );
}

export const moonbeans: Game<Moon> = {
  beats: {
    start: 650,
    first: 900,
    second: 1500,
    miss: 350,
    pair: 1000,
    recipe: 1100,
    monster: 1200,
    give_back: 1000,
    shuffle: 1200,
    card: 600,
  },
  glimpses: ["first", "second"],
  held: "second",
  sounds,
  tips,
  cover: () => ({
    Picture,
    words: tr("Remember the beans, and dodge the monsters."),
    ages: tr("From age 12"),
  }),
  Scene: MoonScene,
  Rules,
  Options,
  ending: () => ({ button: tr("Scorecard"), title: tr("Final scorecard"), Body: Scorecards }),
};

import { Rule } from "../board/rules";
import { Head } from "../face";
import type { Game, Main } from "../game";
import { Art } from "../parts";
import { tr } from "../words";
import { Card } from "./card";
import { RealDice } from "./dice";
import { sounds, tips } from "./reactions";
import { type Jumble, JumbleScene } from "./table";
import type { JumbleFixed } from "./types";

function Rules({ fixed }: { fixed: JumbleFixed }) {
  const wild = fixed.keep
    ? tr(
        "Roll a Wild Hand, and you take one of an opponent's cards. You keep it if you lack that colour.",
      )
    : tr("Roll a Wild Hand, and you send one of an opponent's cards back to the centre.");
  return (
    <>
      <Rule
        art="red"
        text={tr("Be the first to hold all {full_set} colours. Everyone rolls at once.", {
          full_set: fixed.full_set,
        })}
      />
      <Rule
        art="green"
        text={tr(
          "Roll a colour that you lack, and you draw its card. If you have it, nothing happens.",
        )}
      />
      <Rule art="wild" text={wild} />
      <Rule
        art="yellow"
        text={tr(
          "Cards are drawn before Wild Hands are played, so the last card always wins. If several people finish together, the first to shout wins.",
        )}
      />
      <Rule
        art="purple"
        text={tr("In the advanced game, players who roll the same face cancel each other.")}
      />
      <small>
        {tr(
          "Keys: Tab moves about, the arrows move among cards, and Enter or Space chooses. An unofficial version of the game by Wendy L. Harris, Garrett J. Donner and Michael S. Steer (Fundex Games, 2009).",
        )}
      </small>
    </>
  );
}

function Picture() {
  return (
    <span class="shop-window">
      {["orange", "green", "red", "yellow", "purple"].map((color, i) => (
        <span key={color} style={{ "--nth": i - 2 }}>
          <Card color={color} />
        </span>
      ))}
      {["chick", "bear", "fox"].map((face) => (
        <Head key={face} face={face} mood="happy" />
      ))}
      <Art name="wild" />
    </span>
  );
}

const roll = (): Main<Jumble> => ({
  label: tr("Roll!"),
  art: "die",
  turn: "roll",
  command: { action: "roll" },
  instead: { button: tr("Real dice"), title: tr("Real dice"), Body: RealDice },
});

export const jumble: Game<Jumble> = {
  beats: { roll: 1100, grab: 1300, shout: 700 },
  sounds,
  tips,
  cover: () => ({
    Picture,
    words: tr("Roll the dice, and race for five colours."),
    ages: tr("From age 4"),
  }),
  Scene: JumbleScene,
  Rules,
  main: roll,
};

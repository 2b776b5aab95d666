import { Art } from "../parts";
import type { Scene } from "../types";

const KINDS = "red yellow orange green blue violet black dots stripes rainbow lightning".split(" ");

const RULES: Record<Scene["game"], [string, string][]> = {
  jumble: [
    ["red", "Be the first to hold all five colours. Everyone rolls at once."],
    [
      "green",
      "Roll a colour that you lack, and you draw its card. If you have it, nothing happens.",
    ],
    ["wild", "Roll a Wild Hand, and you send one of an opponent's cards back to the centre."],
    [
      "yellow",
      "Cards are drawn before Wild Hands are played, so a fifth card always wins. If several people finish together, the first to shout wins.",
    ],
    ["purple", "In the advanced game, players who roll the same face cancel each other."],
  ],
  moonbeans: [
    ["back", "On your turn, flip two tokens. Then the turn passes. Remember what you see!"],
    [
      "blue",
      "Two alike are a pair. You keep them, and they go into the dishes on your menu, arranged for the most points.",
    ],
    ["lightning", "Two beans shown on a recipe card win you that card. The tokens turn back over."],
    ["chameleon", "A chameleon makes a pair with any bean, and counts as any bean on your menu."],
    ["monster", "A monster makes you give back a pair. It shuffles every token, and leaves."],
    ["rainbow", "When no pair is left, the most points from dishes and recipes wins."],
  ],
};

const CREDITS = {
  jumble:
    "An unofficial version of the game by Wendy L. Harris, Garrett J. Donner and Michael S. Steer (Fundex Games, 2009).",
  moonbeans:
    "An unofficial version of a game from the Board Game Designers Forum, with our own recipes and menus.",
};

export function Rules({ game }: { game: Scene["game"] }) {
  return (
    <div class="rules">
      {RULES[game].map(([art, text]) => (
        <p key={art}>
          <Art name={art} />
          {text}
        </p>
      ))}
      {game === "moonbeans" && (
        <div class="key">
          {KINDS.map((kind) => (
            <span key={kind}>
              <Art name={kind} />
              {kind}
            </span>
          ))}
        </div>
      )}
      <small>
        Keys: Tab moves about, the arrows move among {game === "jumble" ? "cards" : "tokens"}, and
        Enter or Space chooses. {CREDITS[game]}
      </small>
    </div>
  );
}

import type { Game } from "../game";
import { Art } from "../parts";
import type { Scene } from "../types";
import { tr } from "../words";

export function Rule({ art, text }: { art: string; text: string }) {
  return (
    <p>
      <Art name={art} />
      {text}
    </p>
  );
}

export function Rules({ game, scene }: { game: Game; scene: Scene }) {
  return (
    <div class="rules">
      {scene.house_rules.length > 0 && (
        <div class="hint">
          <b>{tr("House rules, which come before the usual ones below")}</b>
          {scene.house_rules.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </div>
      )}
      <game.Rules fixed={scene.fixed} />
    </div>
  );
}

// The trainer: a game of dice or of cards against the equilibrium.

import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { t } from "../lib/words.js";
import { segments } from "../parts/controls.js";
import { cardTrainer } from "./trainer-cards.js";
import { diceTrainer } from "./trainer-dice.js";

export function trainer() {
  const games = { dice: diceTrainer(), cards: cardTrainer() };
  const chooser = h("div", { class: "chooser" });
  function choose(game) {
    remember("trainer", { game });
    fill(
      chooser,
      segments(
        "game",
        t("trainer.game"),
        game,
        Object.keys(games).map((name) => [name, t(`trainer.${name}`)]),
        choose,
      ),
    );
    for (const [name, view] of Object.entries(games)) view.hidden = name !== game;
  }
  choose(recall("trainer", { game: "dice" }).game);
  return h("div", { class: "stack" }, chooser, Object.values(games));
}

// The trainer: a game of dice or of cards against the equilibrium.

import { h } from "../lib/dom.js";
import { saved } from "../lib/saved.js";
import { t } from "../lib/words.js";
import { named, segments } from "../parts/controls.js";
import { cardTrainer } from "./trainer-cards.js";
import { diceTrainer } from "./trainer-dice.js";

const [state, change] = saved("trainer", { game: "dice" });

export function trainer() {
  const chooser = segments(
    "game",
    t("trainer.game"),
    state.game,
    named("trainer", ["dice", "cards"]),
    (game) => change({ game }),
  );
  const { controls, stage } = state.game === "cards" ? cardTrainer() : diceTrainer();
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "chooser" }, chooser),
    h(
      "div",
      { class: "columns narrow", key: `${state.game}-trainer` },
      h("div", { class: "column stage" }, stage),
      h("div", { class: "column controls" }, controls),
    ),
  );
}

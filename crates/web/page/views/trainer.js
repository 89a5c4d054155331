// The trainer: dice or cards against the equilibrium, or dice by a card of thresholds.

import { h } from "../lib/dom.js";
import { go } from "../lib/route.js";
import { saved } from "../lib/saved.js";
import { t } from "../lib/words.js";
import { named, segments } from "../parts/controls.js";
import { setupScreen } from "./table-setup.js";
import { cardTrainer } from "./trainer-cards.js";
import { diceTrainer } from "./trainer-dice.js";
import { thresholdTrainer } from "./trainer-thresholds.js";

/** @type {Record<string, () => {controls: Content, stage: Content}>} */
const GAMES = { dice: diceTrainer, thresholds: thresholdTrainer, cards: cardTrainer };

const [state, change] = saved("trainer", { game: "dice" });

export function openThresholds() {
  change({ game: "thresholds" });
  go(["trainer"]);
}

/** @param {string[]} steps */
export function trainer(steps) {
  if (steps[0] === "setup") return setupScreen();
  const chooser = segments(
    "game",
    t("trainer.game"),
    state.game,
    named("trainer", Object.keys(GAMES)),
    (game) => change({ game }),
  );
  const { controls, stage } = (GAMES[state.game] ?? diceTrainer)();
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "chooser" }, chooser),
    h(
      "div",
      {
        class: state.game === "thresholds" ? "columns even" : "columns narrow",
        key: `${state.game}-trainer`,
      },
      h("div", { class: "column stage" }, stage),
      h("div", { class: "column controls" }, controls),
    ),
  );
}

// The table's settings: who plays, by which rules, and whose advice I want.

import { limits, presets } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { reporting, say } from "../lib/notices.js";
import { go, up } from "../lib/route.js";
import { t } from "../lib/words.js";
import { button, checkbox, named, panel, select, stepper } from "../parts/controls.js";
import { biddingRules, matchRules } from "../parts/rules.js";
import {
  correct,
  dice,
  evening,
  nameOf,
  newMatch,
  reopen,
  set,
  setDice,
  setDrinks,
  setFullCups,
  setPlayers,
} from "../state/evening.js";
import { friends } from "../state/friends.js";
import { forgetStrategies } from "../state/strategies.js";

const MODELS = ["auto", "equilibrium", "bayes", "threshold", "odds"];
/** @type {Record<string, number>} */
export const RISKS = { careful: 0.35, even: 0.5, bold: 0.65 };
const LONGEST_NAME = 24;

export function setupScreen() {
  const { cups, sides, rules, model, risk, standing, previous } = evening;
  const setRules = (/** @type {Rules} */ rules) => set({ rules });
  async function forget() {
    await forgetStrategies();
    say(t("strategies.forgotten"));
  }
  const players = panel(
    t("players"),
    {
      tools: button("friends", [t("friends"), " ›"], () => go(["table", "setup", "friends"]), {
        kind: "quiet",
      }),
    },
    h(
      "div",
      { class: "fields two" },
      stepper("players", t("players"), cups.length, [2, limits.players], setPlayers),
      stepper("sides", t("sides"), sides, [2, limits.sides], (sides) => set({ sides })),
      stepper("full-cup", t("dice.at.start"), Math.max(...cups), [1, limits.cup], setFullCups),
    ),
    h(
      "div",
      { class: "fields two" },
      cups.map((_, player) => seat(player)),
    ),
    h(
      "datalist",
      { id: "known" },
      friends.map(({ name }) => h("option", { value: name })),
    ),
    h("p", { class: "hint" }, t("setup.order")),
    checkbox("table-palifico", t("rule.palifico"), Boolean(standing.palifico), (palifico) =>
      correct({ palifico }),
    ),
    h(
      "div",
      { class: "row" },
      button("new-match", t("match.new"), () => (newMatch(), up())),
      previous && button("reopen", t("round.reopen"), () => (reopen(), up())),
    ),
  );
  const advice = panel(
    t("advice"),
    {},
    select("model", t("model"), model, named("model", MODELS), (model) => set({ model })),
    h("p", { class: "hint" }, t(`model.${model}.means`)),
    select("risk", t("risk"), risk, named("risk", Object.keys(RISKS)), (risk) => set({ risk })),
    button(
      "forget-strategies",
      t("strategies.forget"),
      () => confirm(t("strategies.forget.sure")) && reporting(forget()),
      { kind: "quiet" },
    ),
  );
  return h(
    "div",
    { class: "stack", key: "setup-screen" },
    h(
      "div",
      { class: "verdict top" },
      h("h2", {}, t("setup")),
      button("done", t("done"), up, { kind: "primary" }),
    ),
    h(
      "div",
      { class: "columns even" },
      h("div", { class: "column" }, players),
      h(
        "div",
        { class: "column" },
        panel(t("rules"), {}, biddingRules("table", rules, setRules), matchRules("table", rules, setRules)),
        advice,
      ),
    ),
  );
}

/** @param {number} player */
function seat(player) {
  const { names, cups, rules, standing } = evening;
  /** @param {InputOf} event */
  const oninput = ({ target }) =>
    set({ names: cups.map((_, other) => (other === player ? target.value : (names[other] ?? ""))) });
  const name = h("input", {
    type: "text",
    key: `name-${player}`,
    list: "known",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    disabled: player === 0,
    placeholder: nameOf(player),
    value: player ? (names[player] ?? "") : "",
    oninput,
  });
  const field = h("label", { class: "field", key: `name-${player}-field` }, h("span", {}, t("name")), name);
  // A match that has been won stays as it ended.
  if (standing.winner != null) return field;
  return [
    field,
    stepper(
      `cup-${player}`,
      t("dice.of", { name: nameOf(player) }),
      dice()[player],
      [0, cups[player]],
      (count) => setDice(player, count),
    ),
    rules.penalty === "drink" &&
      h(
        "div",
        { class: "second" },
        stepper(
          `drinks-${player}`,
          t("drinks.of", { name: nameOf(player) }),
          standing.drinks?.[player] ?? 0,
          [0, Number(rules.drink_limit ?? presets[0].rules.drink_limit) - 1],
          (count) => setDrinks(player, count),
        ),
      ),
  ];
}

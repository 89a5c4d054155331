// What the two trainers share: a game that the server keeps, and the review of its decisions.

import { call, notices } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { panel } from "./controls.js";

/** A cost that would be shown as zero counts as none. */
const NEGLIGIBLE = 0.0005;

/** A game under `route`, which a reload comes back to. `draw` gets each scene, or null for none. */
export function keptGame(route, draw) {
  const notice = notices();
  let { id } = recall(route, { id: "" });
  let waiting = false;

  function accept(scene) {
    id = scene?.id ?? "";
    remember(route, { id });
    draw(scene);
  }

  // A second tap must not become a second move, made without seeing the answer to the first.
  async function send(path, body) {
    if (waiting) return;
    waiting = true;
    await notice.during(async () => accept(await call(path, body)));
    waiting = false;
  }

  return {
    notice: notice.element,
    resume: async () => accept(id ? await call(`${route}/${id}`).catch(() => null) : null),
    start: (body) => send(route, body),
    move: (body) => send(`${route}/${id}/move`, body),
    next: () => send(`${route}/${id}/next`, {}),
  };
}

/** `describe` gives a decision's heading and, for one that cost something, what was better. */
export function reviewPanel(decisions, describe) {
  const item = (decision) => {
    const { heading, better } = describe(decision);
    const costly = decision.cost >= NEGLIGIBLE;
    return h(
      "li",
      { "data-cost": decision.cost },
      h("p", {}, heading),
      h("p", { class: "hint" }, t("review.wins", { chance: percent(decision.win) }), costly && better),
      h(
        "span",
        { class: costly ? "cost costly" : "cost" },
        costly ? t("review.cost", { points: (100 * decision.cost).toFixed(1) }) : t("review.free"),
      ),
    );
  };
  return panel(
    t("review"),
    { key: "review" },
    h("p", { class: "hint" }, t(decisions.length ? "review.means" : "review.none")),
    h("ol", { class: "review" }, decisions.map(item)),
  );
}

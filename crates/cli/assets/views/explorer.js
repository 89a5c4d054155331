// The strategy explorer: walk the bids of a solved game, and see what every hand does.

import { newest, notices } from "../lib/api.js";
import { fill, h, roving } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { button, disclosure, listing, meter, panel } from "../parts/controls.js";
import { RARE, action, cup, faces, history, spoken } from "../parts/dice.js";
import { solver } from "../parts/solver.js";

/** The commonest bids get a colour each; the rest share one. */
const TINTS = 6;
const ALTERNATIVES_SHOWN = 3;

const walk = recall("walk", { bids: [] });
const ask = newest();
const notice = notices();
const stage = h("div", { class: "stack" });
const detail = h("div", { class: "sheet", "aria-live": "polite" });
let solve;

export function explorer() {
  const events = {
    started: () => open(null),
    solved: (status) => open(status, []).then(() => stage.firstChild.scrollIntoView({ block: "nearest" })),
    resumed: (status) => open(status, walk.bids),
  };
  return h(
    "div",
    { class: "columns narrow" },
    h("div", { class: "column" }, solver("explorer", t("solve"), events)),
    h("div", { class: "column" }, notice.element, stage),
  );
}

async function open(status, bids) {
  solve = status;
  ask.abort();
  if (solve) await go(bids);
  else fill(stage, h("p", { class: "empty" }, t("explorer.empty")));
}

const go = (bids) =>
  notice.during(async () => {
    const spot = await ask(`dice/solves/${solve.id}/explore`, { bids: bids.join(" ") });
    remember("walk", { bids });
    draw(bids, spot);
  });

function draw(bids, spot) {
  const { seat } = spot;
  const hands = spot.hands.map((hand, index) => ({
    hand,
    share: spot.shares[index],
    ruled_out: spot.ruled_out[index],
    win: spot.wins[index],
    probabilities: spot.probabilities[index],
    wins: spot.values[index],
  }));
  const unexpected = hands.every((hand) => hand.ruled_out)
    ? "explorer.never"
    : spot.opponent_reach === 0 && "explorer.surprised";
  const actions = spot.actions.map((name, index) => ({ name, index, frequency: spot.frequencies[index] }));
  const common = actions
    .filter(({ frequency }) => frequency >= RARE)
    .sort((a, b) => b.frequency - a.frequency);
  const tinted = common.filter(({ name }) => name !== "challenge").slice(0, TINTS);
  for (const entry of actions) {
    entry.tint =
      entry.name === "challenge" ? "challenge" : tinted.includes(entry) ? tinted.indexOf(entry) : "other";
  }
  const next = ({ name, frequency, tint }) =>
    button(
      `next-${name}`,
      [
        frequency >= RARE && swatch(tint),
        action(name),
        frequency >= RARE && h("small", {}, percent(frequency, 0)),
      ],
      () => go([...bids, name]),
      { disabled: name === "challenge" },
    );
  const rare = actions.filter((entry) => !common.includes(entry) && entry.name !== "challenge");
  const tools = [
    button("back", t("explorer.back"), () => go(bids.slice(0, -1)), { disabled: !bids.length }),
    button("restart", t("explorer.restart"), () => go([]), { disabled: !bids.length }),
  ];
  fill(detail);
  fill(
    stage,
    panel(
      t(`seat.${seat}.turn`),
      { tools, key: "spot" },
      history(bids, (turn) => t(`seat.${turn % 2}`)),
      h("p", { class: unexpected ? "warning" : "hint" }, t(unexpected || "explorer.next")),
      roving("next", h("div", { class: "next" }, common.map(next))),
      rare.length > 0 &&
        disclosure(
          "rare-bids",
          t("explorer.rare"),
          roving("rare", h("div", { class: "next" }, rare.map(next))),
        ),
    ),
    h(
      "div",
      { class: "range" },
      panel(
        t("explorer.hands"),
        {},
        h("p", { class: "hint" }, t("explorer.hands.means")),
        roving(
          "hands",
          h(
            "div",
            { class: "hands", style: { "--dice": solve.game.cups[seat] } },
            hands.map((hand) => tile(hand, actions)),
          ),
        ),
      ),
      detail,
    ),
  );
  // Beside the hands, as opposed to over them, one hand's figures are in nobody's way.
  if (matchMedia("(min-width: 1100px)").matches) stage.querySelector(".hand:not(.ruled-out)")?.click();
}

const swatch = (tint) => h("i", { class: "swatch", "data-tint": tint });
const dice = (hand) => cup(faces(hand.hand, solve.game.sides));

/** A hand's actions: those it takes, the commonest first, then the others, the best first. */
function ranked(hand, actions) {
  const all = actions.map((entry) => ({
    ...entry,
    probability: hand.probabilities[entry.index],
    win: hand.wins[entry.index],
  }));
  return [
    all.filter(({ probability }) => probability >= RARE).sort((a, b) => b.probability - a.probability),
    all.filter(({ probability }) => probability < RARE).sort((a, b) => (b.win ?? 0) - (a.win ?? 0)),
  ];
}

function tile(hand, actions) {
  const [taken] = ranked(hand, actions);
  const mix = taken.map(({ name, probability }) => `${spoken(name)} ${percent(probability, 0)}`).join(", ");
  const label = `${faces(hand.hand, solve.game.sides).join(" ")}: ${hand.ruled_out ? t("explorer.ruled.out") : mix}`;
  const onclick = ({ currentTarget }) => {
    stage.querySelector('.hand[aria-pressed="true"]')?.setAttribute("aria-pressed", false);
    currentTarget.ariaPressed = true;
    drawHand(hand, actions, currentTarget);
  };
  return h(
    "button",
    {
      type: "button",
      class: hand.ruled_out ? "hand ruled-out" : "hand",
      key: `hand-${hand.hand}`,
      title: label,
      "aria-label": label,
      "aria-pressed": false,
      onclick,
    },
    dice(hand),
    h(
      "span",
      { class: "mix" },
      taken.map(({ tint, probability }) => h("i", { "data-tint": tint, style: { flex: 100 * probability } })),
    ),
    h("span", { class: "top" }, hand.ruled_out ? t("explorer.ruled.out") : taken[0] && action(taken[0].name)),
    h(
      "span",
      { class: "hint" },
      hand.ruled_out ? "–" : t("explorer.wins", { chance: percent(hand.win, 0) }),
    ),
  );
}

function drawHand(hand, actions, opener) {
  const [taken, others] = ranked(hand, actions);
  const row = ({ name, tint, probability, win }) => [
    [swatch(tint), action(name)],
    meter(probability),
    percent(win),
  ];
  const close = () => {
    opener.ariaPressed = false;
    opener.focus({ preventScroll: true });
    fill(detail);
  };
  const title = [
    dice(hand),
    " ",
    hand.ruled_out ? t("explorer.ruled.out") : t("explorer.reach", { chance: percent(hand.share) }),
  ];
  fill(
    detail,
    panel(
      title,
      { key: "hand-detail", tools: button("close", t("close"), close, { class: "button quiet" }) },
      listing(
        "mix",
        [t("action"), t("explorer.played"), t("explorer.win")],
        [...taken, ...others.slice(0, ALTERNATIVES_SHOWN)].map(row),
      ),
      others.length > ALTERNATIVES_SHOWN &&
        disclosure(
          "other-actions",
          t("explorer.others"),
          listing("rest", null, others.slice(ALTERNATIVES_SHOWN).map(row)),
        ),
    ),
  );
}

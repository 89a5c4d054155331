// The shell: the language, the tabs, and which view is showing.

import { greet } from "./lib/api.js";
import { drawsWith, find, h, patch, redraw, svg } from "./lib/dom.js";
import { keepingFocus } from "./lib/focus.js";
import { notices } from "./lib/notices.js";
import { query } from "./lib/query.js";
import { route } from "./lib/route.js";
import { dropDoubleTaps } from "./lib/taps.js";
import { isInstalled } from "./lib/transport.js";
import { chooseLanguage, language, loadWords, t } from "./lib/words.js";
import { openFriends } from "./state/friends.js";
import { cards } from "./views/cards.js";
import { explorer, lastWalk } from "./views/explorer.js";
import { matrix } from "./views/matrix.js";
import { table } from "./views/table.js";
import { trainer } from "./views/trainer.js";

/**
 * A view is a function of what is saved and of the route, and is drawn again whenever either changes.
 * @type {Record<string, {draw: (route: string[]) => Content, icon: string, resume?: () => string[]}>}
 */
const VIEWS = {
  table: {
    draw: table,
    icon: "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  },
  explorer: {
    draw: explorer,
    icon: "M3 12h6M9 12c4 0 3-7 7-7h5M9 12h12M9 12c4 0 3 7 7 7h5",
    resume: lastWalk,
  },
  trainer: { draw: trainer, icon: "M12 3a9 9 0 1 0 .01 0zM12 7.5a4.5 4.5 0 1 0 .01 0zM12 12h.1" },
  cards: {
    draw: cards,
    icon: "M11 4h7a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM5 8v10a3 3 0 0 0 3 3h7",
  },
  matrix: { draw: matrix, icon: "M7 4H4v16h3M17 4h3v16h-3M9.5 9h.1M14.5 9h.1M9.5 15h.1M14.5 15h.1" },
};

const opening = query(() =>
  greet()
    .then(openFriends)
    .then(() => true),
);
let shown = "";

function draw() {
  const [wanted, ...rest] = route();
  const current = Object.hasOwn(VIEWS, wanted) ? wanted : "table";
  const view = h(
    "div",
    { id: `${current}-view`, key: `${current}-view` },
    h("header", { class: "intro" }, h("h1", {}, t(`${current}.title`)), h("p", {}, t(`${current}.lead`))),
    opening({}).answer ? VIEWS[current].draw(rest) : h("p", { class: "empty" }, t("loading")),
  );
  const tabs = Object.entries(VIEWS).map(([name, { icon, resume }]) =>
    h(
      "a",
      {
        href: `#${[name, ...(resume?.() ?? [])].join("/")}`,
        key: name,
        "aria-current": name === current ? "page" : null,
      },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icon })),
      t(`${name}.tab`),
    ),
  );
  keepingFocus(() => {
    patch(find("nav"), tabs);
    patch(find("#installed"), isInstalled() && t("installed"));
    patch(find("main"), view);
    patch(find("#notices"), notices());
  });
  document.title = `${t(`${current}.title`)} · Bluff`;
  if (shown !== current) scrollTo(0, 0);
  shown = current;
}

await loadWords();
const picker = /** @type {HTMLSelectElement} */ (find("#language"));
picker.value = document.documentElement.lang = language;
picker.setAttribute("aria-label", t("language"));
picker.addEventListener("change", () => chooseLanguage(picker.value));
dropDoubleTaps();
drawsWith(draw);
redraw();

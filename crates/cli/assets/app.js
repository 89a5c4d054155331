// The shell: the language, the tabs, and which view is showing.

import { fill, h, svg } from "./lib/dom.js";
import { chooseLanguage, language, t } from "./lib/words.js";
import { cards } from "./views/cards.js";
import { explorer } from "./views/explorer.js";
import { matrix } from "./views/matrix.js";
import { table } from "./views/table.js";
import { trainer } from "./views/trainer.js";

const VIEWS = { table, explorer, trainer, cards, matrix };
const ICONS = {
  table:
    "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  explorer: "M3 12h6M9 12c4 0 3-7 7-7h5M9 12h12M9 12c4 0 3 7 7 7h5",
  trainer: "M12 3a9 9 0 1 0 .01 0zM12 7.5a4.5 4.5 0 1 0 .01 0zM12 12h.1",
  cards: "M11 4h7a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM5 8v10a3 3 0 0 0 3 3h7",
  matrix: "M7 4H4v16h3M17 4h3v16h-3M9.5 9h.1M14.5 9h.1M9.5 15h.1M14.5 15h.1",
};

/** Views are built once and then only hidden, so that a solve or a game outlives a change of tab. */
const built = new Map();

function show() {
  const wanted = location.hash.slice(1);
  const current = Object.hasOwn(VIEWS, wanted) ? wanted : "table";
  const tab = (name) =>
    h(
      "a",
      { href: `#${name}`, key: name, "aria-current": name === current ? "page" : null },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })),
      t(`${name}.tab`),
    );
  fill(document.querySelector("nav"), Object.keys(VIEWS).map(tab));

  if (!built.has(current)) {
    const heading = h(
      "header",
      { class: "intro" },
      h("h1", {}, t(`${current}.title`)),
      h("p", {}, t(`${current}.lead`)),
    );
    built.set(current, h("div", { id: `${current}-view` }, heading, VIEWS[current]()));
    document.querySelector("main").append(built.get(current));
  }
  for (const [name, view] of built) view.hidden = name !== current;
  document.title = `${t(`${current}.title`)} · Bluff`;
  scrollTo(0, 0);
}

const picker = document.querySelector("#language");
picker.value = document.documentElement.lang = language;
picker.addEventListener("change", () => chooseLanguage(picker.value));
addEventListener("hashchange", show);
show();

// What has been learnt of friends' habits, and the profiles file that holds it.

import { checkSize } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download, textOf } from "../lib/files.js";
import { reporting, say } from "../lib/notices.js";
import { up } from "../lib/route.js";
import { percent, t } from "../lib/words.js";
import { button, panel, placeholder } from "../parts/controls.js";
import { listing, scrolling, takeAway } from "../parts/figures.js";
import { exportFriends, forgetFriends, friends, importFriends } from "../state/friends.js";

const HABITS = /** @type {const} */ (["honesty", "bluff", "risk", "jump"]);

/** @param {InputOf} event */
async function bring({ target }) {
  const file = target.files?.[0];
  // So that choosing the same file again is a change.
  target.value = "";
  if (!file) return;
  checkSize("dice/profiles", file.size);
  await importFriends(await textOf(file));
  say(t("friends.imported", { count: friends.length }));
}

export function friendsScreen() {
  const titles = [t("name"), t("friends.rounds"), ...HABITS.map((habit) => t(`habit.${habit}`))];
  const rows = friends.map((friend) => [
    h("bdi", {}, friend.name),
    friend.rounds,
    ...HABITS.map((habit) => {
      const { estimate, lower, upper } = friend[habit];
      return [percent(estimate, 0), h("small", {}, `${Math.round(100 * lower)}–${Math.round(100 * upper)}`)];
    }),
  ]);
  const sheet = () => [
    titles,
    ...friends.map((friend) => [
      friend.name,
      String(friend.rounds),
      ...HABITS.map((habit) => friend[habit].estimate),
    ]),
  ];
  const isAnyone = friends.length > 0;
  const picker = h("input", {
    type: "file",
    key: "import",
    onchange: (/** @type {InputOf} */ event) => reporting(bring(event)),
  });
  return h(
    "div",
    { class: "single" },
    panel(
      t("friends"),
      { tools: button("back", t("back"), up) },
      isAnyone
        ? [scrolling(listing("habits", titles, rows)), h("p", { class: "hint" }, t("friends.means"))]
        : placeholder(t("friends.none")),
      h(
        "div",
        { class: "row" },
        h("label", { class: "button file" }, t("friends.import"), picker),
        isAnyone && [
          button("export", t("friends.export"), () =>
            reporting(exportFriends().then((text) => download("profiles.json", text))),
          ),
          takeAway("friends", sheet, { caption: t("friends.caption") }),
          button(
            "forget-friends",
            t("friends.forget"),
            () => confirm(t("friends.forget.sure")) && reporting(forgetFriends()),
            { kind: "quiet" },
          ),
        ],
      ),
    ),
  );
}

// The JSON routes. Paths are relative, which keeps the token of a server that has one.

import { fill, h } from "./dom.js";
import { has, language, t } from "./words.js";

export class Refusal extends Error {
  constructor({ code, message, ...details }) {
    super(message);
    Object.assign(this, { code, details });
  }
}

/** POSTs `body`, or GETs if there is none. `options` are those of `fetch`. */
export async function call(route, body, options = {}) {
  const post = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  let response, answer;
  try {
    response = await fetch(`api/v1/${route}`, { ...post, ...options });
    answer = await response.json();
  } catch (cause) {
    throw cause.name === "AbortError" ? cause : new Refusal({ code: "unreachable" });
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

export const { presets, limits } = await call("about");

/** A line of requests in which each one drops the one before, so answers cannot arrive out of order. */
export function newest() {
  let current;
  const request = (route, body) => {
    current?.abort();
    current = new AbortController();
    return call(route, body, { signal: current.signal });
  };
  return Object.assign(request, { abort: () => current?.abort() });
}

/** A place for refusals. `notice.during(work)` clears it, or shows why `work` failed. */
export function notices() {
  const element = h("div", { class: "notice", role: "alert" });
  async function during(work) {
    try {
      await work();
      fill(element);
    } catch (error) {
      if (error instanceof Refusal) fill(element, explain(error));
      else if (error.name !== "AbortError") throw error;
    }
  }
  return { element, during };
}

/** The libraries' own messages name the place and the fix, but only in English. */
function explain({ code, message, details }) {
  // An ambiguous table is settled by a control, which only the page can name.
  const plain = language === "en" && (!details.kind || (details.line && details.kind !== "ambiguous"));
  if (plain && message) return message[0].toUpperCase() + message.slice(1);
  const key = [`error.${details.kind}`, `error.${code}`, "error.other"].find(has);
  return [h("strong", {}, t(key, details)), message && h("span", { lang: "en" }, message)];
}

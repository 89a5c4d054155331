// The keyboard. The buttons within a `data-group` are one tab stop, among which the arrow keys move.
// The controls within a `data-move` make the reader's next move in a game.

const OFF = ":disabled, [aria-disabled=true]";
const USABLE = `:is(button, a, input, select, summary):not(${OFF}, [tabindex='-1'])`;

/** @param {Element} group */
const buttonsOf = (group) => [...group.querySelectorAll("button")].filter((button) => !button.matches(OFF));

/** @param {Element} group */
function rest(group) {
  const buttons = buttonsOf(group);
  const chosen =
    buttons.find((button) => button === document.activeElement) ??
    buttons.find((button) => button.matches("[aria-pressed=true], .advised")) ??
    buttons[0];
  for (const button of group.querySelectorAll("button")) {
    if (button.tabIndex !== (button === chosen ? 0 : -1)) button.tabIndex = button === chosen ? 0 : -1;
  }
}

/** Whether the keyboard has made a move, and waits for the controls of the next. */
let awaitsMove = false;

/**
 * Draws, and if that takes away the control that had the keyboard, gives it to the next move or else the nearest.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const around = [];
  for (let element = focused?.parentElement; element; element = element.parentElement) around.push(element);
  const [hasKeyboard, move] = [focused?.matches("main :focus-visible"), focused?.closest("[data-move]")];
  draw();
  document.querySelectorAll("[data-group]").forEach(rest);
  const isLost = hasKeyboard && (!focused?.isConnected || focused.matches(OFF));
  awaitsMove = isLost ? Boolean(move) : awaitsMove && Boolean(focused?.matches(`body, ${OFF}`));
  const places = awaitsMove ? [move, ...document.querySelectorAll("[data-move]")] : isLost ? around : [];
  const next = places.map((place) => place?.isConnected && place.querySelector(USABLE)).find(Boolean);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Rows are found on the screen, since a list that wraps has none in the document.
 * @param {HTMLButtonElement[]} buttons
 * @param {HTMLButtonElement} from
 * @param {string} key
 */
function neighbour(buttons, from, key) {
  const place = buttons.indexOf(from);
  if (key !== "ArrowUp" && key !== "ArrowDown") {
    return buttons.at(
      { ArrowLeft: Math.max(place - 1, 0), ArrowRight: place + 1, Home: 0, End: -1 }[key] ?? buttons.length,
    );
  }
  const here = from.getBoundingClientRect();
  const onward = key === "ArrowDown" ? buttons.slice(place + 1) : buttons.slice(0, place).reverse();
  let nearest;
  for (const button of onward) {
    const { top, left } = button.getBoundingClientRect();
    if (Math.abs(top - here.top) < here.height / 2) continue;
    if (nearest && Math.abs(top - nearest.top) > here.height / 2) break;
    const distance = Math.abs(left - here.left);
    if (!nearest || distance < nearest.distance) nearest = { button, top, distance };
  }
  return nearest?.button;
}

document.addEventListener("keydown", (event) => {
  const from = event.target;
  if (!(from instanceof HTMLButtonElement) || event.altKey) return;
  const group = from.closest("[data-group]");
  const next = group && neighbour(buttonsOf(group), from, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
  rest(group);
});

// Building the page. Strings only ever become text nodes, so no label or message can be markup.

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "key") element.dataset.key = value;
    else if (name === "style") {
      for (const property of Object.entries(value)) element.style.setProperty(...property);
    } else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** An HTML element. `key` names a control, so that it keeps the focus when it is drawn again. */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the content of `parent`, and leaves the keyboard where it was, or as near as it can. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const group = focused?.closest("[data-group]")?.dataset.group;
  parent.replaceChildren(...present(children));
  if (!focused) return;
  const usable = ":is(button, a, input, select, summary):not(:disabled)";
  const same = parent.querySelector(`${usable}[data-key="${CSS.escape(focused.dataset.key)}"]`);
  const near = parent.querySelector(`[data-group="${CSS.escape(group)}"] ${usable}[tabindex="0"]`);
  (same ?? near ?? parent.querySelector(usable))?.focus({ preventScroll: true });
}

/** Makes the buttons of `container` one tab stop, within which the arrow keys move. */
export function roving(group, container) {
  const buttons = [...container.querySelectorAll("button:not(:disabled)")];
  const rest = (chosen) => buttons.forEach((button) => (button.tabIndex = button === chosen ? 0 : -1));
  rest(buttons.find((button) => button.ariaPressed === "true") ?? buttons[0]);
  container.dataset.group = group;
  container.addEventListener("focusin", ({ target }) => buttons.includes(target) && rest(target));
  container.addEventListener("keydown", (event) => {
    const next = neighbour(buttons, event.target, event.key);
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
  });
  return container;
}

/** Rows are found on the screen, since a list that wraps has none in the document. */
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

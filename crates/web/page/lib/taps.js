// A double tap is one tap. Its second half would land on whatever the first had put under the finger.

const MILLISECONDS = 350;
const PIXELS = 20;

/** Buttons that are meant to be tapped again and again have `data-repeats`. */
export function dropDoubleTaps() {
  /** @type {MouseEvent | undefined} */
  let last;
  /** @param {MouseEvent} tap */
  const isSecond = (tap) =>
    last &&
    tap.timeStamp - last.timeStamp < MILLISECONDS &&
    // A key has no place on the screen.
    (tap.detail
      ? Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < PIXELS
      : tap.target === last.target);

  /** @param {MouseEvent} tap */
  function judge(tap) {
    const button = tap.target instanceof Element && tap.target.closest("button");
    if (!button) return;
    const repeats =
      button.hasAttribute("data-repeats") && last?.target instanceof Node && button.contains(last.target);
    if (isSecond(tap) && !repeats) tap.stopPropagation();
    else last = tap;
  }
  addEventListener("click", judge, { capture: true });
}

// A tap counts even if the table is replaced between the finger's going down and its coming up.
// A press that wanders less than this many pixels is still a tap.
export const SLOP = 10;
const CLICK_FOLLOWS_WITHIN = 300;

let press = null;
let swallowUntil = 0;

/** The browser's own click for the present press, if it sends one, is not wanted. */
export function swallowClick() {
  swallowUntil = performance.now() + CLICK_FOLLOWS_WITHIN;
}

document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  swallowUntil = 0;
  const control = target.closest("#table label")?.control ?? target.closest("#table :is(a, button)");
  press = control && { control, x, y };
});

document.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (!press || press.control.isConnected || Math.hypot(clientX - press.x, clientY - press.y) >= SLOP) return;
  const { id, dataset } = press.control;
  const twin = dataset.offer ? document.querySelector(`[data-offer="${dataset.offer}"]`) : document.getElementById(id);
  twin?.click();
  swallowClick();
});

document.addEventListener(
  "click",
  (event) => {
    if (performance.now() > swallowUntil || !event.isTrusted) return;
    swallowUntil = 0;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

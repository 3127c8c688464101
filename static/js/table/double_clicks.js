// The rest of a double click, or of a held Enter, never presses what has taken the first control's
// place: Next under Capture, say, or Rematch under the last move.

// Safari doesn't count taps, so two within this many milliseconds are a double tap.
const DOUBLE_TAP = 300;
// Android counts two taps a whole card apart as one double tap. These many pixels are one place.
const SAME_PLACE = 24;

const controlAt = (target) => target.closest("label")?.control ?? target.closest("a, button, input, summary");

/** A control that was drawn again under its id, like the replay's arrows, is still the same one. */
const hasReplaced = (control, first) => !first?.isConnected && !(first?.id && first.id === control?.id);

let isTouch = false;
let last = null;

function isSecondClick({ detail, timeStamp, clientX, clientY }) {
  // With no click yet on this page, the first was on the page before.
  if (!last) return detail > 1;
  const isSoon = detail > 1 || (isTouch && timeStamp - last.timeStamp < DOUBLE_TAP);
  return isSoon && Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_PLACE;
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));

document.addEventListener(
  "click",
  (event) => {
    // Keys and scripts click with a count of 0.
    if (!event.detail) return;
    const { target, timeStamp, clientX, clientY } = event;
    const control = controlAt(target);
    if (isSecondClick(event) && hasReplaced(control, last?.control)) {
      event.preventDefault();
      event.stopPropagation();
    }
    last = { control: control ?? target, timeStamp, clientX, clientY };
  },
  { capture: true },
);

let entered = null;

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (!event.repeat) entered = event.target;
  else if (hasReplaced(event.target, entered)) event.preventDefault();
});

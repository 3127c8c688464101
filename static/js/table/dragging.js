// Dragging a card from the hand onto the felt, or onto what it takes.
import { hasEveryMove, light, offersWith, showOffers } from "./offers.js";
import { askToPick } from "./prompt.js";
import { inputs, ownItems, select } from "./selection.js";
import { onSwap, table } from "./swaps.js";
import { SLOP, swallowClick } from "./taps.js";

// A drop this near a card is on it, so that a near miss is not a trail.
const MARGIN = 10;
// So is one that covers this much of a card that it could take.
const COVER = 0.2;

let drag = null;

const card = () => inputs("card").find((input) => input.value === drag.code);

function distanceTo(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function covered(input) {
  const [a, b] = [input.parentElement, drag.copy.firstChild].map((element) => element.getBoundingClientRect());
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return (Math.max(across, 0) * Math.max(down, 0)) / (b.width * b.height);
}

/** The table's input under the pointer, or else the felt, or else nothing. */
function targetOf(event) {
  const felt = table().querySelector(".felt");
  if (!felt || distanceTo(felt, event) > 0) return null;
  const away = (input) => distanceTo(input.parentElement, event);
  const [nearest] = inputs("table").sort((a, b) => away(a) - away(b));
  if (nearest && away(nearest) <= MARGIN) return nearest;
  const lit = inputs("table").filter((input) => input.closest(".is-lit") && covered(input) >= COVER);
  return lit.sort((a, b) => covered(b) - covered(a))[0] ?? felt;
}

function lift() {
  const face = card().parentElement.querySelector(".card");
  const { width } = face.getBoundingClientRect();
  drag.copy = Object.assign(document.createElement("div"), { className: "dragged" });
  drag.copy.classList.toggle("royal", table().matches(".royal"));
  drag.copy.style.setProperty("--card", `${width}px`);
  drag.copy.append(face.cloneNode(true));
  document.body.append(drag.copy);
  card().parentElement.classList.add("is-dragged");
  select([card(), ...ownItems()]);
}

function point(target) {
  table().querySelector(".is-target")?.classList.remove("is-target");
  (target?.matches("input") ? target.parentElement : target)?.classList.add("is-target");
}

/** Plays the move if the drop can mean only one. Otherwise the player picks. */
function dropOn(target) {
  const chosen = ownItems();
  if (!target.matches("input")) {
    // With table cards chosen, a trail is not what was meant.
    if (!chosen.length) table().querySelector('[data-kind="trail"].action:not([hidden])').click();
    return;
  }
  const items = [...new Set([...chosen, target])];
  const offers = offersWith(items);
  select([card(), ...items], { isBorrowed: !chosen.length });
  if (!offers.length || !hasEveryMove()) return;
  const buttons = showOffers(offers);
  light(buttons);
  if (offers.length > 1) return askToPick();
  buttons[0].click();
}

function end() {
  drag?.copy?.remove();
  table().querySelector(".is-dragged")?.classList.remove("is-dragged");
  point(null);
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button) return;
  end();
  const input = event.target.closest(".hand label")?.control;
  if (input) drag = { code: input.value, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  if (!drag.copy && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLOP) return;
  if (!drag.copy) lift();
  drag.copy.style.translate = `${event.clientX}px ${event.clientY}px`;
  point(targetOf(event));
});

document.addEventListener("pointerup", (event) => {
  if (!event.isPrimary) return;
  if (drag?.copy) {
    const target = targetOf(event);
    if (target && table().dataset.phase === "your-turn") dropOn(target);
    swallowClick();
  }
  end();
});

document.addEventListener("pointercancel", end);

// The table can be replaced in mid-drag, when someone else moves.
onSwap({
  after() {
    if (drag && !card()) end();
    if (drag?.copy) card().parentElement.classList.add("is-dragged");
  },
});

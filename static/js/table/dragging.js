// Dragging a card from the hand onto the felt, or onto what it takes.
import { arrive, boxOf, centredOn } from "./flight.js";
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

/** The card slides home from under the pointer. If it is then played, it sets off from there instead. */
function letGo() {
  const box = boxOf(drag.copy.firstChild);
  drag.copy.remove();
  drag.copy = null;
  point(null);
  card()?.parentElement.classList.remove("is-dragged");
  if (card()) arrive(card().parentElement.querySelector(".card"), centredOn(box, box.width));
}

/** The rest of the press does nothing. */
function cancel() {
  if (!drag?.copy) return;
  letGo();
  drag.isCancelled = true;
  select(ownItems());
}

/** Also forgets a press that has not yet become a drag. */
function abandon() {
  cancel();
  if (!drag?.isCancelled) drag = null;
}

document.addEventListener("pointerdown", (event) => {
  abandon();
  if (!event.isPrimary || event.button) return;
  const input = event.target.closest(".hand label:not(.is-sent)")?.control;
  drag = input ? { code: input.value, pointer: event.pointerId, x: event.clientX, y: event.clientY } : null;
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.pointer || drag.isCancelled) return;
  // A second button comes as a move. So does a release that the page never heard of.
  if (event.pointerType === "mouse" && event.buttons !== 1) return abandon();
  if (!drag.copy && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLOP) return;
  if (!drag.copy) lift();
  drag.copy.style.translate = `${event.clientX}px ${event.clientY}px`;
  point(targetOf(event));
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.pointer) return;
  if (drag.copy || drag.isCancelled) swallowClick();
  if (drag.copy) {
    const target = targetOf(event);
    // A press that never left its card was an unsteady tap, and keeps the card chosen.
    if (target || distanceTo(card().parentElement, event) === 0) letGo();
    else cancel();
    if (target && table().dataset.phase === "your-turn") dropOn(target);
  }
  drag = null;
});

// A right click that backs out of a drag is not asking for a menu.
document.addEventListener("contextmenu", (event) => {
  // A finger that rests on a card before dragging it asks for a menu too.
  if (event.pointerType !== "touch") abandon();
  if (drag) event.preventDefault();
});

// Any key, as well as Escape: a shortcut may play a move or open a dialog.
document.addEventListener("keydown", abandon, { capture: true });

addEventListener("blur", abandon);

document.addEventListener("pointercancel", () => {
  cancel();
  drag = null;
});

const turnOf = ({ dataset: { round, ply, undos, phase } }) => [round, ply, undos, phase].join();

// A drop was aimed at the cards as they lay. A table that is only drawn again, say for a phrase, has the same.
onSwap({
  after(fresh, old) {
    if (!drag) return;
    if (!card()) abandon();
    else if (turnOf(fresh) !== turnOf(old)) cancel();
    else if (drag.copy) card().parentElement.classList.add("is-dragged");
  },
});

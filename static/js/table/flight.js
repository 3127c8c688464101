// Moving pictures of cards. They are copies, so the true table is in place and usable throughout.
import { beat } from "../site/preferences.js";

const layer = document.getElementById("flight");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.3, .1, .2, 1)";
// For a card that is already moving, and must not stop to start again.
const ONWARD = "cubic-bezier(.2, .6, .3, 1)";

export const boxOf = (element) => element.getBoundingClientRect();

/** A card-shaped box of some width, centred on another box. */
export function centredOn(box, width) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return new DOMRect(x - width / 2, y - width * 0.7, width, width * 1.4);
}

/** Where a played card lies on the one that it takes. */
export const overlapping = ({ x, y, width, height }) => new DOMRect(x + width * 0.3, y + height * 0.45, width, height);

const transformTo = (box, home) =>
  `translate(${box.x - home.x}px, ${box.y - home.y}px) scale(${box.width / home.width})`;

export const clearFlights = () => layer.replaceChildren();

function copyOf(card, { width }) {
  const copy = card.cloneNode(true);
  copy.style.setProperty("--card", `${width}px`);
  return copy;
}

function show(element, box, frames, beats) {
  Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px` });
  layer.append(element);
  return element.animate(frames, { duration: beats * beat(), fill: "both" });
}

function launch(element, box, frames, beats) {
  show(element, box, frames, beats).onfinish = () => element.remove();
}

/** A copy of a card flies to `box` and stays. Returns the copy, unless motion is unwanted. */
export function hover(card, box) {
  if (calm.matches) return null;
  const copy = copyOf(card, box);
  show(copy, box, [{ transform: transformTo(boxOf(card), box), easing: EASING }, { transform: "none" }], 1);
  return copy;
}

/** A copy of a card arrives from `from`, rests at `box`, and then leaves for `to`. */
export function gather(card, { from, box, to, rest, isMoving }) {
  const beats = rest + 1.2;
  const still = { transform: "none", opacity: 1, easing: EASING };
  const [first, last] = calm.matches ? [box, box] : [from ?? box, to];
  const frames = [
    { ...still, transform: transformTo(first, box), easing: isMoving ? ONWARD : EASING },
    { ...still, offset: Math.min(1, rest) / beats },
    { ...still, offset: rest / beats },
    { transform: transformTo(last, box), opacity: 0.2 },
  ];
  launch(copyOf(card, box), box, frames, beats);
}

/** A card that is really on the table slides in from where it was. */
export function arrive(card, from, delay = 0, isHiddenFirst = false) {
  if (calm.matches) return;
  // Its place can be measured only when it is still.
  card.getAnimations().forEach((animation) => animation.cancel());
  const start = { transform: transformTo(from, boxOf(card)), opacity: isHiddenFirst ? 0 : 1 };
  const frames = [start, { transform: "none", opacity: 1 }];
  card.animate(
    frames.map((frame) => ({ ...frame, transformOrigin: "0 0" })),
    { duration: beat(), delay: delay * beat(), easing: EASING, fill: "backwards" },
  );
}

/** Like `arrive`, for a card on the cloth, which would clip it on the way in. */
export function land(card, from, { delay = 0, isMoving = false } = {}) {
  if (calm.matches) return;
  const box = boxOf(card);
  const start = { transform: transformTo(from, box), easing: isMoving ? ONWARD : EASING };
  const frames = [
    { ...start, opacity: 0 },
    { ...start, opacity: 0, offset: delay / (delay + 1) },
    { ...start, opacity: 1, offset: delay / (delay + 1) },
    { transform: "none", opacity: 1 },
  ];
  launch(copyOf(card, box), box, frames, delay + 1);
  card.animate({ opacity: [0, 0] }, (delay + 1) * beat());
}

export function reveal(element, delay) {
  if (calm.matches) return;
  // Hidden, and not just clear, so that an impatient tap can't press a button unseen.
  const frames = { opacity: [0, 1], visibility: ["hidden", "visible"] };
  const fade = element.animate(frames, { duration: 200, delay: delay * beat(), fill: "backwards" });
  // A player who taps has seen enough.
  document.addEventListener("pointerdown", () => fade.playState === "running" && fade.finish(), { once: true });
  fade.onfinish = () => element.dispatchEvent(new Event("revealed", { bubbles: true }));
}

export function proclaim(text, over, delay) {
  const banner = document.createElement("p");
  banner.className = "flight__sweep";
  banner.textContent = text;
  const small = calm.matches ? 1 : 0.6;
  const beats = delay + 3;
  const frames = [
    { opacity: 0, scale: small },
    { opacity: 0, scale: small, offset: delay / beats },
    { opacity: 1, scale: 1, offset: (delay + 0.5) / beats },
    { opacity: 1, scale: 1, offset: (delay + 2.4) / beats },
    { opacity: 0, scale: 1 },
  ];
  launch(banner, centredOn(over, 0), frames, beats);
}

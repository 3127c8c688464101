// Moving pictures of cards. They are copies, so the true table is in place and usable throughout.
import { beat } from "../site/preferences.js";

const layer = document.getElementById("flight");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.3, .1, .2, 1)";

export const boxOf = (element) => element.getBoundingClientRect();

/** A card-shaped box of some width, centred on another box. */
export function centredOn(box, width) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return new DOMRect(x - width / 2, y - width * 0.7, width, width * 1.4);
}

const transformTo = (box, home) =>
  `translate(${box.x - home.x}px, ${box.y - home.y}px) scale(${box.width / home.width})`;

export function clearFlights() {
  layer.replaceChildren();
  layer.classList.toggle("royal", Boolean(document.querySelector(".table.royal")));
}

function launch(element, box, frames, beats) {
  Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px` });
  layer.append(element);
  element.animate(frames, { duration: beats * beat(), fill: "both" }).onfinish = () =>
    element.remove();
}

/** A copy of a card arrives from `from`, rests at `box`, and then leaves for `to`. */
export function gather(card, { from, box, to, rest }) {
  const copy = card.cloneNode(true);
  copy.style.setProperty("--card", `${box.width}px`);
  const beats = rest + 1.2;
  const still = { transform: "none", opacity: 1, easing: EASING };
  const [first, last] = calm.matches ? [box, box] : [from ?? box, to];
  const frames = [
    { ...still, transform: transformTo(first, box) },
    { ...still, offset: Math.min(1, rest) / beats },
    { ...still, offset: rest / beats },
    { transform: transformTo(last, box), opacity: 0.2 },
  ];
  launch(copy, box, frames, beats);
}

/** A card that is really on the table slides in from where it was. */
export function arrive(card, from, delay = 0, isHiddenFirst = false) {
  if (calm.matches) return;
  const start = { transform: transformTo(from, boxOf(card)), opacity: isHiddenFirst ? 0 : 1 };
  const frames = [start, { transform: "none", opacity: 1 }];
  card.animate(
    frames.map((frame) => ({ ...frame, transformOrigin: "0 0" })),
    { duration: beat(), delay: delay * beat(), easing: EASING, fill: "backwards" },
  );
}

/** Like `arrive`, for a card on the cloth, which would clip it on the way in. */
export function land(card, from, delay = 0) {
  if (calm.matches) return;
  const box = boxOf(card);
  const copy = card.cloneNode(true);
  copy.style.setProperty("--card", `${box.width}px`);
  const start = { transform: transformTo(from, box), easing: EASING };
  const frames = [
    { ...start, opacity: 0 },
    { ...start, opacity: 0, offset: delay / (delay + 1) },
    { ...start, opacity: 1, offset: delay / (delay + 1) },
    { transform: "none", opacity: 1 },
  ];
  launch(copy, box, frames, delay + 1);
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

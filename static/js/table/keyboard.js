// Cards by keyboard, and the shortcuts.
import { preferences } from "../site/preferences.js";
import { sayPosition } from "./announcer.js";
import { isDialogOpen, openDialog } from "./dialogs.js";
import { select } from "./selection.js";
import { table } from "./swaps.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const MOVES = { c: "capture", b: "build", t: "trail" };
// Each of this language's letters, and the English letter that it stands for.
const LETTERS = new Map(
  Object.entries(JSON.parse(document.getElementById("letters").textContent)).map(([english, own]) => [own.toLowerCase(), english]),
);
// Cards whose centres are within this many pixels in height lie in one row.
const SAME_ROW = 30;

const cardsBeside = (card) => [...card.closest(".hand, .felt").querySelectorAll("input")];

function centre(input) {
  const { x, y, width, height } = input.parentElement.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function inReadingOrder(cards) {
  const below = (a, b) => Math.trunc((centre(a).y - centre(b).y) / SAME_ROW);
  return cards.sort((a, b) => below(a, b) || centre(a).x - centre(b).x);
}

/** The nearest card in a row above or below. */
function acrossRows(card, step) {
  const from = centre(card);
  const away = (other) => Math.hypot(centre(other).x - from.x, 3 * (centre(other).y - from.y));
  return cardsBeside(card)
    .filter((other) => (centre(other).y - from.y) * step > SAME_ROW)
    .sort((a, b) => away(a) - away(b))[0];
}

function onCard(event, card) {
  const step = ARROWS[event.key];
  const cards = step ? inReadingOrder(cardsBeside(card)) : cardsBeside(card);
  if (step) {
    const isVertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    const next = cards.at((cards.indexOf(card) + step) % cards.length);
    ((isVertical && acrossRows(card, step)) || next).focus();
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) card.click();
  } else if (event.key === "Tab" && card.type === "radio") {
    // Browsers make a group of radio buttons one stop, but every card in the hand should be one.
    const next = cards[cards.indexOf(card) + (event.shiftKey ? -1 : 1)];
    if (!next) return false;
    next.focus();
  } else {
    return false;
  }
  return true;
}

/** On a layout without Latin letters, a key stands for the letter that QWERTY has in its place. */
function shortcutOf({ key, code, shiftKey }) {
  if (/^[^\0-\x7f]+$/.test(key) || key === "Process") {
    if (code.startsWith("Key")) return code.slice(3).toLowerCase();
    if (code === "Slash" && shiftKey) return "?";
  }
  return key.toLowerCase();
}

function onShortcut(pressed) {
  const key = LETTERS.get(pressed) ?? pressed;
  if (key === "escape") return select([]);
  if (preferences.shortcuts === "off" && key.length === 1) return;
  if (key === "?") return openDialog("keys");
  if (key === "s") return sayPosition();

  const selector = key in MOVES ? `.action[data-kind="${MOVES[key]}"]` : `[data-key="${CSS.escape(key)}"]`;
  const controls = [...table().querySelectorAll(selector)].filter((control) => control.offsetParent);
  // Where the key could mean several moves, it goes through them, and Enter plays one.
  if (controls.length === 1) controls[0].click();
  else controls[(controls.indexOf(document.activeElement) + 1) % controls.length]?.focus();
}

let tabbing = 0;

document.addEventListener("keydown", (event) => {
  if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  const card = event.target.closest(".pick input, .build input");
  if (card && onCard(event, card)) return event.preventDefault();
  if (event.key === "Tab") tabbing = event.shiftKey ? -1 : 1;
  else if (!event.repeat && !event.target.matches("[type=text], [type=range]")) onShortcut(shortcutOf(event));
});

// Tab would enter the hand at its selected card and skip those before it.
document.addEventListener("focusin", ({ target }) => {
  const direction = tabbing;
  tabbing = 0;
  if (direction && target.matches(".hand input")) {
    cardsBeside(target)
      .at(direction > 0 ? 0 : -1)
      .focus();
  }
});

document.addEventListener("keyup", () => (tabbing = 0));

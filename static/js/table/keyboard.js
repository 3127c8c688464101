// Cards by keyboard, and the shortcuts.
import { preferences } from "../site/preferences.js";
import { sayPosition } from "./announcer.js";
import { isDialogOpen, openDialog } from "./dialogs.js";
import { clearSelection } from "./selection.js";
import { table } from "./swaps.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const cardsBeside = (card) => [...card.closest(".hand, .felt").querySelectorAll("input")];

function centre(input) {
  const { x, y, width, height } = input.parentElement.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The nearest card in a row above or below. */
function acrossRows(card, step) {
  const from = centre(card);
  const away = (other) => Math.hypot(centre(other).x - from.x, 3 * (centre(other).y - from.y));
  return cardsBeside(card)
    .filter((other) => (centre(other).y - from.y) * step > 20)
    .sort((a, b) => away(a) - away(b))[0];
}

function onCard(event, card) {
  const cards = cardsBeside(card);
  const step = ARROWS[event.key];
  if (step) {
    const isVertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    const next = cards.at((cards.indexOf(card) + step) % cards.length);
    ((isVertical && acrossRows(card, step)) || next).focus();
  } else if (event.key === "Enter") {
    card.click();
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

function onShortcut({ key }) {
  if (key === "Escape") return clearSelection();
  if (preferences.shortcuts === "off" && key.length === 1) return;
  if (key === "?") return openDialog("keys");
  if (key.toLowerCase() === "s") return sayPosition();

  const control = table().querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  // With two builds on offer the plain button is hidden, and the player picks the number.
  if (control?.offsetParent) control.click();
  else if (control?.id === "build") table().querySelector("#build-choices button")?.focus();
}

let tabbing = 0;

document.addEventListener("keydown", (event) => {
  if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  const card = event.target.closest(".pick input, .build input");
  if (card && onCard(event, card)) return event.preventDefault();
  if (event.key === "Tab") tabbing = event.shiftKey ? -1 : 1;
  else if (!event.repeat && !event.target.matches("[type=text], [type=range]")) onShortcut(event);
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

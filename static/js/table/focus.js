// Focus survives every swap: on the same control if it is still there, or else the next useful one.
import { onSwap } from "./swaps.js";

const FALLBACKS = ["#outcome-title", "[data-takes-focus]", ".hand input", ".felt input", "#clear"];

// Where focus was put for want of a card in the hand. It goes back to the hand at the next deal.
let parked = null;

onSwap({
  before: (old) => (old.contains(document.activeElement) ? document.activeElement : null),
  after(fresh, old, focused) {
    const suggested = fresh.querySelector("[data-suggested]");
    if (suggested || !focused) return suggested?.focus();

    const same = focused !== parked && focused.id && document.getElementById(focused.id);
    if (same && !same.matches(":disabled") && same.offsetParent) return same.focus({ preventScroll: true });
    const fallback = FALLBACKS.map((selector) => fresh.querySelector(selector)).find(Boolean);
    fallback?.focus({ preventScroll: true });
    parked = fallback?.matches(".felt input, #clear") ? fallback : null;
  },
});

// A score sheet can't hold the focus while it waits for the last card to land.
document.addEventListener("revealed", ({ target }) => {
  if (document.activeElement === document.body) target.querySelector("#outcome-title").focus();
});

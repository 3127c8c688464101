// Focus survives every swap: on the same control if it is still there, or else the next useful one.
import { onSwap } from "./swaps.js";

const FALLBACKS = ["#outcome-title", "[data-takes-focus]", ".hand input", ".felt input", "#clear"];

onSwap({
  before: (old) => (old.contains(document.activeElement) ? document.activeElement : null),
  after(fresh, old, focused) {
    if (!focused) return;
    const same = focused.id && document.getElementById(focused.id);
    const isUsable = same && !same.matches(":disabled") && same.offsetParent;
    const fallback = FALLBACKS.map((selector) => fresh.querySelector(selector)).find(Boolean);
    (fresh.querySelector("[data-suggested]") ?? (isUsable ? same : fallback))?.focus();
  },
});

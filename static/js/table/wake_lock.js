// Keeps the screen awake at a timed table, where a phone that slept could lose the match.
import { onSwap, table } from "./swaps.js";

let lock = null;

function update() {
  // The browser lets go of the lock itself when the page is hidden.
  const isNeeded = "timed" in table().dataset && !document.hidden;
  if (isNeeded) {
    // It is refused on a low battery, and unknown without HTTPS.
    lock ??= navigator.wakeLock?.request("screen").catch(() => void (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

onSwap({ after: update });
document.addEventListener("visibilitychange", update);
update();

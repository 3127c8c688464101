// Counts down the minute that a stranger has for a move. Only the server decides when it is up.
import { shownFor } from "./clock.js";
import { onSwap, table } from "./swaps.js";

const SHORT_OF_TIME = 15;

function tick() {
  const countdown = table().querySelector("[data-countdown]");
  if (!countdown) return;
  const seconds = Math.max(0, Math.ceil(countdown.dataset.countdown - shownFor() / 1000));
  countdown.textContent = seconds;
  countdown.classList.toggle("countdown--short", seconds <= SHORT_OF_TIME);
}

onSwap({ after: tick });
setInterval(tick, 250);

// Counts down the minute that a stranger has for a move. Only the server decides when it is up.
import { notify } from "../site/notifications.js";
import { timerFor } from "../site/timer.js";
import { say } from "./announcer.js";
import { shownFor } from "./clock.js";
import { fill } from "./sentences.js";
import { play } from "./sound.js";
import { onSwap, table } from "./swaps.js";

const SHORT_OF_TIME = 15;
const BETWEEN_TICKS = 250;

let hasWarned = false;

/** The words count down, and are spoken and sounded once. */
function warn(seconds) {
  const warning = table().querySelector("[data-warning]");
  if (!warning || seconds > SHORT_OF_TIME) return (hasWarned = false);
  warning.hidden = seconds === 0;
  warning.textContent = fill(warning.dataset.warning, { seconds });
  if (hasWarned || warning.hidden) return;
  hasWarned = true;
  say(warning.textContent);
  notify(warning.textContent);
  play("warning");
}

function tick() {
  const countdown = table().querySelector("[data-countdown]");
  if (!countdown) return (hasWarned = false);
  const seconds = Math.max(0, Math.ceil(countdown.dataset.countdown - shownFor() / 1000));
  countdown.textContent = seconds;
  countdown.classList.toggle("countdown--short", seconds <= SHORT_OF_TIME);
  warn(seconds);
  timer.start(BETWEEN_TICKS);
}

const timer = timerFor(tick);
onSwap({ after: tick });
tick();

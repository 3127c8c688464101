// Asks for the computer's move after a pause, unless the player is looking elsewhere.
import { beat } from "../site/preferences.js";
import { timerFor } from "../site/timer.js";
import { isBusy } from "./connection.js";
import { isDialogOpen } from "./dialogs.js";
import { beatsInMotion } from "./motion.js";
import { onSwap, table } from "./swaps.js";

const THINKING_BEATS = 1.2;
const RECHECK = 400;
const AFTER_REFUSAL = 5000;

// At a shared table, nobody pauses the others.
const isPaused = () => !("shared" in table().dataset) && (document.hidden || isDialogOpen());

// The timer runs for as long as it is her turn, so no lost request or missed event can strand her.
const { start: askLater } = timerFor(() => {
  const form = document.getElementById("computer");
  if (!form) return;
  if (!isPaused() && !isBusy()) form.requestSubmit();
  askLater(RECHECK);
});

const pause = () => askLater((beatsInMotion + THINKING_BEATS) * beat());

// She has met her rate limit, which lifts by itself.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.id === "computer" && detail.xhr.status === 429) askLater(AFTER_REFUSAL);
});

onSwap({ after: pause });
pause();

// At a shared table, waits for news. The server holds a poll until there is some, if it can.
import { HEADERS } from "../site/fragments.js";
import { mayHoldPoll, shareConnections } from "../site/tabs.js";
import { timerFor } from "../site/timer.js";
import { mayHaveSlept, shownFor } from "./clock.js";
import { isBusy, refresh } from "./connection.js";
import { onSwap, replaceTable, table } from "./swaps.js";

// The least time between polls that find nothing, for when they are not held.
const IN_PLAY = 700;
const ON_THE_RESULT = 1400;
const HIDDEN = 4000;
const LONG_OVER = 10000;
const REMATCH_IS_LIKELY_FOR = 120000;
// The server answers within 25 s, so a poll older than this has been lost on the way.
const LOST_AFTER = 32000;

const timer = timerFor(poll);
let held = null;

// Time passing changes no version, but it does bring the offer to play on without someone.
function untilIdle() {
  const { idleIn } = table().dataset;
  if (!idleIn) return Infinity;
  return mayHaveSlept() ? 0 : idleIn * 1000 - shownFor();
}

function interval() {
  const isOver = table().dataset.phase === "match-over";
  if (isOver && shownFor() > REMATCH_IS_LIKELY_FOR) return LONG_OVER;
  if (document.hidden) return HIDDEN;
  return isOver ? ON_THE_RESULT : IN_PLAY;
}

function letGo() {
  held?.abort();
  held = null;
  timer.stop();
}

function pollAfter(delay) {
  letGo();
  if ("shared" in table().dataset) timer.start(delay);
}

function poll() {
  letGo();
  if (mayHoldPoll() && !isBusy() && untilIdle() > 0) return hold();
  refresh({ force: untilIdle() <= 0 });
  pollAfter(interval());
}

/** Not through htmx, which takes every abandoned request for an error. */
async function hold() {
  const { poll: address, version } = table().dataset;
  const [request, askedAt] = [new AbortController(), performance.now()];
  held = request;
  timer.start(Math.min(LOST_AFTER, untilIdle()));

  const answer = await fetch(`${address}?version=${version}&wait=1`, { headers: HEADERS, signal: request.signal })
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => ({}));
  if (request.signal.aborted) return;

  const hasNews = answer.status === 200 && answer.html;
  pollAfter(interval() - (answer.status === 204 ? performance.now() - askedAt : 0));
  if (hasNews) replaceTable(answer.html);
  // A plain poll finds out what is wrong, if anything is, and says so.
  else if (answer.status !== 204) refresh();
}

onSwap({ after: () => pollAfter(0) });

// The answer to the player's own move brings the same table, so the poll would only fetch it twice.
document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, target } }) => {
  if (requestConfig.verb === "post" && target.id === "table") pollAfter(interval());
});

addEventListener("online", () => pollAfter(0));

if ("shared" in table().dataset) {
  let mayHold = mayHoldPoll();
  shareConnections(() => {
    if (mayHold !== mayHoldPoll()) pollAfter(mayHold ? interval() : 0);
    mayHold = mayHoldPoll();
  });
  // No event says that a device has woken.
  setInterval(() => held && untilIdle() <= 0 && poll(), IN_PLAY);
  pollAfter(0);
}

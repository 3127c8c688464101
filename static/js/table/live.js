// Keeps a shared table up to date.
import { startPolling } from "../site/polling.js";
import { mayHaveSlept, shownFor } from "./clock.js";
import { isBusy, refresh } from "./connection.js";
import { onSwap, replaceTable, table } from "./swaps.js";

const IN_PLAY = 700;
const ON_THE_RESULT = 1400;
const LONG_OVER = 10000;
const REMATCH_IS_LIKELY_FOR = 120000;

const isShared = () => "shared" in table().dataset;

function interval() {
  if (table().dataset.phase !== "match-over") return IN_PLAY;
  return shownFor() > REMATCH_IS_LIKELY_FOR ? LONG_OVER : ON_THE_RESULT;
}

function onAnswer(status, news) {
  if (news) replaceTable(news);
  // A request through htmx finds out what is wrong, and says so.
  else if (status !== 204) refresh();
}

// Time passing changes no version, but it does bring the offer to play on without someone.
function refreshIfIdle() {
  const { idleIn } = table().dataset;
  if (idleIn && (mayHaveSlept() || shownFor() >= idleIn * 1000)) refresh({ force: true });
}

if (isShared()) {
  const polling = startPolling({
    source: () => ({ address: table().dataset.poll, version: table().dataset.version }),
    onAnswer,
    interval,
    // A table that starts with one person is no longer shared.
    shouldSkip: () => isBusy() || !isShared(),
  });
  onSwap({ after: polling.pollNow });

  // The answer to the player's own move brings the same table, so the poll would only fetch it twice.
  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, target } }) => {
    if (requestConfig.verb === "post" && target.id === "table") polling.postpone();
  });

  // No event says that a device has woken.
  setInterval(refreshIfIdle, IN_PLAY);
}

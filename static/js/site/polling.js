// Waits for news of a table or a room. The server holds a poll until there is some, if it can.
import { HEADERS } from "./fragments.js";
import { mayHoldPoll, shareConnections } from "./tabs.js";
import { timerFor } from "./timer.js";

// The least time between the polls of a hidden tab, which holds none.
const HIDDEN = 4000;
// The server answers within 25 s, so a poll older than this has been lost on the way.
const LOST_AFTER = 32000;

/**
 * Asks `source()`, an address and the version on show, for a newer one, again and again.
 * `onAnswer` gets the status, which is 0 if nothing came, and any new HTML.
 * Polls that find nothing start at least `interval()` apart, and a `pause()` follows every answer.
 */
export function startPolling({ source, onAnswer, interval, pause = () => 0, shouldSkip = () => false }) {
  const timer = timerFor(poll);
  let request;
  let hasFailed = false;

  function stop() {
    request?.abort();
    timer.stop();
  }

  function pollAfter(delay) {
    stop();
    timer.start(delay);
  }

  const gap = () => Math.max(interval(), document.hidden ? HIDDEN : 0);
  const postpone = () => pollAfter(gap());

  async function poll() {
    if (shouldSkip()) return postpone();
    pollAfter(LOST_AFTER);
    request = new AbortController();
    const { signal } = request;
    const askedAt = performance.now();
    // After a failure, a held poll would not show that all is well again until there was news.
    const { status, html } = await ask(source(), { wait: mayHoldPoll() && !hasFailed, signal });
    if (signal.aborted) return;

    hasFailed = status === 0 || status >= 500;
    const news = status === 200 ? html : "";
    onAnswer(status, news);
    // That may have stopped the polling, or set the time of the next poll.
    if (signal.aborted) return;
    const restOfGap = news ? 0 : gap() - (performance.now() - askedAt);
    pollAfter(Math.max(pause(), restOfGap));
  }

  let couldHold = mayHoldPoll();
  shareConnections(() => {
    if (couldHold === mayHoldPoll()) return;
    couldHold = mayHoldPoll();
    pollAfter(couldHold ? 0 : gap());
  });
  const pollNow = () => pollAfter(0);
  addEventListener("online", pollNow);
  addEventListener("pageshow", ({ persisted }) => persisted && pollNow());
  pollNow();
  return { pollNow, postpone, stop };
}

/** Not through htmx, which takes every abandoned request for an error. */
async function ask({ address, version }, { wait, signal }) {
  const url = new URL(address, location);
  url.searchParams.set("version", version);
  if (wait) url.searchParams.set("wait", 1);
  try {
    const response = await fetch(url, { headers: HEADERS, signal });
    return { status: response.status, html: await response.text() };
  } catch {
    return { status: 0 };
  }
}

// Keeps the page's [data-live] part up to date, by the same held polls as a table.
import { HEADERS } from "./fragments.js";
import { notify } from "./notifications.js";
import { patchNode } from "./patch.js";
import { mayHoldPoll, shareConnections } from "./tabs.js";
import { timerFor } from "./timer.js";

// The least time between polls, for when they are not held.
const VISIBLE = 1000;
const HIDDEN = 4000;
// The server answers within 25 s, so a poll older than this has been lost on the way.
const LOST_AFTER = 32000;

const part = document.querySelector("[data-live]");
const offline = document.getElementById("offline");
const title = document.title;
const callIn = (root) => root.querySelector("[data-calls]")?.textContent.trim();

const timer = timerFor(poll);
let request;

function show(html) {
  const before = callIn(part);
  patchNode(part, new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]"));
  // A room's address follows its code.
  if (part.dataset.address) history.replaceState(history.state, "", part.dataset.address);
  const call = callIn(part);
  if (call === before) return;
  document.title = call ?? title;
  if (call) notify(call);
}

function pollAfter(delay) {
  request?.abort();
  timer.start(delay);
}

async function poll() {
  request?.abort();
  const address = new URL(part.dataset.live, location);
  address.searchParams.set("version", part.dataset.version);
  // A held poll would leave the warning up for as long as there was no news.
  if (mayHoldPoll() && offline?.hidden !== false) address.searchParams.set("wait", 1);
  const [{ signal }, askedAt] = [(request = new AbortController()), performance.now()];
  timer.start(LOST_AFTER);

  const { status, html } = await fetch(address, { headers: HEADERS, signal })
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => ({}));
  if (signal.aborted) return;

  if (offline) offline.hidden = status < 500;
  if (status === 200) show(html);
  if (status >= 400 && status < 500) {
    // The visitor no longer belongs here. A room's own page says why, and a call just goes.
    timer.stop();
    return part.dataset.address ? location.reload() : part.replaceChildren();
  }
  // The more people a lobby holds, the longer it has each of them pause.
  const pause = Number(part.dataset.pause ?? 0) * 1000;
  const unheld = status === 200 ? 0 : (document.hidden || status !== 204 ? HIDDEN : VISIBLE) - (performance.now() - askedAt);
  pollAfter(Math.max(pause, unheld));
}

let mayHold = mayHoldPoll();
shareConnections(() => {
  if (mayHold !== mayHoldPoll()) pollAfter(0);
  mayHold = mayHoldPoll();
});
addEventListener("online", () => pollAfter(0));
addEventListener("pageshow", ({ persisted }) => persisted && pollAfter(0));
pollAfter(0);

// Keeps the table true through lost connections, the Back button and other tabs.
import { preferences } from "../preferences.js";
import { table } from "./swaps.js";

const stage = document.getElementById("stage");
const poller = document.getElementById("poller");
const notice = document.getElementById("connection");
const LONGEST_WAIT = 5000;

let failures = 0;
let timer;
let retry = null;
let posts = 0;

export const isBusy = () => posts > 0 || retry !== null;

/** Ask for the table if it has changed or, with `force`, anyway. */
export function refresh({ force = false } = {}) {
  const { poll, version } = table().dataset;
  if (!poll || isBusy()) return;
  htmx.ajax("GET", poll, { source: poller, values: force ? {} : { version } }).catch(() => {});
}

function sendAgain() {
  clearTimeout(timer);
  retry?.();
}

// Sending a move twice is safe: it names its ply, and the server plays each ply once.
function recover({ detail: { requestConfig, target, xhr } }) {
  if (!stage.contains(requestConfig.elt)) return;
  if (xhr.status >= 400 && xhr.status < 500) {
    // The page itself is out of date, say after signing out in another tab.
    return location.reload();
  }
  const trouble = xhr.status ? "The server is having trouble." : "The connection is lost.";
  notice.textContent = `${trouble} Nothing is lost. Trying again…`;

  // Nothing may displace a move that is waiting to be sent.
  if (requestConfig.verb === "post" || !retry) {
    retry = () => {
      retry = null;
      const { verb, path, formData, elt } = requestConfig;
      // A preview is asked for afresh, as the selection may have changed since.
      if (target.id === "prompt" && elt.isConnected) return void elt.closest("form").dispatchEvent(new Event("change"));
      if (target.id === "prompt") return void (notice.textContent = "");
      htmx.ajax(verb, path, { source: elt === poller ? poller : stage, values: formData }).catch(() => {});
    };
  }
  clearTimeout(timer);
  timer = setTimeout(sendAgain, Math.min(500 * 2 ** failures++, LONGEST_WAIT));
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, recover);
}

stage.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  retry = null;
  posts++;
  detail.xhr.addEventListener("loadend", () => posts--);
});

// The answer to a move is newer than any poll that overlaps it.
stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt === poller && posts > 0) detail.shouldSwap = false;
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status >= 500 || !stage.contains(detail.elt)) return;
  if (retry) return sendAgain();
  failures = 0;
  notice.textContent = "";
});

addEventListener("online", sendAgain);
addEventListener("focus", () => refresh());
addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = performance.getEntriesByType("navigation");
  if (persisted || navigation?.type === "back_forward") refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
document.addEventListener("preferences:saved", () => {
  // Only the counter is drawn by the server. The other settings are already showing.
  if ((preferences.counter === "on") !== Boolean(table().querySelector(".counter"))) refresh({ force: true });
});

// Keeps the table true through lost connections, the Back button and other tabs.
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
  notice.textContent = `${trouble} Your match is safe. Trying again…`;

  const { verb, path, formData } = requestConfig;
  // A failed preview must not displace a move that is waiting to be sent.
  if (verb === "post" || !retry) {
    retry = () => {
      retry = null;
      if (verb === "post") htmx.ajax(verb, path, { source: stage, values: formData }).catch(() => {});
      else refresh({ force: target.id === "prompt" || !formData.has("version") });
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
  if (detail.xhr.status >= 500) return;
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
document.addEventListener("preferences:saved", () => refresh({ force: true }));

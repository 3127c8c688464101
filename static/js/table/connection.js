// Keeps the table true through lost connections, the Back button and other tabs.
import { preferences } from "../site/preferences.js";
import { resendFailures, send } from "../site/resend.js";
import { table } from "./swaps.js";

const stage = document.getElementById("stage");
const poller = document.getElementById("poller");
const notice = document.getElementById("connection");

let posts = 0;

// Sending a move twice is safe: it names its ply, and the server plays each ply once.
function resend({ target, requestConfig: { verb, path, formData, elt } }) {
  if (target.id !== "prompt") return send(verb, path, { source: elt === poller ? poller : stage, values: formData });
  // A preview is asked for afresh, as the selection may have changed since.
  if (elt.isConnected) elt.closest("form").dispatchEvent(new Event("change"));
  else notice.textContent = "";
}

const retries = resendFailures({
  covers: (element) => stage.contains(element),
  resend,
  onTrouble({ xhr }) {
    const trouble = xhr.status ? "The server is having trouble." : "The connection is lost.";
    notice.textContent = `${trouble} Nothing is lost. Trying again…`;
  },
  onRecovery: () => (notice.textContent = ""),
  // The page itself is out of date, say after signing out in another tab.
  onRefusal: () => location.reload(),
});

export const isBusy = () => posts > 0 || retries.isWaiting();

/** Ask for the table if it has changed or, with `force`, anyway. */
export function refresh({ force = false } = {}) {
  const { poll, version } = table().dataset;
  if (poll && !isBusy()) send("GET", poll, { source: poller, values: force ? {} : { version } });
}

stage.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  retries.forget();
  posts++;
  detail.xhr.addEventListener("loadend", () => posts--);
});

// The answer to a move is newer than any poll that overlaps it.
stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt === poller && posts > 0) detail.shouldSwap = false;
});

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

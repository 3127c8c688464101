// Keeps the table true through lost connections, the Back button and other tabs.
import { preferences } from "../site/preferences.js";
import { resendFailures, send } from "../site/resend.js";
import { hasUnansweredMove, mayTryAfterReload } from "./sending.js";
import { table } from "./swaps.js";

const stage = document.getElementById("stage");
const poller = document.getElementById("poller");
const notice = document.getElementById("connection");

let posts = 0;

const isPreview = ({ elt }) => elt.id === "prompt";

// Sending a move twice is safe: it names its turn, and the server plays each turn once.
function resend({ requestConfig }) {
  const { verb, path, formData, elt } = requestConfig;
  if (!isPreview(requestConfig)) return send(verb, path, { source: elt === poller ? poller : stage, values: formData });
  // A preview is asked for afresh, as the selection may have changed since.
  if (elt.isConnected) htmx.trigger(elt, "preview");
  else if (!hasUnansweredMove()) notice.textContent = "";
}

const failures = resendFailures({
  covers: (element) => stage.contains(element),
  resend,
  onTrouble({ xhr }) {
    const trouble = xhr.status ? "trouble" : "lost";
    notice.textContent = notice.dataset[hasUnansweredMove() ? `${trouble}Move` : trouble];
  },
  onRecovery: () => (notice.textContent = ""),
  // The page itself is out of date, say after signing in from another tab.
  onRefusal() {
    if (!hasUnansweredMove() || mayTryAfterReload()) location.reload();
    else notice.textContent = notice.dataset.refusedMove;
  },
});

export const isBusy = () => posts > 0 || failures.isWaiting();

/** Ask for the table if it has changed or, with `force`, anyway. */
export function refresh({ force = false } = {}) {
  const { poll, version } = table().dataset;
  if (poll && !isBusy()) send("GET", poll, { source: poller, values: force ? {} : { version } });
}

stage.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "post" || isPreview(detail)) return;
  // A new request by the player replaces whatever was waiting to be sent again.
  if (detail.elt !== stage) failures.forget();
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

// The server draws these. Every other setting is already showing.
const drawnSettings = () => [preferences.portrait, preferences.offers, preferences.explain].join();
let drawnFor = drawnSettings();
document.addEventListener("preferences:saved", () => {
  if (drawnSettings() !== drawnFor) refresh({ force: true });
  drawnFor = drawnSettings();
});

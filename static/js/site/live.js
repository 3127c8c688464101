// Keeps the page's [data-live] parts up to date.
import { notify } from "./notifications.js";
import { patchNode } from "./patch.js";
import { startPolling } from "./polling.js";

const USUALLY = 1000;
const OFFLINE = 4000;

const offline = document.getElementById("offline");
const title = document.title;
const callIn = (root) => root.querySelector("[data-calls]")?.textContent.trim();

function keepUpToDate(part) {
  let isOffline = false;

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

  function onAnswer(status, news) {
    isOffline = status === 0 || status >= 500;
    if (offline) offline.hidden = !isOffline;
    if (news) show(news);
    if (status >= 400 && status < 500) {
      // The visitor no longer belongs here. A room's own page says why, and a call just goes.
      polling.stop();
      if (part.dataset.address) location.reload();
      else part.replaceChildren();
    }
  }

  const polling = startPolling({
    source: () => ({ address: part.dataset.live, version: part.dataset.version }),
    onAnswer,
    interval: () => (isOffline ? OFFLINE : USUALLY),
    // The more people a lobby holds, the longer it has each of them pause.
    pause: () => Number(part.dataset.pause ?? 0) * 1000,
  });
}

document.querySelectorAll("[data-live]").forEach(keepUpToDate);

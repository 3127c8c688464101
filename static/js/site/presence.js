// Polls keep a visitor in their room. This says sooner when they come and go.
const WHILE_SEEKING = 4000;
const AFTER_THEIR_GOODBYE = 700;
const ROOMS_PAGES = /^\/(lobby|r\/\w+|rooms\/[\w-]+(\/manage)?|matches\/[\w-]+(\/watch)?)\/$/;

const form = document.getElementById("presence");
const otherTabs = new BroadcastChannel(form.action);
const isSeeking = () => !document.hidden && document.querySelector("[data-seeking]");

function tell(state) {
  const fields = new FormData(form);
  fields.set("state", state);
  // It must outlive the page. If it is lost, the next poll or the silence says the same.
  fetch(form.action, { method: "POST", body: fields, keepalive: true }).catch(() => {});
}

// Between two of the room's pages a goodbye would, for a moment, cost the visitor their table.
let isStaying = false;
addEventListener("submit", ({ defaultPrevented }) => (isStaying = !defaultPrevented));
addEventListener("click", ({ target, defaultPrevented }) => {
  isStaying = !defaultPrevented && ROOMS_PAGES.test(target.closest("a")?.pathname ?? "");
});

addEventListener("pageshow", () => {
  isStaying = false;
  tell(isSeeking() ? "seeking" : "here");
});
addEventListener("pagehide", () => {
  if (isStaying) return;
  tell("gone");
  otherTabs.postMessage("gone");
});
// The visitor has not gone while this tab is open.
otherTabs.onmessage = () => setTimeout(tell, AFTER_THEIR_GOODBYE, "here");
setInterval(() => isSeeking() && tell("seeking"), WHILE_SEEKING);

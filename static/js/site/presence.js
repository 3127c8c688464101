// Polls keep a visitor in their room. This says sooner when they come and go.
const WHILE_SEEKING = 4000;
const AFTER_THEIR_GOODBYE = 700;

const form = document.getElementById("presence");
const otherTabs = new BroadcastChannel(form.action);
const isSeeking = () => !document.hidden && document.querySelector("[data-seeking]");

function tell(state) {
  const fields = new FormData(form);
  fields.set("state", state);
  // It must outlive the page. If it is lost, the next poll or the silence says the same.
  fetch(form.action, { method: "POST", body: fields, keepalive: true }).catch(() => {});
}

addEventListener("pageshow", () => tell(isSeeking() ? "seeking" : "here"));
addEventListener("pagehide", () => {
  tell("gone");
  otherTabs.postMessage("gone");
});
// The visitor has not gone while this tab is open.
otherTabs.onmessage = () => setTimeout(tell, AFTER_THEIR_GOODBYE, "here");
setInterval(() => isSeeking() && tell("seeking"), WHILE_SEEKING);

// Polls keep a visitor in their room. This says sooner when they come and go.
import { timerFor } from "./timer.js";

const WHILE_SEEKING = 4000;
const AFTER_THEIR_GOODBYE = 700;
const ROOMS_PAGES = /^(lobby|r\/\w+|rooms\/[\w-]+(\/manage)?|matches\/[\w-]+(\/watch)?)\/$/;

// Someone in a room may also be waiting in the lobby.
function attend(form) {
  // The site may be under a sub-path.
  const root = new URL("../../../", form.action).href;
  const otherTabs = new BroadcastChannel(form.action);
  const seeker = () => "lobby" in form.dataset && document.querySelector("[data-seeking]");
  const isSeeking = () => !document.hidden && seeker();

  let told;

  function tell(state) {
    told = state;
    // With the token in a header, the server doesn't take this for a form that a person has sent.
    const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
    // It must outlive the page. If it is lost, the next poll or the silence says the same.
    fetch(form.action, { method: "POST", headers, body: new URLSearchParams({ state }), keepalive: true }).catch(() => {});
  }

  // Between two of the room's pages a goodbye would, for a moment, cost the visitor their table.
  // To someone who waits for an opponent, every page is the lobby's.
  let isStaying = false;
  addEventListener("submit", ({ defaultPrevented }) => (isStaying = !defaultPrevented));
  addEventListener("click", ({ target, defaultPrevented }) => {
    const address = target.closest("a")?.href.split(/[?#]/)[0] ?? "";
    isStaying = !defaultPrevented && (seeker() ? address.startsWith(root) : ROOMS_PAGES.test(address.replace(root, "")));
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

  const renewal = timerFor(() => {
    if (isSeeking()) tell("seeking");
    // A seeker's stay is too brief to last until the next poll from a crowded lobby.
    else if (told === "seeking") tell("here");
    renewal.start(WHILE_SEEKING);
  });
  renewal.start(WHILE_SEEKING);
}

const forms = new Map([...document.querySelectorAll("[data-presence]")].map((form) => [form.action, form]));
forms.forEach(attend);

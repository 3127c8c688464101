// Lays the server's redraws over the form, and withdraws the summary while it is out of date.
import { resendFailures } from "../site/resend.js";
import { patchChildren } from "../site/patch.js";

// A redraw that lands sooner than this needs no notice.
const PATIENCE = 400;

const form = document.getElementById("new-match");
const choices = document.getElementById("choices");
let lastChanged = choices;
let isOvertaken = false;
let slowTimer;

function setState(state) {
  clearTimeout(slowTimer);
  slowTimer = null;
  form.dataset.state = state;
}

function layOver(markup) {
  const fresh = new DOMParser().parseFromString(markup, "text/html");
  const top = () => lastChanged.getBoundingClientRect().top;
  const before = top();
  for (const part of fresh.body.children) patchChildren(document.getElementById(part.id), part);
  // Seats come and go above the rules, and the control must stay under the finger.
  scrollBy(0, top() - before);
  setState("drawn");
}

choices.addEventListener("input", ({ target }) => (lastChanged = target));
choices.addEventListener("htmx:beforeRequest", () => (isOvertaken = false));

choices.addEventListener("htmx:trigger", () => {
  isOvertaken = true;
  if (form.dataset.state !== "trouble") slowTimer ??= setTimeout(setState, PATIENCE, "stale");
});

// An overtaken answer would undo the newer change, whose own request is next in the queue.
choices.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status === 200 && !isOvertaken) layOver(xhr.responseText);
});

resendFailures({
  covers: (element) => element === choices,
  resend: () => htmx.trigger(choices, "redraw"),
  onTrouble: () => setState("trouble"),
  onRecovery() {},
});

// The browser can point at a fault only in an open panel, so without this the server checks.
form.noValidate = false;
form.addEventListener(
  "invalid",
  ({ target }) => target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

addEventListener("pageshow", ({ persisted }) => {
  // A page that Back has kept whole may hold a spent ticket, which leads to the match it started.
  if (persisted) return location.replace(form.action);
  const changedBeforeLoad = choices.querySelector(":checked:not([checked], [selected])");
  if (changedBeforeLoad) htmx.trigger(choices, "redraw");
});

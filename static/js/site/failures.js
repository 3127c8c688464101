// Outside the table's stage, every request that fails is sent again or says why it was refused.
import { resendFailures, send } from "./resend.js";

const notice = document.getElementById("failure");
const words = notice.querySelector("p");
// Forms whose change the server has not yet answered.
const unanswered = new Set();
const renewed = new WeakSet();
let subject = null;

const isOutsideStage = (element) => !element.closest("#stage");

/** An open dialog hides all else, so the notice goes inside it. */
function place() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.firstElementChild.after(notice);
  else document.body.append(notice);
}

function say(element, text) {
  const own = element.querySelector("#connection");
  if (own) return (own.textContent = text);
  if (subject === element && words.textContent === text) return;
  subject = element;
  place();
  notice.hidden = false;
  words.textContent = text;
}

function hush() {
  [subject, notice.hidden, words.textContent] = [null, true, ""];
}

const resend = ({ requestConfig: { verb, path, elt } }) => send(verb, path, { source: elt });

resendFailures({
  // The new-match form asks for its own redraws again.
  covers: (element) => isOutsideStage(element) && element.id !== "choices",
  resend,
  onTrouble({ xhr, requestConfig: { elt } }) {
    const trouble = xhr.status ? "trouble" : "lost";
    say(elt, notice.dataset[elt.matches("[data-saves]") ? `${trouble}Change` : trouble]);
  },
  onRecovery() {},
});

/** Signing in elsewhere expires this page's forms. The refusal brings a token that is good for one more try. */
function renewForms(detail) {
  const token = detail.xhr.getResponseHeader("X-CSRFToken");
  if (!token || renewed.has(detail.elt)) return false;
  renewed.add(detail.elt);
  for (const input of document.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = token;
  detail.xhr.addEventListener("loadend", () => resend(detail));
  return true;
}

function reasonFor(xhr) {
  // RefusalMiddleware's answer is one sentence. Any other is a whole page, perhaps a proxy's.
  if (xhr.getResponseHeader("HX-Retarget")) return new DOMParser().parseFromString(xhr.response, "text/html").body.textContent;
  return notice.getAttribute(`data-${xhr.status}`) ?? notice.dataset.refused;
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
  if (requestConfig.verb === "post" && isOutsideStage(elt)) unanswered.add(elt);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  if (!isOutsideStage(elt) || xhr.status >= 500) return;
  // A 422 is the form again, with its own errors.
  const isRefused = xhr.status >= 400 && xhr.status !== 422;
  if (isRefused) event.preventDefault();
  if (isRefused && renewForms(event.detail)) return;
  renewed.delete(elt);
  unanswered.delete(elt);
  if (!isRefused) return elt.contains(subject) && hush();

  say(elt, reasonFor(xhr));
  // What a dialog fetched the last time may no longer be true.
  if (requestConfig.verb === "get" && elt.closest("dialog")) elt.replaceChildren();
  htmx.trigger(elt, "request:refused");
});

// A dialog that is opened again keeps a change that is still on its way.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb } = event.detail;
  if (verb === "get" && isOutsideStage(elt) && [...unanswered].some((form) => elt.contains(form))) event.preventDefault();
});

// Closing a dialog puts its notice away, unless a change in it is still not saved.
document.addEventListener("close", () => (unanswered.has(subject) ? place() : hush()), { capture: true });
document.addEventListener("dialog:opened", place);
notice.querySelector("button").addEventListener("click", hush);

// The alerts form: asks the browser before the server, and says what this browser can do.
import { isWanted, registered, setWanted } from "./notifications.js";

// A browser that can't reach its push service may never say so.
const PATIENCE = 10000;

const alertsForm = () => document.getElementById("alerts-form");

// What the browser's push service gave it, for the form's next request.
let push = {};
// The offer at a table opens the form, which then needs no second press.
let isOfferTaken = false;

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!window.Notification || !navigator.serviceWorker) return navigator.standalone === false ? "home-screen" : "unable";
  return Notification.permission === "denied" ? "blocked" : null;
}

function stateOf(form) {
  if (!isWanted()) return obstacle() ?? "off";
  return "here" in form.dataset ? "push" : "tab";
}

function show(form, state) {
  for (const part of form.querySelectorAll("[data-if]")) part.hidden = !part.dataset.if.split(" ").includes(state);
}

const askPermission = async () => !obstacle() && (await Notification.requestPermission()) === "granted";

async function unsubscribe() {
  const subscription = await (await registered)?.pushManager?.getSubscription();
  await subscription?.unsubscribe();
}

async function subscribe(applicationServerKey) {
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old subscription may be dead, someone else's, or made for another key.
  await unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  return { endpoint, ...keys };
}

async function start(form) {
  show(form, "asking");
  if (!(await askPermission())) return {};
  setWanted(true);
  const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE, {}));
  return Promise.race([subscribe(form.dataset.pushKey), givingUp]);
}

function stop() {
  setWanted(false);
  unsubscribe().catch(() => {});
  return { stop: "" };
}

document.addEventListener("htmx:confirm", async (event) => {
  const { elt, triggeringEvent, issueRequest } = event.detail;
  if (elt !== alertsForm() || !triggeringEvent) return;
  event.preventDefault();
  // Whatever fails here, mail may still work, and the answer says what does.
  push = triggeringEvent.submitter.name === "stop" ? stop() : await start(elt).catch(() => ({}));
  issueRequest(true);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === alertsForm()) Object.assign(detail.parameters, push);
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#tell-me")) return;
  isOfferTaken = true;
  // Some browsers ask only in answer to a click.
  askPermission();
});

function draw() {
  const form = alertsForm();
  if (form) show(form, stateOf(form));
  return form;
}

document.addEventListener("htmx:load", ({ target }) => {
  if (target !== alertsForm()) return;
  draw();
  if (isOfferTaken) target.requestSubmit(target.elements.start);
  else document.getElementById("alerts-here").focus();
  isOfferTaken = false;
});
document.addEventListener("request:refused", draw);
draw();

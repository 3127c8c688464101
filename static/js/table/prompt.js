// Keeps the prompt and the buttons in step with the selection: from the offers, or else by asking.
import { lightReachable, moveSuggestion, offersFor, promptFor, showOffers } from "./offers.js";
import { selected } from "./selection.js";
import { onSwap, table } from "./swaps.js";

const SLOW_AFTER = 400;

const prompt = () => document.querySelector("#prompt[hx-post]");

function showButtons() {
  const offers = offersFor(selected());
  if (offers.length) document.getElementById("build-choices")?.replaceChildren();
  lightReachable();
  return showOffers(offers);
}

// Set while the prompt needs no answer from the server.
let isAnswered = false;

function say(sent) {
  isAnswered = Boolean(sent);
  if (sent) prompt().replaceChildren(sent.firstElementChild.cloneNode(true), offersInWords());
}

/** A screen reader hears the offers with the prompt, as it can't see the buttons change. */
function offersInWords() {
  const spoken = (offer) => `${offer.textContent.trim()} ${offer.querySelector("[aria-label]").getAttribute("aria-label")}.`;
  const textContent = [...table().querySelectorAll("#actions [data-offer]")].map(spoken).join(" ");
  return Object.assign(document.createElement("span"), { className: "sr-only", textContent });
}

export const askToPick = () => say(document.getElementById("offers").content.querySelector("[data-pick]"));

function ask() {
  // If the answer is slow, what was said of the last selection must not stand for this one.
  const old = prompt().firstElementChild;
  setTimeout(() => old?.remove(), SLOW_AFTER);
  htmx.trigger(prompt(), "preview");
}

function showPrompt() {
  say(promptFor(selected()));
  // A drop may go on to say more, and so spare the request.
  queueMicrotask(() => isAnswered || ask());
}

function update() {
  // The buttons of a move that is on its way stay as they were pressed.
  if (!prompt() || "sending" in table().dataset) return;
  table().querySelector("[data-suggested]")?.removeAttribute("data-suggested");
  // What the buttons said was true of the last selection.
  table().querySelectorAll("#build-choices, .action__detail").forEach((detail) => detail.replaceChildren());
  showButtons();
  showPrompt();
}

/** The server drew this selection, so only its offers are missing. A remark keeps the prompt. */
function begin() {
  if (!prompt()) return;
  if (selected().some((input) => !input.defaultChecked)) return update();
  moveSuggestion(showButtons());
  if (!("remark" in table().dataset) && promptFor(selected())) showPrompt();
}

document.addEventListener("change", ({ target }) => target.closest("#play") && update());

// A preview of an earlier selection is dropped. The one for the present selection follows it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "prompt") return;
  const asked = ["card", "table"].flatMap((name) => detail.requestConfig.formData.getAll(name));
  const current = selected().map((input) => input.value);
  if (asked.sort().join() !== current.sort().join() || isAnswered) detail.shouldSwap = false;
});

onSwap({ after: begin });
// A card may have been chosen while the scripts were loading. By now htmx is listening.
addEventListener("DOMContentLoaded", begin);

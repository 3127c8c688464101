// Shows the moves that the server sent with the table. It looks a selection up, and knows no rule.
import { codesOf, heldCard, inputs, selected } from "./selection.js";

// The pixels that an offer needs for its words and cards to be read.
const OFFER_WIDTH = 72;

const sent = () => document.getElementById("offers");
const keyOf = (chosen) => chosen.flatMap(codesOf).sort().join(" ");

const uses = (offer, input) => offer.dataset.selection.includes(codesOf(input)[0]);

/** Whether the server sent every legal move, and not only the fullest. */
export const hasEveryMove = () => Boolean(sent()?.hasAttribute("data-complete"));

/** The offers that play the held card with at least these table cards. */
export function offersWith(items) {
  const offers = sent()?.content.querySelectorAll(`[data-played="${heldCard()?.value}"]`) ?? [];
  return [...offers].filter((offer) => items.every((item) => uses(offer, item)));
}

/** The sentence for the selection, if the server sent one. */
export const promptFor = (chosen) => sent()?.content.querySelector(`div[data-selection="${keyOf(chosen)}"]`);

/** A card alone is offered its fullest moves, and a card with table cards only what those make. */
export function offersFor(chosen) {
  const items = chosen.filter((input) => input.name === "table");
  return offersWith(items).filter(({ dataset }) =>
    items.length ? hasEveryMove() && dataset.selection === keyOf(chosen) : "full" in dataset,
  );
}

/** Trail goes to a second row, and if that is not enough, so do the captures or the builds, whichever are fewer. */
function inTwoRows(buttons, room) {
  const ofKind = (kind) => buttons.filter(({ dataset }) => dataset.kind === kind);
  const [captures, builds] = [ofKind("capture"), ofKind("build")];
  const first = captures.length + builds.length <= room ? [...captures, ...builds] : builds.length > captures.length ? builds : captures;
  return [first, buttons.filter((button) => !first.includes(button))].map((ofRow) => {
    const row = Object.assign(document.createElement("div"), { className: "offers" });
    row.append(...ofRow);
    return row;
  });
}

/** Each offer takes the place of the plain button of its kind. Returns the buttons that it made. */
export function showOffers(offers) {
  const bar = document.getElementById("actions");
  if (document.activeElement.matches("[data-offer]")) (heldCard() ?? inputs("card")[0]).focus({ preventScroll: true });
  bar.querySelectorAll("[data-offer], .offers").forEach((button) => button.remove());
  const buttons = offers.map((offer) => offer.cloneNode(true));
  for (const plain of bar.querySelectorAll(":scope > button")) {
    const ofKind = buttons.filter(({ dataset }) => dataset.kind === plain.dataset.kind);
    plain.before(...ofKind);
    plain.hidden = ofKind.length > 0 || buttons.length > 2;
  }
  const room = Math.max(Math.floor(bar.clientWidth / OFFER_WIDTH), 3);
  if (buttons.length > room) bar.append(...inTwoRows(buttons, room));
  return buttons;
}

/** Light the table cards that these offers use. */
export function light(offers) {
  for (const input of inputs("table")) {
    input.parentElement.classList.toggle("is-lit", offers.some((offer) => uses(offer, input)));
  }
}

export const lightReachable = () => light(offersWith(selected().filter((input) => input.name === "table")));

/** After a hint, the offer stands in for the plain button that the server marked. */
export function moveSuggestion(buttons) {
  const offer = buttons.find(({ dataset }) => dataset.offer === sent()?.dataset.suggestion);
  if (!offer) return;
  document.querySelector("[data-suggested]")?.removeAttribute("data-suggested");
  offer.toggleAttribute("data-suggested");
}

// Pointing at an offer shows which cards it means.
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const offer = target.closest?.("[data-offer]");
    if (offer) light([offer]);
  });
}
for (const type of ["pointerout", "focusout"]) {
  document.addEventListener(type, ({ target }) => target.closest?.("[data-offer]") && lightReachable());
}

// The played card sets off as its move is sent, and waits over the felt for the answer.
// motion.js flies it on from there. With no new table, it goes back to the hand.
import { beat } from "../site/preferences.js";
import { arrive, boxOf, centredOn, hover, overlapping } from "./flight.js";
import { codesOf, heldCard, inputs } from "./selection.js";
import { table } from "./swaps.js";

let flying = null;

const cardOf = (input) => input.parentElement.querySelector(".card");

/** The card that is waiting for its answer: where it is, where it is going, and how many beats ago it left. */
export function cardInFlight() {
  if (!flying?.copy.isConnected) return null;
  const { code, copy, to, since } = flying;
  return { code, box: boxOf(copy), to, beats: (performance.now() - since) / beat() };
}

/** Where a trailed card will lie, found by laying it there between two frames: in the first gap, or last. */
function freePlace(felt, card) {
  const loose = felt.querySelector(".loose");
  const gap = loose.querySelector(":scope > :empty");
  const trial = Object.assign(document.createElement("span"), { className: "pick" });
  trial.append(card.cloneNode(true));
  if (gap) gap.replaceWith(trial);
  else loose.append(trial);
  const { places, morePlaces } = felt.dataset;
  if (loose.children.length > places) felt.dataset.places = morePlaces;
  const box = boxOf(trial.firstChild);
  felt.dataset.places = places;
  trial.replaceWith(...(gap ? [gap] : []));

  const { top, bottom } = boxOf(felt);
  return box.top >= top && box.bottom <= bottom ? box : centredOn(boxOf(felt), box.width);
}

function destinationOf(fields) {
  const felt = table().querySelector(".felt");
  const offer = fields.get("offer");
  if ((offer ?? fields.get("action"))?.startsWith("trail")) return freePlace(felt, cardOf(heldCard()));
  const named = offer ?? fields.getAll("table").join(" ");
  const codes = named.split(" ").filter((code) => inputs("table").some((input) => codesOf(input).includes(code)));
  return codes.length ? overlapping(boxOf(felt.querySelector(`[data-card="${codes.at(-1)}"] .card`))) : null;
}

function takeOff(input, to, xhr) {
  const card = cardOf(input);
  const copy = hover(card, to);
  if (!copy) return;
  const hiding = input.parentElement.animate({ opacity: [0, 0] }, { fill: "forwards" });
  flying = { code: input.value, copy, to, since: performance.now() };

  // By now any answer has been drawn.
  xhr.addEventListener("loadend", () => {
    hiding.cancel();
    if (card.isConnected) arrive(card, boxOf(copy));
    copy.remove();
  });
}

// A move that is sent again comes from the stage, and waits in the hand until it gets through.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig, xhr } }) => {
  const to = elt.id === "play" && heldCard() && destinationOf(requestConfig.formData);
  if (to) takeOff(heldCard(), to, xhr);
});

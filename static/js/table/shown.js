// Notes each table of a match as it is shown, for the fair-deal page to compare with the deck.
import { noteTable } from "../site/notes.js";
import { onSwap, table } from "./swaps.js";

/** Null where the place is not on show, as under a score sheet. */
const cardsIn = (place) => place && [...place.querySelectorAll("[data-card]")].map((at) => at.dataset.card).join(" ");

function note(root) {
  const { match, round, ply, undos } = root.dataset;
  if (!match) return;
  const last = root.querySelector("#motion")?.dataset;
  const plates = [...root.querySelectorAll("[data-score]")].map((plate) => plate.dataset);
  noteTable(match, {
    round: Number(round),
    ply: Number(ply),
    undos: Number(undos),
    seat: Number(root.querySelector(".plate--own").dataset.seat),
    hand: cardsIn(root.querySelector(".hand")),
    table: cardsIn(root.querySelector(".felt")),
    move: last ? `${last.kind} ${last.played} ${last.taken}`.trim() : null,
    scores: plates.sort((a, b) => a.seat - b.seat).map(({ score }) => Number(score)),
  });
}

onSwap({ after: note });
note(table());

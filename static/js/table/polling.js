// At a shared table, asks whether anything has changed.
import { refresh } from "./connection.js";
import { onSwap, table } from "./swaps.js";

const IN_PLAY = 700;
const ON_THE_RESULT = 1400;
const HIDDEN = 4000;
const LONG_OVER = 10000;
const REMATCH_IS_LIKELY_FOR = 120000;

let shownAt = Date.now();
onSwap({ after: () => (shownAt = Date.now()) });

function interval() {
  const isOver = table().dataset.phase === "match-over";
  if (isOver && Date.now() - shownAt > REMATCH_IS_LIKELY_FOR) return LONG_OVER;
  if (document.hidden) return HIDDEN;
  return isOver ? ON_THE_RESULT : IN_PLAY;
}

function poll() {
  // Time passing changes no version, but it does bring the offer to play on without someone.
  refresh({ force: Date.now() - shownAt > table().dataset.idleIn * 1000 });
  setTimeout(poll, interval());
}

if ("shared" in table().dataset) setTimeout(poll, interval());

// Counts a round again from its captures and the game's list of score items. A test holds it to the engine.
// A `round` here is how it began: its `rules`, the `scoring` list, the sides' `scores` and the points `carried` by item.
import { HAND_SIZE, MOVES_A_ROUND } from "./dealing.js";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const sidesOf = ({ partners, players }) => (partners ? 2 : players);

function soleLeader(counts) {
  const most = Math.max(...counts);
  return counts.indexOf(most) === counts.lastIndexOf(most) ? counts.indexOf(most) : null;
}

const countsOf = ({ cards }, piles) => piles.map((pile) => pile.filter((card) => cards.includes(card)).length);

/** What each kind of item gives each side. Until the count `isFinal`, only what can't be lost. */
const KINDS = {
  prizes: ({ worths }, { piles }) => piles.map((pile) => sum(pile.map((card) => worths[card] ?? 0))),

  majority(item, { piles, isFinal }, { carried }) {
    const counts = countsOf(item, piles);
    const leader = isFinal ? soleLeader(counts) : counts.findIndex((count) => count > item.cards.length / 2);
    return piles.map((_, side) => (side === leader ? item.points + (carried[item.name] ?? 0) : 0));
  },

  sweeps({ points, cancel, needStock, stopAt }, { made, isFinal }, { scores }) {
    const areOn = stopAt === null || Math.max(...scores) < stopAt;
    const isSweep = ({ clears, hasStock }) => areOn && clears && (hasStock || !needStock);
    const counts = made.map((own) => own.filter(isSweep).length);
    const cancelled = (count) => (!cancel ? 0 : isFinal ? Math.min(...counts) : count);
    return counts.map((count) => points * (count - cancelled(count)));
  },

  lastCapture: ({ points }, { piles, last, isFinal }) => piles.map((_, side) => (isFinal && side === last ? points : 0)),
};

/** The name of the only item that a side can score, if it is held to one. */
const needOf = ({ rules, scoring, scores }, side) =>
  rules.target === scoring.usualTarget ? scoring.needs[scores[side]] : undefined;

/** The points by side, and those that ties carry on. With no `leftovers` the round is not over. */
export function count(round, captures, leftovers = null) {
  const { scores, scoring } = round;
  const sideOf = ({ seat }) => seat % scores.length;
  const made = scores.map((_, side) => captures.filter((capture) => sideOf(capture) === side));
  const piles = made.map((own) => own.flatMap(({ cards }) => cards));
  const last = captures.length ? sideOf(captures.at(-1)) : null;
  if (leftovers) piles[last]?.push(...leftovers);

  const won = { made, piles, last, isFinal: Boolean(leftovers) };
  const rows = scoring.items.map((item) => [item.name, KINDS[item.kind](item, won, round)]);
  const points = scores.map((_, side) =>
    sum(rows.filter(([name]) => name === (needOf(round, side) ?? name)).map(([, row]) => row[side])),
  );
  const tied = scoring.items.filter((item) => item.carries && soleLeader(countsOf(item, piles)) === null);
  const carried = Object.fromEntries(tied.map(({ name, points }) => [name, points + (round.carried[name] ?? 0)]));
  return { points, carried };
}

/** The count at which a side counted out, and after how many moves. Null if none did. */
export function countOut(round, captures) {
  for (const [index, { moves }] of round.rules.count_out ? captures.entries() : []) {
    const counted = count(round, captures.slice(0, index + 1));
    const hasWon = winnerOf(round, round.scores.map((score, side) => score + counted.points[side])) !== null;
    if (hasWon && moves < MOVES_A_ROUND) return { moves, ...counted };
  }
  return null;
}

/** The only side to win the item that it needed, or else the sole leader past the target. */
export function winnerOf(round, totals) {
  const reached = [...totals.keys()].filter((side) => totals[side] >= round.rules.target);
  const byNeed = reached.filter((side) => needOf(round, side));
  if (byNeed.length === 1) return byNeed[0];
  return reached.length ? soleLeader(totals) : null;
}

/** Once the first deal has been played, or at once if rated, the leader among the sides that did not give up. */
export function forfeitWinner(rules, totals, leaver, moves, isRated) {
  if (!isRated && moves < HAND_SIZE * rules.players) return null;
  return soleLeader(totals.map((total, side) => (side === leaver % totals.length ? -1 : total)));
}

// Counts a round again from its captures, as docs/rules.md describes. A test holds it to the engine.
import { HAND_SIZE, MOVES_A_ROUND } from "./dealing.js";

const PRIZES = { TD: 2, "2S": 1, AS: 1, AH: 1, AD: 1, AC: 1 };
const MOST_CARDS = 3;
const CARDS_TO_CLINCH = 27;
const SPADES_TO_CLINCH = 7;

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const sidesOf = ({ partners, players }) => (partners ? 2 : players);

function soleLeader(counts) {
  const most = Math.max(...counts);
  return counts.indexOf(most) === counts.lastIndexOf(most) ? counts.indexOf(most) : null;
}

function spadePoints(rules, spades, hasMost) {
  if (rules.spades === "pips") return sum(spades.map(([rank]) => "A23456789T".indexOf(rank) + 1));
  if (rules.spades === "each") return spades.length + spades.includes("JS");
  return Number(hasMost);
}

/** By side. With no `leftovers` the round is not over, and only the sure points count. */
export function pointsOf(rules, captures, leftovers = null) {
  const sides = sidesOf(rules);
  const made = Array.from({ length: sides }, (_, side) => captures.filter(({ seat }) => seat % sides === side));
  const piles = made.map((own) => own.flatMap(({ cards }) => cards));
  if (leftovers && captures.length) piles[captures.at(-1).seat % sides].push(...leftovers);

  const spades = piles.map((pile) => pile.filter((card) => card.endsWith("S")));
  const leader = (bySide, enough) =>
    leftovers ? soleLeader(bySide.map((cards) => cards.length)) : bySide.findIndex((cards) => cards.length >= enough);
  const [mostCards, mostSpades] = [leader(piles, CARDS_TO_CLINCH), leader(spades, SPADES_TO_CLINCH)];

  const sweeps = made.map((own) => (rules.sweeps ? own.filter(({ isSweep }) => isSweep).length : 0));
  const cancelled = (side) => (!rules.cancel_sweeps ? 0 : leftovers ? Math.min(...sweeps) : sweeps[side]);
  return piles.map(
    (pile, side) =>
      (side === mostCards ? MOST_CARDS : 0) +
      spadePoints(rules, spades[side], side === mostSpades) +
      sum(pile.map((card) => PRIZES[card] ?? 0)) +
      sweeps[side] -
      cancelled(side),
  );
}

/** After how many moves a side counted out, with the points. Null if none did. */
export function countOut(rules, captures, scores) {
  for (const [index, { moves }] of rules.count_out ? captures.entries() : []) {
    const points = pointsOf(rules, captures.slice(0, index + 1));
    const hasWon = winnerOf(rules, scores.map((score, side) => score + points[side])) !== null;
    if (hasWon && moves < MOVES_A_ROUND) return { moves, points };
  }
  return null;
}

export const winnerOf = (rules, totals) => (Math.max(...totals) >= rules.target ? soleLeader(totals) : null);

/** Once the first deal has been played, or at once if rated, the leader among the sides that did not give up. */
export function forfeitWinner(rules, totals, leaver, moves, isRated) {
  if (!isRated && moves < HAND_SIZE * rules.players) return null;
  return soleLeader(totals.map((total, side) => (side === leaver % totals.length ? -1 : total)));
}

// Counts a round again from its captures, as docs/rules.md describes. A test holds it to the engine.
import { HAND_SIZE } from "./dealing.js";

const PRIZES = { TD: 2, "2S": 1, AS: 1, AH: 1, AD: 1, AC: 1 };
const MOST_CARDS = 3;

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

/** By side. The last to capture also takes the leftovers. */
export function pointsOf(rules, captures, leftovers) {
  const sides = sidesOf(rules);
  const made = Array.from({ length: sides }, (_, side) => captures.filter(({ seat }) => seat % sides === side));
  const piles = made.map((own) => own.flatMap(({ cards }) => cards));
  if (captures.length) piles[captures.at(-1).seat % sides].push(...leftovers);

  const spades = piles.map((pile) => pile.filter((card) => card.endsWith("S")));
  const [mostCards, mostSpades] = [piles, spades].map((bySide) => soleLeader(bySide.map((cards) => cards.length)));
  return piles.map(
    (pile, side) =>
      (side === mostCards ? MOST_CARDS : 0) +
      spadePoints(rules, spades[side], side === mostSpades) +
      sum(pile.map((card) => PRIZES[card] ?? 0)) +
      (rules.sweeps ? made[side].filter(({ isSweep }) => isSweep).length : 0),
  );
}

export const winnerOf = (rules, totals) => (Math.max(...totals) >= rules.target ? soleLeader(totals) : null);

/** Once the first deal has been played, or at once if rated, the leader among the sides that did not give up. */
export function forfeitWinner(rules, totals, leaver, moves, isRated) {
  if (!isRated && moves < HAND_SIZE * rules.players) return null;
  return soleLeader(totals.map((total, side) => (side === leaver % totals.length ? -1 : total)));
}

// Judges a match's record. Each finding names a sentence in templates/replay/_findings.html.
import { MOVES_A_ROUND, deal, dealerOf, follow } from "./dealing.js";
import { checkEntries, checkTables } from "./note_checks.js";
import { count, countOut, forfeitWinner, sidesOf, sum, winnerOf } from "./scoring.js";
import { sha256, shuffle } from "./shuffle.js";

/** The rounds as they follow from the secret and the cut, whatever decks the record claims. */
async function workOut(record, scoring) {
  const { rules } = record;
  const rounds = [];
  let totals = Array(sidesOf(rules)).fill(0);
  let carried = {};
  for (const [index, claimed] of record.rounds.entries()) {
    const number = index + 1;
    const deck = await shuffle(record, number);
    const dealt = deal(rules, number, deck);
    const { positions, captures, isWhole } = follow(rules, number, dealt, claimed.moves);
    const before = totals;
    const opening = { rules, scoring, scores: before, carried };
    const isPlayedOut = positions.length > MOVES_A_ROUND;
    const counted = countOut(opening, captures) ?? (isPlayedOut ? count(opening, captures, positions.at(-1).table) : null);
    const [length, points] = [counted?.moves ?? MOVES_A_ROUND, counted?.points ?? null];
    totals = before.map((total, side) => total + (points?.[side] ?? 0));
    carried = counted?.carried ?? {};
    const winner = winnerOf(opening, totals);
    rounds.push({ number, claimed, deck, dealt, positions, isWhole, length, points, before, totals, winner });
  }
  return rounds;
}

function checkDeck(rules, { number, claimed, deck }) {
  if (String(claimed.deck) !== String(deck)) return { name: "wrong-deck", round: number };
  return { name: claimed.dealer === dealerOf(rules, number) ? "deck" : "wrong-dealer", round: number };
}

function checkResult({ rules, winner, rated, forfeited_by: leaver = null }, rounds) {
  const miscounted = rounds.find(({ claimed, points }) => String(claimed.points) !== String(points));
  if (miscounted) return [{ name: "wrong-points", round: miscounted.number }];

  const last = rounds.at(-1);
  const isWon = (round) => round.winner !== null;
  const wentOn = last.claimed.moves.length > last.length || rounds.some((round) => round !== last && (!round.points || isWon(round)));
  const moves = sum(rounds.map(({ claimed }) => claimed.moves.length));
  const isForfeit = leaver !== null && !isWon(last);
  const due = isForfeit ? forfeitWinner(rules, last.totals, leaver, moves, rated) : last.winner;
  if (wentOn || winner !== due) return [{ name: "points" }, { name: "wrong-winner" }];
  return [{ name: "points" }, { name: isForfeit ? "winner-by-forfeit" : "winner" }];
}

function checkPlay(record, rounds) {
  if (!rounds.length) return [{ name: record.winner === null ? "not-dealt" : "wrong-winner" }];
  const decks = rounds.map((round) => checkDeck(record.rules, round));
  const broken = rounds.find(({ isWhole }) => !isWhole);
  if (!broken) return [...decks, { name: "moves" }, ...checkResult(record, rounds)];
  const move = (broken.number - 1) * MOVES_A_ROUND + broken.positions.length;
  return [...decks, { name: "wrong-move", round: broken.number, move }];
}

/**
 * `scoring` lists what scores in this game. `seat` is null for an onlooker. `undos` is the server's count
 * for the match, and `entries` and `tables` are this browser's own notes.
 */
export async function check(record, scoring, { seat, undos, entries, tables }) {
  const seal = await sha256(record.secret);
  const cuts = record.seats.map(({ cut }) => cut).filter(Boolean);
  const rounds = await workOut(record, scoring);
  const isPlayer = seat !== null;
  return [
    ...(isPlayer ? checkEntries(entries, seal, record.seats[seat].cut) : [{ name: "onlooker" }]),
    { name: seal === record.seal ? "seal" : "wrong-seal" },
    { name: cuts.join("|") === record.cut ? "cuts" : "wrong-cuts" },
    ...checkPlay(record, rounds),
    ...(isPlayer ? checkTables(tables, record.rules, rounds, undos) : []),
  ];
}

// Compares a match's record with what this browser noted: the forms it sent, and the tables it showed.
import { MOVES_A_ROUND, moverOf, parseMove } from "./dealing.js";

export function checkEntries(entries, seal, cut) {
  if (!entries.length) return [{ name: "no-entry" }];
  const fits = entries.every((entry) => entry.seal === seal);
  if (entries.some((entry) => entry.cut === cut)) {
    return [{ name: fits ? "seal-before-cut" : "wrong-noted-seal" }, { name: "own-cut" }];
  }
  // Another device may have taken the seat first, unless only this one had the form.
  const name = entries.every((entry) => entry.isOnlyCopy) ? "wrong-own-cut" : "other-cut";
  return [{ name: fits ? "noted-seal" : "wrong-noted-seal" }, { name, cut: entries.at(-1).cut }];
}

const cardsOf = (text) => text?.split(" ").filter(Boolean) ?? [];
const areSame = (some, others) => String([...some].sort()) === String([...others].sort());
const movesIn = ({ round, ply }) => ply - (round - 1) * MOVES_A_ROUND;

/** This holds even of a table that an Undo took back, since no move changes the deal. */
function wasDealtSo(shown, rules, round) {
  const moves = movesIn(shown);
  const hasCome = (card) => round.dealt.get(card)?.after <= moves;
  const isFor = (seat) => (card) => hasCome(card) && round.dealt.get(card).to === seat;
  return (
    cardsOf(shown.hand).every(isFor(shown.seat)) &&
    cardsOf(shown.table).every(moves ? hasCome : isFor("table")) &&
    (!shown.move || isFor(moverOf(rules, shown.round, moves - 1))(parseMove(shown.move).card))
  );
}

function isInRecord(shown, round) {
  const position = round.positions[movesIn(shown)];
  if (!position) return false;
  const [seen, made] = [shown.move && parseMove(shown.move), position.move];
  return (
    (shown.hand === null || areSame(cardsOf(shown.hand), position.hands[shown.seat])) &&
    (shown.table === null || areSame(cardsOf(shown.table), position.table)) &&
    (!seen || (seen.kind === made?.kind && seen.card === made.card && areSame(seen.taken, made.taken)))
  );
}

function hasTrueScores(shown, { length, before, totals }) {
  // A table drawn just as a round's last move lands may not have its points yet.
  const allowed = movesIn(shown) === length ? [totals, before] : [before];
  return allowed.some((bySide) => shown.scores.every((score, seat) => score === bySide[seat % bySide.length]));
}

export function checkTables(tables, rules, rounds, undos) {
  if (!tables.length) return rounds.length ? [{ name: "no-tables" }] : [];
  const roundOf = (shown) => rounds[shown.round - 1];
  const at = (name, { round, ply }) => ({ name, round, move: ply });

  const misdealt = tables.find((shown) => !roundOf(shown) || !wasDealtSo(shown, rules, roundOf(shown)));
  if (misdealt) return [at("wrong-shown-card", misdealt)];

  // Undo stays within a round. So a table stands if no Undo came between it and the round's end, or the match's.
  const stands = (shown) =>
    !movesIn(shown) ||
    shown.undos >= undos ||
    tables.some((later) => later.undos === shown.undos && later.ply >= shown.round * MOVES_A_ROUND);
  const changed = tables.find(
    (shown) => !hasTrueScores(shown, roundOf(shown)) || (stands(shown) && !isInRecord(shown, roundOf(shown))),
  );
  if (changed) return [at("wrong-shown-play", changed)];

  if (tables.every(({ hand }) => hand === null)) return [{ name: "no-tables" }];
  const isUndone = (shown) => !stands(shown) && !isInRecord(shown, roundOf(shown));
  return [{ name: "shown-cards" }, { name: tables.some(isUndone) ? "shown-play-but-undone" : "shown-play" }];
}

// Follows each card from the deck through a round's moves. It knows the dealing order, and no rule of play.
export const MOVES_A_ROUND = 48;
export const HAND_SIZE = 4;
const PACKET = 2;

export const dealerOf = ({ players }, round) => (round + players - 2) % players;

/** The seat that makes a round's move, counted from 0. */
export const moverOf = (rules, round, move) => (dealerOf(rules, round) + 1 + move) % rules.players;

/** Where each card goes, and after how many moves. No choice of move changes either. */
export function deal(rules, round, deck) {
  const stock = [...deck];
  const dealt = new Map();
  const give = (count, to, after) => stock.splice(0, count).forEach((card) => dealt.set(card, { to, after }));

  for (let move = 0; stock.length; move++) {
    if (rules.draw && move) {
      give(1, moverOf(rules, round, move - 1), move);
    } else if (move % (HAND_SIZE * rules.players) === 0) {
      for (let packets = 0; packets < HAND_SIZE / PACKET; packets++) {
        for (let step = 0; step < rules.players; step++) give(PACKET, moverOf(rules, round, step), move);
        if (!move) give(PACKET, "table", move);
      }
    }
  }
  return dealt;
}

/** A build's value is left out, since only the rules of play can judge it. */
export function parseMove(notation) {
  const [kind, card, ...taken] = notation.replace(/^build \d+ /, "build ").split(" ");
  return { kind, card, taken };
}

/**
 * The hands and the table before the first move and after each one, and the captures made.
 * It stops at a move with a card that is not in its place, and then `isWhole` is false.
 */
export function follow(rules, round, dealt, moves) {
  const arriving = (place, move) =>
    [...dealt].filter(([, { to, after }]) => to === place && after === move).map(([card]) => card);
  let hands = Array.from({ length: rules.players }, (_, seat) => arriving(seat, 0));
  let table = arriving("table", 0);
  const positions = [{ hands, table }];
  const captures = [];
  const lastDeal = Math.max(...[...dealt.values()].map(({ after }) => after));

  for (const [index, move] of moves.map(parseMove).entries()) {
    const { kind, card, taken } = move;
    const seat = moverOf(rules, round, index);
    const left = table.filter((other) => !taken.includes(other));
    if (!hands[seat].includes(card) || left.length + taken.length !== table.length) break;

    const capture = { seat, cards: [card, ...taken], clears: !left.length, hasStock: index < lastDeal, moves: index + 1 };
    if (kind === "capture") captures.push(capture);
    table = kind === "capture" ? left : [...table, card];
    hands = hands.map((hand, holder) => [...hand.filter((held) => held !== card), ...arriving(holder, index + 1)]);
    positions.push({ hands, table, move });
  }
  return { positions, captures, isWhole: positions.length > moves.length };
}

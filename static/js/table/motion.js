// Acts out the last move, by comparing where each card was with where it is.
import { arrive, boxOf, centredOn, clearFlights, gather, land, overlapping, proclaim, reveal } from "./flight.js";
import { onSwap, pliesBetween, table } from "./swaps.js";
import { cardInFlight } from "./takeoff.js";

// A longer jump, as in a replay, is not acted out.
const MOST_MOVES_AT_ONCE = 3;
// However long a capture has waited for its answer, it has these beats to settle.
const LEAST_REST = 0.3;

const faces = (root) =>
  new Map([...root.querySelectorAll("[data-card]")].map((at) => [at.dataset.card, at.querySelector(".card")]));

const seatPart = (seat, part) => table().querySelector(`[data-seat="${seat}"] ${part}`);
const pileBox = (seat) => centredOn(boxOf(seatPart(seat, "[data-pile]") ?? table().firstElementChild), 24);

/** How many beats the present table's animations last. */
export let beatsInMotion = 0;

function snapshot(old) {
  const sent = cardInFlight();
  const cards = [...faces(old)].map(([code, card]) => [code, { card, box: code === sent?.code ? sent.box : boxOf(card) }]);
  const felt = old.querySelector(".felt");
  return { cards: new Map(cards), felt: felt && boxOf(felt), sent };
}

/** Returns the beats until the table is still again. */
function actOut(motion, was, now) {
  const { kind, mover, played, taken, lastCapturer } = motion.dataset;
  const isOwn = was.cards.has(played);
  const face = motion.content.querySelector(".card");
  const from = was.cards.get(played)?.box ?? centredOn(boxOf(seatPart(mover, ".plate__hand") ?? seatPart(mover, ".plate__avatar")), 24);
  const captured = taken.split(" ").filter((code) => was.cards.has(code));
  const isMoving = was.sent?.code === played;
  // Someone else's capture stays on show long enough to be read. The wait for an answer counts towards one's own.
  const rest = isOwn ? Math.max(1.2 - (isMoving ? was.sent.beats : 0), LEAST_REST) : 3.2;

  if (now.has(played)) {
    land(now.get(played), from, { isMoving });
    captured.forEach((code) => now.has(code) && land(now.get(code), was.cards.get(code).box));
    return 1;
  }

  // The round's last card also sends what is left to the last capturer.
  for (const [code, { card, box }] of was.cards) {
    const seat = captured.includes(code) ? mover : code !== played && lastCapturer;
    if (seat) gather(card, { box, to: pileBox(seat), rest: rest + !captured.includes(code) });
  }
  const target = was.cards.get(captured.at(-1))?.box ?? centredOn(was.felt, from.width + 24);
  const to = pileBox(kind === "capture" ? mover : (lastCapturer ?? mover));
  gather(face, { from, box: isMoving ? was.sent.to : overlapping(target), to, rest, isMoving });

  if (!("sweep" in motion.dataset)) return rest + 1;
  proclaim(motion.dataset.sweep, was.felt, rest);
  return rest + 2.5;
}

function dealOut(cards, delay) {
  const stock = table().querySelector(".stock .pile__cards");
  if (!stock) return 0;
  const from = centredOn(boxOf(stock), 30);
  cards.forEach((card, i) =>
    card.closest(".hand") ? arrive(card, from, delay + i * 0.18, true) : land(card, from, { delay: delay + i * 0.18 }),
  );
  return cards.length ? delay + 1 + cards.length * 0.18 : 0;
}

onSwap({
  before: snapshot,
  after(fresh, old, was) {
    const isNewRound = fresh.dataset.round !== old.dataset.round;
    const hasMoved = !isNewRound && pliesBetween(old, fresh) > 0;
    beatsInMotion = 0;
    const isUndone = !isNewRound && pliesBetween(old, fresh) < 0;
    // A card that was sent and not played slides back like any other that stays.
    if (document.hidden || !(isNewRound || hasMoved || isUndone || was.sent)) return;

    const now = faces(fresh);
    const motion = fresh.querySelector("#motion");
    clearFlights();
    const acting = hasMoved && motion && was.felt && pliesBetween(old, fresh) <= MOST_MOVES_AT_ONCE ? actOut(motion, was, now) : 0;
    const dealt = [...now].filter(([code, card]) => isNewRound || (hasMoved && !was.cards.has(code) && card.closest(".hand")));
    beatsInMotion = Math.max(acting, dealOut(dealt.map(([, card]) => card), Math.min(acting, 1)));

    // Cards that stay slide to their places, if the hand has closed up or the table has had to shrink.
    for (const [code, card] of isNewRound ? [] : now) {
      if (was.cards.has(code) && !card.getAnimations().length) arrive(card, was.cards.get(code).box);
    }
    const sheet = fresh.querySelector(".sheet");
    if (sheet) reveal(sheet, acting);
  },
});

if (table().dataset.ply === "0") beatsInMotion = dealOut([...faces(table()).values()], 0);

// Checks a revealed secret against what this browser saw, and shuffles every deck again.
import { rememberedFor } from "../site/seals.js";

const CARDS = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
const list = document.getElementById("checks");

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function shuffle({ secret, cut }, round) {
  const keyed = CARDS.map(async (card) => (await sha256(`${secret}:${cut}:${round}:${card}`)) + card);
  return (await Promise.all(keyed)).sort().map((key) => key.slice(64));
}

function report(verdict, text) {
  const item = Object.assign(document.createElement("li"), { textContent: text });
  item.dataset.verdict = verdict;
  list.append(item);
}

const judge = (holds, passed, failed) => (holds ? report("passed", passed) : report("failed", failed));

function checkAgainstMemory(record, seal) {
  const remembered = rememberedFor(list.dataset.match);
  if (!remembered.length || !list.dataset.seat) {
    return report(
      "unknown",
      "This browser has no note of seeing the seal before the cut. The match was joined elsewhere, or from a form that had gone stale, or the note was cleared.",
    );
  }
  judge(
    remembered.every((entry) => entry.seal === seal),
    "The secret fits the seal that this browser saw before you cut.",
    "The secret does not fit the seal that this browser saw before you cut.",
  );
  const own = record.seats[list.dataset.seat].cut;
  judge(
    remembered.some((entry) => entry.cut === own),
    "Your cut is the one that this browser sent.",
    "Your cut is not the one that this browser sent.",
  );
}

async function check() {
  if (!crypto.subtle) return report("unknown", "Browsers do these sums only over HTTPS or on localhost.");
  const record = await (await fetch(list.dataset.record)).json();
  const seal = await sha256(record.secret);
  checkAgainstMemory(record, seal);
  judge(seal === record.seal, "The secret fits the match’s seal.", "The secret does not fit the match’s seal.");

  const cuts = record.seats.filter((seat) => seat.cut).map((seat) => seat.cut);
  judge(cuts.join("|") === record.cut, "Every player’s cut went into the shuffle.", "The shuffle does not use the players’ cuts.");

  for (const [index, { deck }] of record.rounds.entries()) {
    const round = index + 1;
    judge(
      (await shuffle(record, round)).join() === deck.join(),
      `Round ${round}: shuffled again here, the deck comes out the same.`,
      `Round ${round}: the deck is not the one that the secret and the cut give.`,
    );
  }
}

if (list) {
  check()
    .catch(() => report("unknown", "The record could not be fetched. Reload to try again."))
    .then(() => list.toggleAttribute("data-done", true));
}

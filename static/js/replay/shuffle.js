// The sums of docs/fair-deal.md.
const CARDS = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

export async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function shuffle({ secret, cut }, round) {
  const keyed = CARDS.map(async (card) => (await sha256(`${secret}:${cut}:${round}:${card}`)) + card);
  return (await Promise.all(keyed)).sort().map((key) => key.slice(64));
}

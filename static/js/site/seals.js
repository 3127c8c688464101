// What this browser saw and sent before each match, kept where the server can't change it.
const KEY = "cassino:seals";
const KEPT = 300;

function all() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

/** A form can be sent more than once, so a match may have several entries. */
export const rememberedFor = (match) => all().filter((entry) => entry.match === match);

export function remember(entry) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...all(), entry].slice(-KEPT)));
  } catch {
    // Storage may be full or forbidden. The match goes ahead, and the check will say what it lacks.
  }
}

// What this browser saw and sent, before and during each match, kept where the server can't change it.
const SEALS = "cassino:seals";
const SHOWN = "cassino:shown";
const SEALS_KEPT = 300;
const MATCHES_KEPT = 20;
const TABLES_KEPT = 1000;

function read(key) {
  try {
    return [...(JSON.parse(localStorage.getItem(key)) ?? [])];
  } catch {
    return [];
  }
}

function write(key, list) {
  try {
    if (list.length) localStorage.setItem(key, JSON.stringify(list));
    else localStorage.removeItem(key);
  } catch {
    // Storage may be full or forbidden. The match goes ahead, and the check will say what it lacks.
  }
}

/** A form can be sent more than once, so a match may have several entries. */
export const entriesFor = (match) => read(SEALS).filter((entry) => entry.match === match);

export const noteEntry = (entry) => write(SEALS, [...read(SEALS), entry].slice(-SEALS_KEPT));

// A table is stored without its field names, which would double its size.
const FIELDS = ["round", "ply", "undos", "seat", "hand", "table", "move", "scores"];

export const tablesFor = (match) =>
  read(`${SHOWN}:${match}`).map((row) => Object.fromEntries(FIELDS.map((name, i) => [name, row[i]])));

export function noteTable(match, shown) {
  const matches = [...read(SHOWN).filter((other) => other !== match), match];
  for (const old of matches.slice(0, -MATCHES_KEPT)) write(`${SHOWN}:${old}`, []);
  write(SHOWN, matches.slice(-MATCHES_KEPT));

  const rows = read(`${SHOWN}:${match}`);
  const row = FIELDS.map((name) => shown[name]);
  if (String(row) !== String(rows.at(-1))) write(`${SHOWN}:${match}`, [...rows, row].slice(-TABLES_KEPT));
}

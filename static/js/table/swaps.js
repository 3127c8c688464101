// Lets the other modules carry something across the moment when htmx replaces the table.
export const table = () => document.getElementById("table");

const watchers = [];
let shown = table();
let leaving = [];

/** `after` gets the new table, the old one, and whatever `before` returned for the old one. */
export function onSwap({ before = () => {}, after }) {
  watchers.push({ before, after });
}

export const pliesBetween = (old, fresh) => fresh.dataset.ply - old.dataset.ply;

/** Show a table that came by some other way than an htmx request. */
export function replaceTable(html) {
  leaving = watchers.map(({ before }) => before(shown));
  htmx.swap(shown, html, { swapStyle: "outerHTML", settleDelay: 0 });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // An answer meant for a table that has since been replaced is out of date.
  if (!detail.target.isConnected) detail.shouldSwap = false;
  if (detail.shouldSwap && detail.target === shown) {
    leaving = watchers.map(({ before }) => before(shown));
  }
});

document.addEventListener("htmx:afterSettle", () => {
  const old = shown;
  shown = table();
  if (shown !== old) watchers.forEach(({ after }, i) => after(shown, old, leaving[i]));
});

// Runs the checks on the match's record, and lists what they find in the page's own sentences.
import { entriesFor, tablesFor } from "../site/notes.js";
import { fill } from "../table/sentences.js";
import { check } from "./checks.js";

const list = document.getElementById("checks");

async function findings() {
  if (!crypto.subtle) return [{ name: "insecure" }];
  const { record: address, match, seat, undos } = list.dataset;
  const record = await fetch(address)
    .then((response) => response.ok && response.json())
    .catch(() => null);
  if (!record) return [{ name: "no-record" }];
  const scoring = JSON.parse(document.getElementById("scoring").textContent);
  return check(record, scoring, {
    seat: seat ? Number(seat) : null,
    undos: Number(undos),
    entries: entriesFor(match),
    tables: tablesFor(match),
  }).catch(() => [{ name: "unreadable" }]);
}

function lineFor({ name, ...values }) {
  const line = document.getElementById("findings").content.querySelector(`[data-finding="${name}"]`).cloneNode(true);
  line.textContent = fill(line.textContent, values);
  line.dataset.check = line.dataset.means;
  line.dataset.spoken = list.dataset[line.dataset.means];
  return line;
}

if (list) {
  findings().then((found) => {
    list.append(...found.map(lineFor));
    list.toggleAttribute("data-done", true);
  });
}

// Speaks through a live region that outlives the table, and keeps the tab's title true.
import { siteName } from "../site/name.js";
import { fill } from "./sentences.js";
import { onSwap, table } from "./swaps.js";

const region = document.getElementById("announcer");
const KEPT = 4;

export function say(text) {
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  if (region.children.length > KEPT) region.firstElementChild.remove();
}

export function sayPosition() {
  const named = (zone) =>
    [...table().querySelectorAll(`${zone} :is(input, [role=img])[aria-label]`)]
      .map((item) => item.getAttribute("aria-label"))
      .join("; ") || region.dataset.nothing;
  const scores = [...table().querySelectorAll(".plate")].map((plate) =>
    [".plate__name", ".plate__points"].map((part) => plate.querySelector(part).textContent.trim()).join(": "),
  );
  const position = fill(region.dataset.position, { hand: named(".hand"), table: named(".felt__cloth") });
  say(`${position} ${scores.join(". ")}`);
}

onSwap({
  after(fresh, old) {
    const { announce, title } = fresh.dataset;
    if (announce && (announce !== old.dataset.announce || "remark" in fresh.dataset)) say(announce);
    if (title) document.title = `${title} · ${siteName}`;
  },
});

// A live region reports only what is added after the page has loaded.
setTimeout(() => region.children.length || say(table().dataset.announce ?? ""), 500);

// Keeps the selection, its preview and the buttons in step.
import { onSwap, table } from "./swaps.js";

const selected = (root = table()) => [...root.querySelectorAll("#play :checked")];

function changed() {
  document.getElementById("play")?.dispatchEvent(new Event("change", { bubbles: true }));
}

export function clearSelection() {
  selected().forEach((input) => (input.checked = false));
  changed();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#clear")) {
    event.preventDefault();
    clearSelection();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("#play")) {
    table().querySelector("[data-suggested]")?.removeAttribute("data-suggested");
  }
});

// A preview of an earlier selection is dropped. The one for the present selection follows it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "prompt") return;
  const asked = [...detail.requestConfig.formData.values()];
  const current = selected().map((input) => input.value);
  if (asked.sort().join() !== current.sort().join()) detail.shouldSwap = false;
});

// Cards picked up while someone else was moving stay picked up.
onSwap({
  after(fresh, old) {
    const isSameTurn = fresh.dataset.ply === old.dataset.ply;
    if ("remark" in fresh.dataset || !(isSameTurn || old.dataset.phase === "waiting")) return;
    const values = selected(old).map((input) => input.value);
    const kept = [...fresh.querySelectorAll(".pick input, .build input")].filter((input) =>
      values.includes(input.value),
    );
    kept.forEach((input) => (input.checked = true));
    if (kept.length) changed();
  },
});

// A card chosen while the scripts were still loading gets its preview too.
addEventListener("load", () => {
  if (selected().some((input) => !input.defaultChecked)) changed();
});

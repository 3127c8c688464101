// Picking cards up and putting them down. The selection lives in the form's own inputs.
import { onSwap, table } from "./swaps.js";

export const inputs = (name, root = table()) => [...root.querySelectorAll(`#play input[name="${name}"]`)];
export const selected = (root = table()) => [...root.querySelectorAll("#play input:checked")];
export const heldCard = () => inputs("card").find((input) => input.checked);

/** An input stands for one card, or for all the cards of a build. */
export const codesOf = (input) => input.value.split(" ");

// The last card in a hand stays chosen, as there is no other to choose.
const isLone = (input) => input.name === "card" && inputs("card").length === 1 && table().dataset.phase === "your-turn";

// Table cards that a hint or a drop chose go with one hand card, and are let go with it.
let areItemsBorrowed = Boolean(table().querySelector("[data-suggested]"));

/** The table cards that the player chose one by one. */
export const ownItems = () => (areItemsBorrowed ? [] : inputs("table").filter((input) => input.checked));

/** Choose exactly these inputs. */
export function select(chosen, { isBorrowed = false } = {}) {
  areItemsBorrowed = isBorrowed;
  for (const input of [...inputs("table"), ...inputs("card")]) input.checked = chosen.includes(input) || isLone(input);
  document.getElementById("play")?.dispatchEvent(new Event("change", { bubbles: true }));
}

// A radio button is already checked by the time of its click, so this remembers what was held.
let held = heldCard();
document.addEventListener("change", ({ target }) => {
  if (target.name === "card" && areItemsBorrowed) inputs("table").forEach((input) => (input.checked = false));
  if (target.matches("#play input")) areItemsBorrowed = false;
  held = heldCard();
});

document.addEventListener("click", (event) => {
  if (event.target === held) {
    select(ownItems());
  } else if (event.target.closest("#clear")) {
    event.preventDefault();
    select([]);
  }
});

// Cards that were picked up while a move was on its way, or someone else's turn, stay picked up.
onSwap({
  after(fresh, old) {
    held = heldCard();
    areItemsBorrowed = Boolean(fresh.querySelector("[data-suggested]"));
    if ("remark" in fresh.dataset || fresh.dataset.round !== old.dataset.round) return;
    const kept = selected(old).flatMap(({ name, value }) => inputs(name).filter((input) => input.value === value));
    if (kept.some((input) => !input.checked)) select(kept);
  },
});

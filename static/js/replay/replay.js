// Keeps the presses made while a step of a replay is loading.
import { fill } from "../table/sentences.js";
import { table } from "../table/swaps.js";

const stage = document.getElementById("stage");
let isLoading = false;
let presses = [];

document.addEventListener("input", ({ target }) => {
  if (target.id !== "slider") return;
  const output = target.nextElementSibling;
  output.value = fill(output.dataset.sentence, { move: target.value, moves: target.max });
});

function slideTo(ply) {
  const slider = document.getElementById("slider");
  slider.value = ply;
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
}

// A link leads on from the table that it is in, so it is pressed again in the next one.
stage.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  if (!isLoading || elt === stage) return;
  event.preventDefault();
  const ply = elt.querySelector("#slider")?.value;
  if (ply) presses = [() => slideTo(ply)];
  else presses.push(() => document.getElementById(elt.id).click());
});

stage.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const before = table();
  isLoading = true;
  xhr.addEventListener("loadend", () => {
    isLoading = false;
    if (table() === before) presses = [];
    presses.shift()?.();
  });
});

// The browser's part of the shuffle: a random cut, chosen after the form has shown the seal.
import { noteEntry } from "./notes.js";

function randomCut() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const cuts = new Map();

// A form whose buttons lead to different tables has a seal for each.
let pressed = "";
document.addEventListener("submit", ({ submitter }) => (pressed = submitter?.name ?? ""), { capture: true });

document.addEventListener(
  "formdata",
  ({ target: form, formData }) => {
    const sealed = form.querySelector(`input[data-seal][data-for="${pressed}"]`) ?? form.querySelector("input[data-seal]");
    if (!sealed) return;
    // A double click sends the same cut twice.
    if (!cuts.has(sealed.dataset.seal)) cuts.set(sealed.dataset.seal, randomCut());
    formData.set("cut", formData.get("cut") || cuts.get(sealed.dataset.seal));
    // A form under a match's address, such as Join or Rematch, leads to the same seat from any device.
    // So does the lobby's, whose seal is shown to everybody in it.
    const isOnlyCopy = !form.getAttribute("action")?.includes("/matches/") && !("for" in sealed.dataset);
    noteEntry({ match: sealed.dataset.match, seal: sealed.dataset.seal, cut: formData.get("cut"), isOnlyCopy });
  },
  { capture: true },
);

// What scrolls inside the table stays where it was, and what is new, hinted or opened is brought into view.
import { onSwap } from "./swaps.js";

const SCROLLERS = [".felt__cloth", ".side__log", ".sheet__body"];

onSwap({
  before: (old) => SCROLLERS.map((selector) => old.querySelector(selector)?.scrollTop ?? 0),
  after(fresh, old, tops) {
    SCROLLERS.forEach((selector, i) => tops[i] && fresh.querySelector(selector)?.scrollTo(0, tops[i]));
    const isHint = fresh.querySelector("[data-suggested]");
    if (isHint || fresh.dataset.ply !== old.dataset.ply) {
      fresh.querySelector(isHint ? ".felt :checked" : ".felt .is-last")?.scrollIntoView({ block: "nearest" });
    }
  },
});

// On a phone the score sheet opens below the fold, where nothing would seem to have happened.
document.addEventListener("click", ({ target }) => {
  const sheet = target.closest(".sheet__more > summary")?.parentElement;
  if (sheet) requestAnimationFrame(() => sheet.open && sheet.scrollIntoView({ block: "nearest" }));
});

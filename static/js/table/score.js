// The points so far are a popover, which would close whenever the table was replaced.
import { onSwap } from "./swaps.js";

const sheet = () => document.getElementById("so-far");
const isOpen = () => sheet()?.offsetHeight > 0;

// Opening it takes the focus, which belongs back on a score when it closes.
let opener = null;
document.addEventListener("click", ({ target }) => (opener = target.closest(".plate__points button")?.id ?? opener));

onSwap({
  before: () => isOpen() && { top: sheet().scrollTop },
  after(fresh, old, was) {
    if (!was || fresh.querySelector(".outcome") || !sheet()) return;
    document.getElementById(opener)?.focus({ preventScroll: true });
    sheet().showPopover();
    sheet().scrollTop = was.top;
  },
});

// As under a dialog, no shortcut plays a move, and Escape does not also clear the selection.
addEventListener("keydown", (event) => isOpen() && event.stopPropagation(), { capture: true });

// At a shared device, nothing of a hand may outlast its turn: not in speech, and not behind Back.
import { onSwap, table } from "./swaps.js";

const announcer = document.getElementById("announcer");
const hasHand = (root) => root.querySelector(".hand") !== null;

onSwap({ before: (old) => hasHand(old) && announcer.replaceChildren(), after() {} });

addEventListener("pagehide", () => {
  if (!hasHand(table())) return;
  table().replaceChildren();
  table().dataset.announce = "";
  announcer.replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Gives each move of a replay its own address.
import { onSwap } from "../table/swaps.js";

onSwap({ after: (fresh) => history.replaceState(null, "", fresh.dataset.address) });

document.addEventListener("input", ({ target }) => {
  if (target.id === "slider") target.nextElementSibling.value = `${target.value} of ${target.max}`;
});

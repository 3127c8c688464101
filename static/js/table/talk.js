// A phrase is read out once, and goes after a few seconds.
import { preferences } from "../site/preferences.js";
import { say } from "./announcer.js";
import { onSwap, table } from "./swaps.js";

const heard = new Set();

function listen(root) {
  for (const said of root.querySelectorAll("[data-said]")) {
    // A poll that was held from before the muting still brings phrases.
    const isMuted = said.matches(".talk__phrase") && preferences.phrases === "off";
    if (!isMuted && !heard.has(said.dataset.said)) say(said.textContent);
    heard.add(said.dataset.said);
    if (said.dataset.seconds) setTimeout(() => said.remove(), said.dataset.seconds * 1000);
  }
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (elt.id === "phrases" && xhr.status === 204) elt.closest("dialog").close();
});

onSwap({ after: listen });
listen(table());

// What only a table with other people at it needs.
import "./talk.js";
import "./countdown.js";
import { notify } from "../site/notifications.js";
import { onSwap } from "./swaps.js";

const isAwaited = (table) => "awaited" in table.dataset;
const callIn = (table) => table.querySelector("[data-calls]")?.textContent.trim();

onSwap({
  after(fresh, old) {
    if (isAwaited(fresh) && (!isAwaited(old) || fresh.dataset.ply !== old.dataset.ply)) notify(fresh.dataset.title);
    else if (callIn(fresh) && !callIn(old)) notify((document.title = callIn(fresh)));
  },
});

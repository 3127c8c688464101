// A hidden table raises a notification. One that is being looked at tells the server to send none.
import { closeNotifications, notify } from "../site/notifications.js";
import { refresh } from "./connection.js";
import { onSwap, table } from "./swaps.js";

// A page that nobody has touched for this long may be on show in an empty room.
const UNATTENDED = 120000;

let usedAt = performance.now();

const isAwaited = (root) => "awaited" in root.dataset;
const callIn = (root) => root.querySelector("[data-calls]")?.textContent.trim();

function reportIfSeen() {
  const { dataset } = table();
  if (!("alerted" in dataset) || document.hidden || performance.now() - usedAt > UNATTENDED) return;
  delete dataset.alerted;
  document.getElementById("seen").requestSubmit();
}

onSwap({
  after(fresh, old) {
    if (isAwaited(fresh) && (!isAwaited(old) || fresh.dataset.ply !== old.dataset.ply)) notify(fresh.dataset.title);
    else if (callIn(fresh) && !callIn(old)) notify((document.title = callIn(fresh)));
    // The move may have been made on another device.
    else if (isAwaited(old) && !isAwaited(fresh)) closeNotifications();
    reportIfSeen();
  },
});

for (const use of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(use, () => {
    usedAt = performance.now();
    reportIfSeen();
  });
}

// The table's offer of alerts may have been taken up.
document.getElementById("alerts")?.addEventListener("close", () => refresh({ force: true }));

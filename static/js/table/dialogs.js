// A link or button with data-opens shows that dialog, in place of the page it leads to.
import { onSwap } from "./swaps.js";

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

export function openDialog(id) {
  const dialog = document.getElementById(id);
  for (const copy of dialog.querySelectorAll("[data-copy-of]")) {
    copy.replaceChildren(document.querySelector(copy.dataset.copyOf)?.cloneNode(true) ?? "");
  }
  dialog.showModal();
  dialog.querySelector("[data-copy-of] > *")?.scrollIntoView({ block: "end" });
  dialog.dispatchEvent(new Event("dialog:opened", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) {
    event.preventDefault();
    openDialog(opener.dataset.opens);
  } else if (target.closest("[data-closes]") || target.matches("dialog")) {
    // A click that lands on the dialog itself is on its backdrop.
    target.closest("dialog").close();
  }
});

// A question about leaving holds only for the table that it was asked at.
onSwap({
  after(fresh, old) {
    const hasBegunOrEnded = fresh.dataset.phase === "match-over" || old.matches(".waiting") !== fresh.matches(".waiting");
    if (hasBegunOrEnded) ["leave", "restart"].forEach((id) => document.getElementById(id)?.close());
    if (!fresh.querySelector("#end-it")) document.getElementById("end")?.close();
  },
});

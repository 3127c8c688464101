// The Copy and Share buttons beside a link.
import { siteName } from "./name.js";

document.documentElement.classList.toggle("shares", "share" in navigator);

async function copy(box, button) {
  const input = box.querySelector("input");
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    button.textContent = button.dataset.copied;
  } catch {
    // Plain HTTP has no clipboard, but the old command still works on a selection.
    button.textContent = document.execCommand("copy") ? button.dataset.copied : button.dataset.selected;
  }
}

document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-link]");
  if (target.matches("[data-copy]")) copy(box, target);
  // Closing the share sheet rejects the promise, and is no error.
  if (target.matches("[data-share]")) navigator.share({ title: siteName, text: box.dataset.text, url: box.dataset.link }).catch(() => {});
});

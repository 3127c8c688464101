// The menu is a <details>, which by itself stays open until its own button is pressed again.
const menu = document.querySelector(".menu");

document.addEventListener(
  "click",
  ({ target }) => {
    if (!menu.open || target.closest(".menu summary")) return;
    // A dialog returns the focus to where it was, so that must be somewhere that stays on show.
    if (menu.contains(target)) menu.querySelector("summary").focus();
    menu.open = false;
  },
  { capture: true },
);

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  event.stopPropagation();
  menu.open = false;
  menu.querySelector("summary").focus();
});

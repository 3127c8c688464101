// The review asks for its own slices through htmx. This tells a screen reader when the last has come.
const status = document.getElementById("review-status");

document.addEventListener("htmx:afterSettle", () => {
  if (!document.getElementById("progress")) status.textContent = status.dataset.ready;
});

// A download leaves the page as it is, so the password would stay for the next person to use.
document.querySelector(".backup form")?.addEventListener("submit", ({ target: form }) => {
  const status = form.querySelector("[data-sent]");
  status.textContent = status.dataset.sent;
  form.querySelectorAll(".errorlist").forEach((errors) => errors.remove());
  setTimeout(() => form.reset());
});

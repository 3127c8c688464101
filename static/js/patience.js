// A dialog's contents, or a changed setting, that can't reach the server says so and tries again.
const WAIT = 2000;

function tryAgain({ detail: { elt, xhr, requestConfig } }) {
  const isOurs = elt.closest("dialog, [data-preferences]");
  if (!isOurs || (xhr.status >= 400 && xhr.status < 500)) return;
  if (!elt.querySelector("[data-trouble]")) {
    const note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
    note.toggleAttribute("data-trouble");
    note.textContent = "The server can’t be reached. Trying again…";
    elt.prepend(note);
  }
  const { verb, path } = requestConfig;
  setTimeout(() => elt.querySelector("[data-trouble]") && htmx.ajax(verb, path, { source: elt }).catch(() => {}), WAIT);
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, tryAgain);
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status < 500) elt.querySelector("[data-trouble]")?.remove();
});

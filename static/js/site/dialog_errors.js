// A dialog's contents, or a changed setting, that can't reach the server says so and tries again.
import { resendFailures, send } from "./resend.js";

resendFailures({
  covers: (element) => element.closest("dialog, [data-preferences]"),
  resend: ({ elt, requestConfig: { verb, path } }) => send(verb, path, { source: elt }),
  onTrouble({ elt }) {
    if (elt.querySelector("[data-trouble]")) return;
    const note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
    note.toggleAttribute("data-trouble");
    note.textContent = "The server can’t be reached. Trying again…";
    elt.prepend(note);
  },
  onRecovery: () => document.querySelectorAll("[data-trouble]").forEach((note) => note.remove()),
});

// The review asks for its own slices through htmx. This asks again after a failure.
import { resendFailures } from "../site/resend.js";

const status = document.getElementById("review-status");

const say = (text) => (document.getElementById("connection").textContent = text);

resendFailures({
  covers: (element) => element.id === "progress",
  resend: () => htmx.trigger("#progress", "again"),
  onTrouble: () => say("The server didn’t answer. Nothing is lost. Trying again…"),
  onRefusal: () => say("This page is out of date. Reload it to go on."),
  onRecovery: () => say(""),
});

document.addEventListener("htmx:afterSettle", () => {
  if (!document.getElementById("progress")) status.textContent = "The review is ready.";
});

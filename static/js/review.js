// The review asks for its own slices through htmx. This asks again after a failure.
const status = document.getElementById("review-status");
const LONGEST_WAIT = 8000;

let failures = 0;

function recover({ detail: { xhr } }) {
  const trouble = document.getElementById("connection");
  if (xhr.status >= 400 && xhr.status < 500) {
    trouble.textContent = "This page is out of date. Reload it to go on.";
    return;
  }
  trouble.textContent = "The server didn’t answer. Nothing is lost. Trying again…";
  setTimeout(() => htmx.trigger("#progress", "again"), Math.min(500 * 2 ** failures++, LONGEST_WAIT));
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, recover);
}

document.addEventListener("htmx:afterSettle", () => {
  failures = 0;
  if (!document.getElementById("progress")) status.textContent = "The review is ready.";
});

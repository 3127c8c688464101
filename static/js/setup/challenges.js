// Loads the page again once a challenge has come, gone or been answered. That changes most of it.
import { HEADERS } from "../site/fragments.js";

const EVERY = 10000;
const RESET_CONTENT = 205;

const { url } = document.getElementById("challenge-poll").dataset;
// A reload would cancel a form or a link that is on its way.
let isLeaving = false;

async function check() {
  if (document.hidden) return;
  const answer = await fetch(url, { headers: HEADERS }).catch(() => null);
  if (answer?.status === RESET_CONTENT && !isLeaving) location.reload();
}

addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
document.addEventListener("visibilitychange", check);
setInterval(check, EVERY);

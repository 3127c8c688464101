// Works out the player's review while they watch the replay, and fills in a grade that was not ready.
import { send } from "../site/resend.js";
import { onSwap, table } from "../table/swaps.js";

// While another tab is at work, this one just looks in.
const PAUSE = 700;

const form = document.getElementById("grading");
const fetcher = document.getElementById("grade-fetcher");
let reviewed = 0;

async function fillIn() {
  const target = table().querySelector("#grade[data-pending]");
  if (!target || table().dataset.ply > reviewed) return;
  const shown = table();
  await send("GET", shown.dataset.address, { source: fetcher, target, select: "#grade", swap: "outerHTML" });
  const spoken = shown.isConnected && shown.querySelector("#grade").dataset.spoken;
  if (spoken) document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: spoken }));
}

// The answer is the review's own page, whose progress bar goes once every move is graded.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  const bar = new DOMParser().parseFromString(detail.xhr.response, "text/html").getElementById("progress-bar");
  if (bar) setTimeout(() => htmx.trigger(form, "again"), bar.value > reviewed ? 0 : PAUSE);
  reviewed = bar ? bar.value : Infinity;
  fillIn();
});

form.addEventListener("request:refused", () => document.body.classList.add("grading-stopped"));
onSwap({ after: fillIn });

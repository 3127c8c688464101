// A move on its way: shown at once, and kept until the server has answered, even across a reload.
import { send } from "../site/resend.js";
import { codesOf, inputs } from "./selection.js";
import { table } from "./swaps.js";

const stage = document.getElementById("stage");
// An exercise has no match, and its moves are not worth keeping.
const KEY = table().dataset.poll && `cassino:move:${table().dataset.poll}`;

let unanswered = null;

export const hasUnansweredMove = () => unanswered !== null;

function keep(move) {
  unanswered = move;
  table().toggleAttribute("data-sending", move !== null);
  if (move) showSent(move.fields);
  else table().querySelectorAll(".is-sent").forEach((element) => element.classList.remove("is-sent"));
  try {
    if (KEY && move) localStorage.setItem(KEY, JSON.stringify(move));
    else if (KEY) localStorage.removeItem(KEY);
  } catch {
    // With storage forbidden, the move still lasts as long as the page.
  }
}

/** After a refusal the page is reloaded and the move tried once more. Returns whether to do so. */
export function mayTryAfterReload() {
  const isFirstRefusal = !unanswered.wasRefused;
  keep(isFirstRefusal ? { ...unanswered, wasRefused: true } : null);
  return isFirstRefusal;
}

function showSent(fields) {
  const offer = fields.find(([name]) => name === "offer")?.[1];
  const values = fields.filter(([name]) => name === "card" || name === "table").map(([, value]) => value);
  for (const input of [...inputs("card"), ...inputs("table")]) {
    const isSent = offer ? offer.includes(codesOf(input)[0]) : values.includes(input.value);
    input.parentElement.classList.toggle("is-sent", isSent);
  }
}

// The second click of a double click would undo a second move, and there is no redo.
stage.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#undo") && event.preventDefault());

// Nothing may displace a move that is on its way: not a hint, an undo or a second press.
stage.addEventListener("htmx:confirm", (event) => {
  if (unanswered && event.detail.elt.matches("form")) event.preventDefault();
});

stage.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
  if (elt.id !== "play") return;
  const fields = [...requestConfig.formData].filter(([name]) => name !== "csrfmiddlewaretoken");
  keep({ path: requestConfig.path, fields });
  requestConfig.triggeringEvent.submitter?.classList.add("is-sent");
});

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isAnswer = detail.requestConfig.path === unanswered?.path && detail.requestConfig.verb === "post";
  if (isAnswer && !detail.isError) keep(null);
});

// The server plays a kept move if its turn is still open, and otherwise says what became of it.
function resume() {
  const token = document.querySelector("[name=csrfmiddlewaretoken]");
  let move;
  try {
    move = KEY && JSON.parse(localStorage.getItem(KEY));
  } catch {
    return;
  }
  if (!move || !token) return;
  keep(move);
  const values = new FormData();
  for (const [name, value] of [...move.fields, [token.name, token.value]]) values.append(name, value);
  send("post", move.path, { source: stage, values });
}

addEventListener("DOMContentLoaded", resume);

// Sends an htmx request again, at growing intervals, for as long as the server can't be reached.
const FIRST_WAIT = 500;
const LONGEST_WAIT = 5000;

/**
 * Resends the requests of the elements that `covers` accepts. Each callback gets htmx's detail.
 * A 4xx answer would only be repeated, so it goes to `onRefusal` instead.
 */
export function resendFailures({ covers, resend, onTrouble, onRecovery, onRefusal = () => {} }) {
  const waiting = new Map();
  let failures = 0;
  let timer;

  function resendAll() {
    clearTimeout(timer);
    const failed = [...waiting.values()];
    waiting.clear();
    failed.forEach((detail) => resend(detail));
  }

  function onFailure({ detail }) {
    if (!covers(detail.requestConfig.elt)) return;
    if (detail.xhr.status >= 400 && detail.xhr.status < 500) return onRefusal(detail);
    waiting.set(detail.requestConfig.elt, detail);
    onTrouble(detail);
    clearTimeout(timer);
    timer = setTimeout(resendAll, Math.min(FIRST_WAIT * 2 ** failures++, LONGEST_WAIT));
  }

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, onFailure);
  }

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status >= 500 || !covers(detail.elt)) return;
    waiting.delete(detail.elt);
    if (waiting.size) return resendAll();
    failures = 0;
    onRecovery(detail);
  });

  addEventListener("online", resendAll);
  return { isWaiting: () => waiting.size > 0, forget: () => waiting.clear() };
}

/** A failure raises htmx's events, so the promise's rejection needs no handling. */
export const send = (verb, path, context) => htmx.ajax(verb, path, context).catch(() => {});

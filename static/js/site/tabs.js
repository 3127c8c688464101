// A browser opens only six connections to a host, so only the tabs used most recently hold a poll.
const MOST_HOLDING = 3;

const channel = new BroadcastChannel("cassino:polls");
const self = Math.random();
const moreRecent = new Set();

export const mayHoldPoll = () => !document.hidden && moreRecent.size < MOST_HOLDING;

/** Join in. `onChange` is called whenever `mayHoldPoll` may have changed. */
export function shareConnections(onChange) {
  function announce(isInUse) {
    if (isInUse) moreRecent.clear();
    channel.postMessage({ tab: self, isInUse });
    onChange();
  }

  channel.addEventListener("message", ({ data: { tab, isInUse } }) => {
    if (isInUse) moreRecent.add(tab);
    else moreRecent.delete(tab);
    onChange();
  });

  for (const use of ["focus", "pageshow", "pointerdown"]) addEventListener(use, () => announce(!document.hidden));
  addEventListener("pagehide", () => announce(false));
  document.addEventListener("visibilitychange", () => announce(!document.hidden));
}

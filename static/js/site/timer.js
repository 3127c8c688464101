// In a hidden tab, Chrome runs a timer that was set by another timer only once a minute.
// This one calls back by way of a message, so the next is never part of such a chain.

/** A timer for `callback`. Starting it again replaces the earlier start. */
export function timerFor(callback) {
  const { port1, port2 } = new MessageChannel();
  let id;
  port1.onmessage = ({ data }) => data === id && callback();

  function stop() {
    clearTimeout(id);
    id = null;
  }

  function start(delay) {
    stop();
    id = setTimeout(() => port2.postMessage(id), delay);
  }

  return { start, stop };
}

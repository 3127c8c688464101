// A hidden tab can raise a notification, in a browser whose owner has asked for that.
const KEY = "cassino:notify";

const button = document.getElementById("notify");
const icon = document.querySelector("link[rel=apple-touch-icon]").href;
const worker = document.querySelector("meta[name=notification-worker]").content;

function isWanted() {
  try {
    return window.Notification?.permission === "granted" && localStorage.getItem(KEY) === "on";
  } catch {
    return false;
  }
}

export async function notify(text) {
  if (!document.hidden || !isWanted()) return;
  const options = { icon, tag: location.pathname, renotify: true, data: location.href };
  try {
    new Notification(text, options).onclick = ({ target }) => (focus(), target.close());
  } catch {
    // Chrome on Android shows them only through a service worker.
    (await navigator.serviceWorker?.register(worker))?.showNotification(text, options);
  }
}

function label() {
  const isBlocked = Notification.permission === "denied";
  button.textContent = button.dataset[isBlocked ? "blocked" : isWanted() ? "on" : "off"];
}

if (button && window.Notification && isSecureContext) {
  button.hidden = false;
  label();
  button.addEventListener("click", async () => {
    const wasWanted = isWanted();
    if (!wasWanted && (await Notification.requestPermission()) === "granted") navigator.serviceWorker?.register(worker).catch(() => {});
    localStorage.setItem(KEY, wasWanted ? "off" : "on");
    label();
  });
}

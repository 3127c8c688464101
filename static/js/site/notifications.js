// A hidden tab can raise a notification, in a browser whose owner has asked for that.
// Each is tagged with its page's path, as the service worker's are.
import { siteName } from "./name.js";

const KEY = "cassino:notify";

const icon = document.querySelector("link[rel=apple-touch-icon]").href;

/** The service worker's registration, or undefined in a browser that allows none. */
export const registered = navigator.serviceWorker?.register(document.querySelector("meta[name=service-worker]").content).catch(() => {});

export function isWanted() {
  try {
    return window.Notification?.permission === "granted" && localStorage.getItem(KEY) === "on";
  } catch {
    return false;
  }
}

export const setWanted = (wanted) => localStorage.setItem(KEY, wanted ? "on" : "off");

export async function notify(text) {
  if (!document.hidden || !isWanted()) return;
  await (await registered)?.showNotification(`${text} · ${siteName}`, { icon, tag: location.pathname, renotify: true });
}

/** Those of this page, and of any challenge that it shows. */
export async function closeNotifications() {
  const paths = [location, ...document.querySelectorAll("a[data-challenge]")].map(({ pathname }) => pathname);
  const shown = await (await registered)?.getNotifications?.();
  shown?.filter(({ tag }) => paths.includes(tag)).forEach((notification) => notification.close());
}

const closeIfSeen = () => document.hidden || closeNotifications();
document.addEventListener("visibilitychange", closeIfSeen);
closeIfSeen();

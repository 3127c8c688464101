// Shows alerts, and a page for when the site can't be reached. It caches nothing.
// cassino_site/views.py gives it `site`.

// An alert that follows another this soon is the same news, from an open tab and then by push.
const SAME_NEWS = 20000;

addEventListener("install", (event) => {
  skipWaiting();
  // Where it can, the browser sends polls and moves straight to the network.
  event.addRoutes?.(["cors", "no-cors"].map((requestMode) => ({ condition: { requestMode }, source: "network" })));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate" || request.method !== "GET") return;
  const offline = () => new Response(site.offline, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  event.respondWith(fetch(request).catch(offline));
});

async function show({ title, body, path }) {
  const shown = await registration.getNotifications({ tag: path });
  const renotify = !shown.some(({ timestamp }) => Date.now() - timestamp < SAME_NEWS);
  await registration.showNotification(`${title} · ${site.name}`, { body, icon: site.icon, tag: path, renotify });
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function open(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find(({ url }) => new URL(url).pathname === path)?.focus() ?? clients.openWindow(path));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});

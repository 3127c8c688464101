// Brings back the tab that raised a notification. It handles no requests.
addEventListener("notificationclick", (event) => {
  const address = event.notification.data;
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then((all) => all.find(({ url }) => url === address)?.focus() ?? clients.openWindow(address)));
});

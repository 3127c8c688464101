// Tells the server this browser's time zone, and corrects the dates of a page drawn without it.
const YEAR = 365 * 24 * 3600;

const zone = new URLSearchParams({
  name: Intl.DateTimeFormat().resolvedOptions().timeZone,
  offset: -new Date().getTimezoneOffset(),
});
const cookie = document.querySelector("meta[name=time-zone-cookie]");
document.cookie = `${cookie.content}=${zone}; path=${cookie.dataset.path}; max-age=${YEAR}; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;

const timesIn = (page) => [...page.querySelectorAll("time[datetime]")];
const instantOf = (time) => Date.parse(time.dateTime);

// Without its offset, a time is read by this browser's clock.
const isLocal = (time) => Date.parse(time.dateTime.replace(/[+-]\d\d:\d\d$/, "")) === instantOf(time);

/** Only the dates are replaced. A reload would lose the page's notices, and whatever was typed. */
async function correctDates() {
  const response = await fetch(location.href);
  const fresh = timesIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  for (const time of timesIn(document)) {
    const index = fresh.findIndex((other) => instantOf(other) === instantOf(time));
    if (index >= 0) time.replaceWith(...fresh.splice(index, 1));
  }
}

// Offline, the dates stay as they are until the next page.
if (!timesIn(document).every(isLocal)) correctDates().catch(() => {});

// A page about "today" is out of date after midnight, or if it was drawn before the zone was known.
function turnTheDay() {
  const drawn = document.querySelector("[data-today]")?.dataset.today;
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  // If this device's clock is wrong, one reload will not mend it, and nor would a second.
  if (!drawn || drawn === today || document.hidden || history.state?.reloadedFor === today) return;
  history.replaceState({ reloadedFor: today }, "");
  location.reload();
}

turnTheDay();
document.addEventListener("visibilitychange", turnTheDay);
setInterval(turnTheDay, 60000);

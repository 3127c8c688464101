// Lists what is wrong with a table's layout, each as a fault and the start of its element.
() => {
  const faults = [];
  const flag = (fault, element) => faults.push(`${fault}: ${element.outerHTML.slice(0, 80)}`);
  const box = (element) => element.getBoundingClientRect();
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !element.closest(".sr-only");
  const all = (selector) => [...document.querySelectorAll(`.frame :is(${selector})`)].filter(isShown);
  const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
  const spill = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom);
  // Only the analysis's panel may scroll its text, and only downward.
  const scrollers = all(".analysis .instructions").filter((panel) => getComputedStyle(panel).overflowY === "auto");
  const roomIn = (holder) => {
    if (!scrollers.includes(holder)) return box(holder);
    const { left, right, top } = box(holder);
    return { left, right, top: top - holder.scrollTop, bottom: top - holder.scrollTop + holder.scrollHeight };
  };

  if (document.documentElement.scrollWidth > innerWidth) flag("wider than the screen", document.body);

  for (const control of all("a, button, label.pick, label.build")) {
    const { width, height } = box(control);
    if (Math.min(width, height) < 43.9 && !control.closest("p")) flag("smaller than a fingertip", control);
  }

  for (const element of all("*")) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
    if (!texts.length) continue;
    if (parseFloat(getComputedStyle(element).fontSize) < 12) flag("under 12 px", element);
    const holder = element.closest(".plate, .action, .tool, .coach, .instructions, .button, .felt:not(:has(.build))");
    for (const text of holder && !element.closest(".felt__cloth") ? texts : []) {
      const range = document.createRange();
      range.selectNode(text);
      if (spill(range.getBoundingClientRect(), roomIn(holder)) > 3) flag("spills out", element);
    }
  }

  for (const group of [
    ".bar > *, .others .plate, .plate--own, .recent, .instructions, .felt, .hand, .actions, .aids",
    ".plate__avatar, .plate__who, .plate__points, .plate__pile, .plate__hand, .plate__open",
    ".loose .pick, .builds .build",
    ".action, .actions > :not(.offers), .hand .pick:last-child, .aids",
    ".coach, .recent, .countdown, .stock, .loose .pick, .builds .build",
  ]) {
    const parts = all(group);
    parts.forEach((part, i) => parts.slice(i + 1).some((other) => overlap(box(part), box(other)) > 1) && flag("overlaps", part));
  }

  for (const panel of scrollers) {
    if (panel.clientHeight < 5 * parseFloat(getComputedStyle(panel).lineHeight)) flag("under five lines", panel);
  }

  // Only a crowded cloth may scroll.
  for (const cloth of all('.felt:is([data-places="4"], [data-places="8"]) .felt__cloth')) {
    if (cloth.firstElementChild.offsetHeight > cloth.clientHeight + 6) flag("cut off", cloth);
  }
  return faults;
};

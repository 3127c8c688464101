// Settings live on <html> as data attributes, where the stylesheets read them too.
export const preferences = document.documentElement.dataset;

/** The unit of every pause and animation, in milliseconds. */
export function beat() {
  return parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--beat"));
}

// htmx saves a change; this shows it at once.
document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-preferences]")) preferences[target.name] = target.value;
});

// A page asks for its parts in its own language, even if another tab has since chosen a different one.
const LANGUAGE = { "Page-Language": document.documentElement.lang };

/** For a part that is fetched without htmx. */
export const HEADERS = { "HX-Request": "true", ...LANGUAGE };

document.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, LANGUAGE));

export const siteName = document.querySelector("meta[name=application-name]").content;

// The click in the mail was the one click. A filter that only fetches the link stops nothing.
document.getElementById("stop-mail").submit();

// Settings live on <html> as data attributes, where the stylesheets read them too.
export const preferences = document.documentElement.dataset;

/** The unit of every pause and animation, in milliseconds. */
export function beat() {
  return parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--beat"));
}

const chosenIn = (form) => form.querySelectorAll(":checked");

// The server saves only a setting that differs from this hidden field, so as to leave other tabs' alone.
const initialOf = ({ form, name }) => form.elements[`initial-${name}`];

/** Makes the page look as the form says, which is also what is saved. */
function showSaved(form) {
  for (const radio of chosenIn(form)) preferences[radio.name] = initialOf(radio).value = radio.value;
  form.dispatchEvent(new Event("preferences:saved", { bubbles: true }));
}

function onForm(type, handle) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest("[data-preferences]");
    if (form) handle(form, event);
  });
}

// htmx saves a change; this shows it at once, and has it sent until the server has answered.
onForm("change", (form, { target }) => {
  preferences[target.name] = target.value;
  initialOf(target).value = "";
});

onForm("htmx:afterOnLoad", (form, { detail: { xhr, requestConfig } }) => {
  if (xhr.status !== 204) return;
  for (const radio of chosenIn(form)) {
    const initial = initialOf(radio);
    initial.dataset.saved = requestConfig.formData.get(radio.name);
    if (radio.value === initial.dataset.saved) initial.value = radio.value;
  }
});

onForm("request:refused", (form) => {
  for (const radio of form.querySelectorAll("[type=radio]")) radio.checked = radio.value === initialOf(radio).dataset.saved;
  showSaved(form);
});

onForm("htmx:load", showSaved);

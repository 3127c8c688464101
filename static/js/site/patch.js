// Makes part of the page match a fresh copy without replacing its controls, so that the focus, a
// caret, an open list and a tap under way all survive.

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // The server may open a panel, but only the person closes one.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchValue(old, fresh) {
  if (old.matches("[type=radio]")) {
    old.checked = fresh.defaultChecked;
  } else if (old.matches("input, select") && old.value !== fresh.value) {
    const isBeingRetyped = old === document.activeElement && !old.value;
    if (!isBeingRetyped) old.value = fresh.value;
  }
}

export function patchNode(old, fresh) {
  if (old.nodeName !== fresh.nodeName) {
    old.replaceWith(fresh.cloneNode(true));
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.hasAttribute("data-keep")) {
    // A tick belongs to its value, and not to its place in the list.
    if (old.matches("[type=checkbox]") && old.value !== fresh.value) old.checked = fresh.defaultChecked;
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    patchValue(old, fresh);
  }
}

export function patchChildren(old, fresh) {
  const olds = [...old.childNodes];
  fresh.childNodes.forEach((node, index) => {
    if (olds[index]) patchNode(olds[index], node);
    else old.append(node.cloneNode(true));
  });
  olds.slice(fresh.childNodes.length).forEach((node) => node.remove());
}

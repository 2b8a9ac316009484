// Brings the page in line with new HTML in place, so that focus, scrolling and drags survive.

// Elements whose insides belong to the browser's side.
const OWNED = ".plot, [data-caption], #play, #copied";

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  let current = old.firstChild;
  for (const node of wanted) {
    let match = current;
    while (node.id && match && match.id !== node.id) match = match.nextSibling;
    if (match?.nodeName === node.nodeName && match.id === node.id) {
      if (match === current) current = current.nextSibling;
      else old.insertBefore(match, current);
      morphNode(match, node);
    } else {
      old.insertBefore(node, current);
    }
  }
  while (current) {
    const next = current.nextSibling;
    current.remove();
    current = next;
  }
}

function morphNode(old, fresh) {
  if (fresh.hasAttribute?.("data-same") || old.isEqualNode(fresh)) return; // See abridge.js.
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.matches(OWNED)) morphChildren(old, fresh);
}

// Python has the last word on a control, once it has heard all that the user did to it.
export function restoreInputs(root, unanswered) {
  for (const input of root.querySelectorAll("input[name], select[name], [data-slider]")) {
    if (unanswered(input.dataset.slider ?? input.name) || input.typing) continue;
    const [key, wanted] = input.matches("[type=checkbox], [type=radio]")
      ? ["checked", input.defaultChecked]
      : ["value", input.defaultValue ?? input.querySelector("[selected]")?.value];
    // Even a write that changes nothing has the browser's autofill read every field again.
    if (input[key] !== wanted) input[key] = wanted;
  }
}

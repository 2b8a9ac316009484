// Brings the page in line with new HTML in place, so that focus, scrolling and drags survive.

// Elements whose insides belong to the browser's side.
export const OWNED = ".plot, [data-caption], #play, #copied";

export function morph(element, html) {
  const fresh = element.cloneNode(); // Markup is read by its place: a table's row, or a formula.
  fresh.innerHTML = html;
  morphChildren(element, fresh);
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
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  setAttributes(old, [...fresh.attributes]);
  if (!old.matches(OWNED)) morphChildren(old, fresh);
}

export function setAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) {
    if (name !== "open" && !attributes.some((each) => each.name === name)) element.removeAttribute(name);
  }
  for (const { name, value } of attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

// Python has the last word on a control, once it has heard all that the user did to it.
export function restoreInputs(root, unanswered) {
  for (const input of [...root.getElementsByTagName("input"), ...root.getElementsByTagName("select")]) {
    const name = input.name || input.dataset.slider;
    if (!name || unanswered.has(name) || input.typing) continue;
    const [key, wanted] = ["checkbox", "radio"].includes(input.type)
      ? ["checked", input.defaultChecked]
      : ["value", input.defaultValue ?? input.querySelector("[selected]")?.value];
    // Even a write that changes nothing has the browser's autofill read every field again.
    if (input[key] !== wanted) input[key] = wanted;
  }
}

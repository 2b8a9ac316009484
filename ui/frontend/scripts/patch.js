// In a drag, a page keeps its shape and a few numbers change. Those are written straight into their
// nodes, which is quicker than parsing the page again.
import { OWNED, morph, setAttributes } from "./morph.js";

const TAG = /<(\/?)(\w+)(?:[^>]*? id="([^"]*)")?[^>]*>/g; // Python escapes any other < or >.
const ATTRIBUTE = / ([\w-]+)(?:="([^"]*)")?/g;
const VOID = ["input", "br"];
const NEEDS_PARSING = /[&\r\n\0]/; // What the browser's parser does not always leave as it is.
const outlines = new WeakMap(); // Of the markup that each page last had.

// Has the same result as `morph`.
export function patchPage(root, html) {
  const [old, fresh] = [outlines.get(root), outline(html)];
  outlines.set(root, fresh);
  if (old) patchChildren(root, old, fresh);
  else morph(root, html);
}

// A tree of parts. Each has its `own` markup, which is a text or an opening tag, and its `inner`.
function outline(html) {
  const open = [{ inner: html, children: [] }];
  let end = 0;
  const addText = (stop) => stop > end && open.at(-1).children.push({ name: "#text", own: html.slice(end, stop) });
  for (let tag; (tag = TAG.exec(html)); ) {
    addText(tag.index);
    end = TAG.lastIndex;
    if (tag[1]) {
      const closed = open.pop();
      closed.inner = html.slice(closed.start, tag.index);
    } else {
      const part = { name: tag[2], id: tag[3], own: tag[0], start: end, inner: "", children: [] };
      open.at(-1).children.push(part);
      if (!VOID.includes(part.name) && !part.own.endsWith("/>")) open.push(part);
    }
  }
  addText(html.length);
  return open[0];
}

function patchChildren(element, old, fresh) {
  const nodes = element.childNodes;
  const isSame = (part, i) => part.own === old.children[i].own && part.inner === old.children[i].inner;
  const canPatch = (part, i) =>
    part.name === old.children[i].name &&
    part.id === old.children[i].id &&
    part.name === nodes[i].nodeName.toLowerCase() &&
    (part.own === old.children[i].own || !NEEDS_PARSING.test(part.own));
  const count = fresh.children.length;
  const keepsShape =
    count === old.children.length &&
    count === nodes.length &&
    fresh.children.every((part, i) => isSame(part, i) || canPatch(part, i));
  if (!keepsShape) return morph(element, fresh.inner);
  fresh.children.forEach((part, i) => isSame(part, i) || patch(nodes[i], old.children[i], part));
}

function patch(node, old, fresh) {
  if (!fresh.children) return void (node.data = fresh.own);
  if (fresh.own !== old.own) {
    setAttributes(node, Array.from(fresh.own.matchAll(ATTRIBUTE), ([, name, value = ""]) => ({ name, value })));
  }
  if (fresh.inner !== old.inner && !node.matches(OWNED)) patchChildren(node, old, fresh);
}

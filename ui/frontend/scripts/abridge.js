// Most of a page stays the same in a drag, and need not be parsed again.
import { morph } from "./morph.js";

const TAG = /<(\/?)(\w+)(?:[^>]*? id="([\w-]+)")?[^>]*>/g; // Python escapes any other < or >.
const VOID = ["input", "br"];
const written = new WeakMap(); // For each page, the markup that its elements last had, by id.

// As `morph`, but an element whose markup is as it was is parsed as an empty stand-in.
export function morphChanges(root, html) {
  const before = written.get(root);
  const now = new Map();
  const same = [];
  for (const part of elementsWithIds(html)) {
    now.set(part.id, html.slice(part.start, part.end));
    if (before?.get(part.id) !== now.get(part.id)) continue;
    while (same.at(-1)?.start > part.start) same.pop(); // Those inside it.
    same.push(part);
  }
  written.set(root, now);

  const kept = new Map(same.map(({ id }) => [id, root.querySelector(`[id="${id}"]`)]));
  let abridged = html;
  for (const { name, id, start, end } of same.reverse()) {
    if (kept.get(id)) abridged = `${abridged.slice(0, start)}<${name} id="${id}" data-same></${name}>${abridged.slice(end)}`;
  }
  morph(root, abridged);
  // These have a new parent.
  for (const standIn of root.querySelectorAll("[data-same]")) standIn.replaceWith(kept.get(standIn.id));
}

// In the order in which they end.
function* elementsWithIds(html) {
  const open = [];
  for (const { 0: tag, 1: closes, 2: name, 3: id, index } of html.matchAll(TAG)) {
    if (closes) {
      const element = open.pop();
      if (element.id) yield { ...element, end: index + tag.length };
    } else if (!VOID.includes(name) && !tag.endsWith("/>")) {
      open.push({ name, id, start: index });
    }
  }
}

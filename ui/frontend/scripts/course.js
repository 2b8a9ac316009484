// Keeps courses and progress in the browser's storage, reads and saves files, and reports what is
// typed in the editor. ui/lessons/storage.py describes the exchange of stored texts.
import { ifAllowed } from "./storage.js";

const PREFIX = "logit-lab:";
const OF_THIS_WINDOW = ["current", "editing"];
const TYPING_PAUSE = 250;

const unkept = new Map(); // Texts that the browser's storage refused.
let downloaded = "";

const shelf = (name) => (OF_THIS_WINDOW.includes(name) ? sessionStorage : localStorage);
const read = (name) => unkept.get(name) ?? ifAllowed(() => shelf(name).getItem(PREFIX + name));

function write(name, stamped) {
  try {
    shelf(name).setItem(PREFIX + name, stamped);
    unkept.delete(name);
  } catch {
    unkept.set(name, stamped);
  }
  return !unkept.has(name);
}

function download(named) {
  const cut = named.indexOf("\n");
  const href = URL.createObjectURL(new Blob([named.slice(cut + 1)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: named.slice(0, cut) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function entryOf(field) {
  if (field.dataset.field === "controls") {
    const boxes = [...field.querySelectorAll("input")];
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    return ticked.length === boxes.length ? null : ticked;
  }
  if (field.dataset.field !== "goal") return field.value;
  const rows = [...field.children].map((row) => [...row.children].map((part) => part.value.trim()));
  return rows.filter(([name]) => name).map(([name, sign, value]) => `${name} ${sign} ${value || 0}`);
}

class Courses {
  edits = null; // The fields that have been edited, until they are stored.
  pause = null;
  mustResend = false;

  constructor(app) {
    this.app = app;
  }

  report(name, value = "") {
    this.app.report({ kind: "course", name, value });
  }

  // Brings the storage and the session into step, one text at a time, while no input is out.
  exchange() {
    const { root, scene } = this.app;
    if (!scene?.course || root.getAttribute("aria-busy") === "true") return;
    const file = scene.course.download;
    if (file.text) {
      if (file.stamp !== downloaded) download(file.text);
      downloaded = file.stamp;
      return this.report("stored:download", file.stamp);
    }
    for (const [name, { stamp, text, base }] of Object.entries(scene.course.documents)) {
      const stored = read(name);
      const storedStamp = stored?.slice(0, stored.indexOf("\n"));
      if (text !== undefined && [undefined, stamp, base].includes(storedStamp)) {
        if (!write(name, `${stamp}\n${text}`)) this.report("not-kept");
        return this.report(`stored:${name}`, stamp);
      }
      if (stored && storedStamp !== stamp) {
        this.mustResend = true;
        return this.report(`restore:${name}`, stored);
      }
    }
    if (this.mustResend && this.edits) this.send();
    else if (!this.pause) this.settle();
    this.mustResend = false;
  }

  edit(field) {
    const { step } = field.closest("#editor").dataset;
    if (this.edits?.step !== step) this.edits = { step, fields: {} };
    this.edits.fields[field.dataset.field] = entryOf(field);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.send(), TYPING_PAUSE);
  }

  send() {
    clearTimeout(this.pause);
    this.pause = null;
    if (this.edits) this.report("edit", JSON.stringify(this.edits));
  }

  // Python has the last word on a field, but what it refused stays there to be put right.
  settle() {
    const { root } = this.app;
    this.edits = null;
    if (root.querySelector("#course-error")) return;
    for (const input of root.querySelectorAll("#editor :is(input, textarea, select)")) {
      if (input.matches("select")) input.value = input.querySelector("[selected]")?.value;
      else if (input.type === "checkbox") input.checked = input.defaultChecked;
      else if (input !== document.activeElement && input.value.trim() !== input.defaultValue) {
        input.value = input.defaultValue;
      }
    }
  }

  quote(list) {
    const answer = this.app.root.querySelector('[data-field="answer"]');
    answer.setRangeText(`{${list.value}}`, answer.selectionStart, answer.selectionEnd, "end");
    list.value = "";
    answer.focus();
    this.edit(answer);
  }

  // The input is no part of the scene, which may be drawn again while the user chooses.
  choose(button) {
    this.chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".toml,.txt" });
    this.chooser.onchange = ({ target }) => target.files.length && this.open(target.files[0], button);
    this.chooser.click();
  }

  async open(file, button) {
    const limit = Number(button.dataset.limit);
    const text = file.size <= 4 * limit && (await file.text()); // UTF-8 has up to 4 bytes each.
    const menu = button.closest("[popover]");
    if (menu?.offsetWidth) menu.hidePopover?.();
    if (text === false || [...text].length > limit) return this.report("too-long");
    this.report("open", text);
    this.app.report({ kind: "press", name: "course:file" });
  }

  click(event) {
    const question = event.target.closest("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) return event.stopPropagation();
    if (this.pause && event.target.closest("button")) this.send();
    const action = event.target.closest("[data-course]")?.dataset.course;
    const find = (selector) => this.app.root.querySelector(selector);
    if (action === "choose") this.choose(find('[data-course="choose"]'));
    else if (action === "summary") this.report(action, `${new URL(".", location.href)}\n${find("#student").value}`);
    else if (action) this.report(action);
  }
}

export function attach(app) {
  const courses = new Courses(app);

  app.root.addEventListener("drawn", () => courses.exchange());
  window.addEventListener("storage", () => courses.exchange());
  app.root.addEventListener("click", (event) => courses.click(event), true);
  app.root.addEventListener("focusout", () => courses.pause && courses.send());
  app.root.addEventListener("input", ({ target }) => {
    const field = target.closest("#editor [data-field]");
    if (field) courses.edit(field);
    else if (target.matches("[data-quote]") && target.value) courses.quote(target);
  });
  // Space, the arrows and the paging keys belong to the text while it is being typed.
  app.root.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("#editor :is(input, textarea, select), #student");
    if (isTyping && !["Tab", "Escape"].includes(event.key)) event.stopPropagation();
  });
}

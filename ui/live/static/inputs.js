// Turns the use of controls, links and keys into reports for Python.

function valueOf(input) {
  if (input.dataset.stops) return input.dataset.stops.split(" ")[input.value];
  if (input.type !== "checkbox") return input.value;
  if (input.role === "switch" || !input.hasAttribute("value")) return input.checked ? "1" : "0";
  const ticked = input.closest("fieldset").querySelectorAll(":checked");
  return [...ticked].map((box) => box.value).join(",");
}

async function copyLink(stage) {
  const [status, box] = stage.root.querySelectorAll("#copied, #link");
  box.value = `${location.origin}/${stage.scene.path}?${stage.scene.link}`;
  if (stage.scene.playback) {
    box.value = box.value.replace(/([?&]step=)[^&]*/, `$1${stage.player.position}`);
  }
  // The clipboard is closed to pages that come over plain HTTP from another machine.
  const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  status.textContent = copied ? "Link copied." : "Copy this link:";
  setTimeout(() => box.select());
}

function onKey(stage, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const press = (name) => () => stage.report({ kind: "press", name });
  const actions = {};
  if (stage.scene.presenting) Object.assign(actions, { PageDown: press("advance"), PageUp: press("previous") });
  // A focused control keeps the keys that it needs, unless it merely has the last click.
  const focus = event.target;
  const byKeyboard = stage.tabbed && focus.matches("input, select, button, summary, a, [tabindex='0']");
  if (!byKeyboard && !focus.matches("select, [type=number], #link")) {
    for (const button of stage.root.querySelectorAll("button[aria-keyshortcuts]")) {
      const key = button.ariaKeyShortcuts.replace("Space", " ");
      if (key === " " || !focus.matches("[type=range]")) actions[key] = () => button.click();
    }
  }
  if (!actions[event.key]) return;
  event.preventDefault();
  if (event.key === " " && !focus.matches("[type=range]")) focus.blur();
  actions[event.key]();
}

export function listen(stage) {
  const on = (target, type, handler) =>
    target.addEventListener(type, handler, { signal: stage.ended.signal });
  const set = (input) =>
    stage.report({ kind: "set", name: input.name, value: valueOf(input) }, input.type === "range");

  on(stage.root, "input", ({ target }) => {
    if (target.id === "scrub") stage.player.scrub(Number(target.value));
    else if (target.type === "number") target.typing = true;
    else if (target.name) set(target);
  });
  on(stage.root, "change", ({ target }) => {
    if (target.id === "scrub") stage.player.rest();
    if (target.type !== "number") return;
    target.typing = false;
    set(target);
  });
  on(stage.root, "click", (event) => {
    const button = event.target.closest("[data-press]");
    if (!button) return;
    const name = button.dataset.press;
    if (button.href) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault(); // Loading the address afresh would start a new session.
    }
    if (name === "link") copyLink(stage);
    else if (!button.matches("[data-player]")) stage.report({ kind: "press", name });
    else if (name === "play") stage.player.toggle();
    else stage.player.step(name === "back" ? -1 : +1);
  });
  on(document, "pointerdown", () => (stage.tabbed = false));
  on(document, "keydown", (event) => {
    if (event.key === "Tab") stage.tabbed = true;
    else onKey(stage, event);
  });
}

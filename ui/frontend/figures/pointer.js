// Reports presses and drags on a plot, by mouse, touch or keyboard, in the plot's own units.
import { scrollsWithPage, whenMeant } from "./touch.js";

const REACH = { mouse: 16, pen: 16, touch: 28 }; // Pixels within which a handle is caught.
const KEY_STEP = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function followPointer(plot) {
  const { element, graph } = plot;
  let held = null; // The name of what is being dragged.
  let last = null; // Where it was last reported.

  // Pixels from the top left of the area between the axes.
  const place = (event) => {
    const box = element.getBoundingClientRect();
    const [xAxis, yAxis] = plot.axes;
    return [event.clientX - box.left - xAxis.offset, event.clientY - box.top - yAxis.offset];
  };
  const inside = (at) => plot.axes.map((axis, i) => Math.max(0, Math.min(at[i], axis.length)));

  const handleAt = ([x, y], reach) => {
    const [xAxis, yAxis] = plot.axes;
    const distance = (handle) => Math.hypot(xAxis.toPixel(handle.x) - x, yAxis.toPixel(handle.y) - y);
    const near = plot.figure.handles.filter((handle) => distance(handle) <= reach);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  };

  const report = (name, phase, at) => {
    last = at;
    const pixels = inside(at);
    const values = plot.axes.map((axis, i) => axis.toValue(pixels[i]));
    const spans = plot.axes.map((axis, i) => Math.abs(axis.toValue(pixels[i] + 1) - values[i]));
    plot.app.report({ kind: "pointer", name, phase, at: [...values, ...spans] });
  };

  const listen = (type, handler) =>
    element.addEventListener(type, handler, { capture: true, passive: false });

  listen("pointerdown", (event) => {
    // With Shift held, the drag is Plotly's, and pans.
    if (held || !plot.axes || event.button || event.shiftKey || event.target.closest(".modebar")) return;
    const at = place(event);
    const within = String(inside(at)) === String(at);
    const target = handleAt(at, REACH[event.pointerType] ?? REACH.mouse) ?? (within ? plot.figure.surface : null);
    if (!target || !event.isPrimary) return;
    const press = () => {
      held = target.name;
      plot.constructor.library.Fx.unhover(graph);
      report(held, "down", at);
    };
    element.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse" && scrollsWithPage(element)) whenMeant(event, press);
    else press();
  });
  listen("pointermove", (event) => {
    if (!plot.axes || !event.isPrimary) return;
    if (held) report(held, "move", place(event));
    else graph.classList.toggle("over-handle", Boolean(handleAt(place(event), REACH.mouse)));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, (event) => {
      if (!held || !event.isPrimary) return;
      report(held, "up", type === "pointerup" ? place(event) : last); // A cancelled one has no place.
      held = null;
    });
  }
  // Plotly would take these for the start of a zoom, and the browser for a scroll or a menu.
  for (const type of ["mousedown", "touchstart", "touchmove", "contextmenu"]) {
    listen(type, (event) => {
      if (!held) return;
      event.stopPropagation();
      if (event.cancelable) event.preventDefault();
    });
  }
  // Where the page scrolls, these are the browser's. The toolbar still zooms.
  for (const type of ["touchstart", "wheel"]) {
    listen(type, (event) => scrollsWithPage(element) && event.stopPropagation());
  }

  let cursor = null;
  const mark = element.appendChild(document.createElement("i"));
  element.addEventListener("keydown", (event) => {
    const name = plot.figure.surface?.name;
    const arrow = ARROWS[event.key];
    if (!name || event.target !== element || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    const from = inside(cursor ?? plot.axes.map((axis) => axis.length / 2));
    cursor = inside(from.map((value, i) => value + KEY_STEP * (arrow?.[i] ?? 0)));
    const [left, top] = plot.axes.map((axis, i) => `${axis.offset + cursor[i]}px`);
    Object.assign(mark.style, { left, top });
    if (arrow && !event.shiftKey) return;
    report(name, "down", from);
    if (arrow) report(name, "move", cursor);
    report(name, "up", cursor);
  });
}

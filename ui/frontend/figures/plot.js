// One figure. At rest Plotly draws all of it. In motion Plotly keeps the axes and the legend
// while the traces are sketched on a canvas, because even a small Plotly redraw takes 10 to 30 ms.
import { bareAxes, plotlyAxes } from "./axes.js";
import { Layers } from "./layers.js";
import { borrowRowNames, lenderOfRowNames } from "./neighbours.js";
import { followPointer } from "./pointer.js";
import { sketch } from "./sketch.js";
import { slideOf } from "./slide.js";

const SETTLE_AFTER = 300; // Milliseconds without a change.
let loading;

// The first caller may give the script's address, or a promise of it.
export function loadPlotly(address = new URL("plotly.min.js", import.meta.url)) {
  loading ??= new Promise(async function load(done) {
    const script = document.createElement("script");
    script.src = await address;
    // The page around may put its own copy at window.Plotly later.
    script.onload = () => done((Plot.library = window.Plotly));
    script.onerror = () => (script.remove(), setTimeout(load, 1000, done)); // The connection broke.
    document.head.append(script);
  });
  return loading;
}

export function atFrame(trace, frame) {
  const pick = (list) => list[Math.min(frame, list.length - 1)];
  if (trace.type === "heatmap" && Array.isArray(trace.z[0])) return { ...trace, z: pick(trace.z) };
  if (!trace.meta) return trace;
  const cut = (list) => (list?.slice ? list.slice(pick(trace.meta.start), pick(trace.meta.stop)) : list);
  const shown = { ...trace, meta: undefined };
  for (const key of ["x", "y", "text"]) if (key in trace) shown[key] = cut(trace[key]);
  if (trace.marker) shown.marker = { ...trace.marker, size: cut(trace.marker.size) };
  return shown;
}

// A copy with the theme's colours. Plotly writes into what it is given, so it needs a copy anyway.
export function themed(value, colors, key = "") {
  if (typeof value === "string") return key.endsWith("color") ? (colors[value] ?? value) : value;
  if (Array.isArray(value)) return key === "z" ? value : value.map((item) => themed(item, colors));
  if (value?.constructor !== Object) return value;
  const copy = {};
  for (const name in value) copy[name] = themed(value[name], colors, name);
  return copy;
}

function withoutRanges(key, value) {
  return ["range", "dtick", "uirevision"].includes(key) ? undefined : value;
}

// A trace that draws nothing. With no points at all, Plotly would leave it out of the legend.
function emptied(trace) {
  return { ...trace, x: [null], y: [null] };
}

function listed(trace) {
  return trace.name && trace.type === "scatter" && !trace.x.length ? emptied(trace) : { ...trace };
}

export class Plot {
  static library;
  layers = new Layers();

  constructor(element, app) {
    this.element = element;
    this.app = app;
    this.graph = element.appendChild(document.createElement("div"));
    this.canvas = element.appendChild(document.createElement("canvas"));
    this.watcher = new ResizeObserver(() => {
      if (this.figure && this.size !== this.measure()) this.settle();
    });
    this.watcher.observe(element);
    followPointer(this);
    for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, () => this.placeToolbar());
  }

  // In the top corner, unless a title or a legend reaches there: then just under them.
  placeToolbar() {
    const bar = this.graph.querySelector(".modebar")?.getBoundingClientRect();
    if (!bar || !this.axes) return;
    const words = [...this.graph.querySelectorAll(".gtitle, .legend")];
    const isTaken = words.some((each) => each.getBoundingClientRect().right > bar.left);
    this.graph.style.setProperty("--toolbar-top", `${isTaken ? this.axes[1].offset : 2}px`);
  }

  get axes() {
    return plotlyAxes(this.graph);
  }

  measure() {
    return `${this.element.clientWidth} ${this.element.clientHeight}`;
  }

  show(figure, frame) {
    const colors = this.app.dark ? this.app.scene.dark : {};
    const changed = figure !== this.figure || this.app.dark !== this.dark;
    if (!changed && frame === this.frame) return;
    this.frame = frame;
    if (changed) {
      const before = this.dark === this.app.dark ? (this.figure?.data ?? []) : [];
      this.themed = figure.data.map((trace) => this.themed?.[before.indexOf(trace)] ?? themed(trace, colors));
      this.dark = this.app.dark;
      this.figure = figure;
      this.colors = colors;
      const legend = figure.data.filter((trace) => trace.showlegend);
      const entries = legend.map((trace) => [trace.name, trace.line, trace.marker?.color]);
      const fixed = [figure.layout, entries, this.app.dark, figure.surface?.name];
      const all = JSON.stringify(fixed);
      if (all !== this.keys?.all) this.keys = { all, butRanges: JSON.stringify(fixed, withoutRanges) };
      this.graph.style.setProperty("--cursor", figure.surface?.cursor ?? "");
      this.graph.classList.toggle("pressable", Boolean(figure.surface || figure.handles.length));
    }
    this.traces = this.themed.map((trace) => atFrame(trace, figure.thumbnail ? Infinity : frame));
    clearTimeout(this.timer);
    // Axes hold still during a drag, and take their new ranges when it rests.
    const key = this.app.dragging ? "butRanges" : "all";
    const isNew = this.keys[key] !== this.settledKeys?.[key];
    if (figure.thumbnail) return this.settle();
    // New axes need Plotly, but the traces can still wait for it.
    if (isNew) this.settle(this.traces.filter((trace) => trace.showlegend).map(emptied));
    if (!this.axes) return;
    this.sketch(this.axes);
    this.timer = setTimeout(() => this.settle(), SETTLE_AFTER);
  }

  sketch(axes) {
    const [width, height] = this.size.split(" ").map(Number);
    const font = this.figure.layout.font.family;
    const ends = axes.map(({ offset, length, toValue }) => [offset, length, toValue(0), toValue(length)]);
    this.layers.holdFor(`${this.size} ${devicePixelRatio} ${ends}`);
    sketch(this.canvas, width, height, axes, this.traces, font, this.layers);
    this.graph.classList.add("moving");
  }

  settle(shown = this.traces) {
    clearTimeout(this.timer);
    this.size = this.measure();
    const [width, height] = this.size.split(" ").map(Number);
    if (!width || !height) return;
    if (this.figure.thumbnail) return this.sketchSmall(width, height);
    this.settledKeys = this.keys;
    const layout = { ...themed(this.figure.layout, this.colors), width, height };
    const lender = lenderOfRowNames(this);
    if (lender && lender.element.offsetTop !== this.element.offsetTop) borrowRowNames(layout, lender);
    // Plotly takes its axes away along with the last trace.
    const traces = (shown.length ? shown : [emptied({ showlegend: false })]).map(listed);
    const top = this.axes?.[1].offset;
    const drawn = Plot.library.react(this.graph, traces, layout, this.config());
    // When a legend loses a row, Plotly moves the plot up but leaves the legend lying over it.
    if (this.axes?.[1].offset < top) Plot.library.relayout(this.graph, "legend.y", 1);
    this.graph.classList.remove("moving");
    // On a touch screen the toolbar is always in sight.
    if (this.element.matches(":hover") || matchMedia("(hover: none)").matches) this.placeToolbar();
    return drawn;
  }

  sketchSmall(width, height) {
    // Drawn at twice the size of its box, so that marks come out at half their own.
    const axes = bareAxes(this.figure.layout, 2 * width, 2 * height);
    sketch(this.canvas, 2 * width, 2 * height, axes, this.traces.filter((t) => !t.text));
    this.graph.classList.add("moving");
  }

  // Plotly starts afresh whenever its configuration is a different one.
  config() {
    const scrollZoom = Boolean(this.figure.surface);
    const save = (format) => ({
      name: format,
      title: `Save as ${format.toUpperCase()}`,
      icon: { svg: `<svg viewBox="0 0 34 16"><text x="17" y="13" text-anchor="middle">${format.toUpperCase()}</text></svg>` },
      click: async () => {
        await this.settle();
        const slide = slideOf(this);
        const { width, height } = slide.layout;
        const filename = `logit-lab-${this.app.scene.path}`;
        Plot.library.downloadImage(slide, { format, filename, scale: format === "png" ? 2 : 1, width, height });
      },
    });
    this.configs ??= {};
    return (this.configs[scrollZoom] ??= {
      modeBarButtons: [["zoomIn2d", "zoomOut2d", "resetScale2d", save("png"), save("svg")]],
      displaylogo: false,
      showSendToCloud: false,
      showTips: false,
      doubleClick: "reset",
      scrollZoom,
    });
  }

  close() {
    clearTimeout(this.timer);
    this.watcher.disconnect();
    Plot.library?.purge(this.graph);
  }
}

// A figure may lean on what stands beside it. On a slide or a phone nothing does, so it borrows.

const colorOf = (trace) => trace.marker?.color ?? trace.line?.color;
const lookOf = (trace) => `${colorOf(trace)} ${trace.marker?.symbol ?? trace.line?.dash}`;
const others = (plot) => [...plot.app.plots.values()].filter((other) => other !== plot && other.figure);

// The plot whose y-axis names this one's rows, if its own does not.
export function lenderOfRowNames(plot) {
  const { range, ticktext } = plot.figure.layout.yaxis;
  if (!ticktext || ticktext.some(Boolean)) return undefined;
  return others(plot).find(({ figure: { layout: { yaxis } } }) =>
    String(yaxis.range) === String(range) && yaxis.ticktext?.some(Boolean));
}

export function borrowRowNames(layout, lender) {
  const { yaxis: { tickvals, ticktext }, margin } = lender.figure.layout;
  Object.assign(layout.yaxis, { tickvals, ticktext });
  layout.margin.l = margin.l;
}

// The colours that the page's tables and controls name, by `swatch` of markup.py.
function swatches(root, ink) {
  const marks = [...root.querySelectorAll("span[aria-hidden]")].filter((mark) =>
    mark.nextSibling?.data?.startsWith("\u00a0") && !mark.closest("label:has(input:not(:checked))"));
  return marks.map((mark) => ({
    color: mark.getAttribute("style")?.slice("color:".length) ?? ink,
    name: mark.nextSibling.data.trim().replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  }));
}

// The traces, with every colour in the legend that the figure, its neighbours or the page names.
export function withWholeLegend(traces, plot) {
  const themed = (color) => plot.colors[color] ?? color;
  const { font, yaxis } = plot.figure.layout;
  const [ink, grey] = [font.color, yaxis.linecolor].map(themed);
  const hasNamedRows = yaxis.ticktext && !yaxis.title.text;
  const named = others(plot).flatMap((other) => other.themed).filter((trace) => trace.name);
  const swatched = swatches(plot.app.root, ink).filter(({ name }) => name);
  const explained = new Set(traces.filter((trace) => trace.name).map(colorOf));
  const listed = new Set(traces.filter((trace) => trace.showlegend).map((trace) => trace.name));
  // A key is an entry with no points of its own.
  const hasKey = (trace) => traces.some((key) => key.showlegend && key.x[0] === null && lookOf(key) === lookOf(trace));
  const borrowed = (trace) => {
    const color = colorOf(trace);
    // Ink and grey also draw guides, and curves that are unrelated from one figure to the next.
    const isNeutral = color === ink || color === grey;
    const isGuide = isNeutral && (!trace.line || (trace.x.length <= 2 && trace.line.width < 2));
    if (!color || isGuide || hasNamedRows || explained.has(color) || !trace.x.length) return "";
    const twin = isNeutral ? null : named.find((other) => lookOf(other) === lookOf(trace));
    const name = (twin ?? swatched.find((swatch) => themed(swatch.color) === color))?.name;
    if (name) explained.add(color);
    return name;
  };
  return traces.map((trace) => {
    const name = trace.name || borrowed(trace);
    if (trace.showlegend || !name || listed.has(name) || hasKey(trace)) return trace;
    listed.add(name);
    return { ...trace, name, showlegend: true };
  });
}

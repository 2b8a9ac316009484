// A figure as it is saved: 16:9, in large type, with a whole legend and nothing to drag.
import { borrowRowNames, lenderOfRowNames, withWholeLegend } from "./neighbours.js";

const [WIDTH, HEIGHT, TYPE] = [1280, 720, 22];
// The page's own font is not in the file, and a wider stand-in would overrun the legend.
const FAMILY = "Arial, Helvetica, sans-serif";

function enlarged(trace, factor) {
  const grown = { ...trace };
  for (const [part, size] of [["line", "width"], ["marker", "size"], ["textfont", "size"]]) {
    const old = trace[part]?.[size];
    if (old) grown[part] = { ...trace[part], [size]: old.map?.((each) => each * factor) ?? old * factor };
  }
  return grown;
}

// What Plotly has drawn of the plot, at the user's zoom and the player's frame, as a slide.
export function slideOf(plot) {
  const layout = structuredClone(plot.graph.layout);
  const factor = TYPE / layout.font.size;
  // A handle is left out, unless it has a name and so stands for something: then it is a plain mark.
  const traces = plot.graph.data.flatMap((trace) => {
    if (trace.legendgroup !== "handle") return trace;
    const marker = { ...trace.marker, color: layout.font.color, symbol: "x", size: 0.8 * trace.marker.size };
    return trace.name ? { ...trace, marker, legendgroup: "" } : [];
  });
  const data = withWholeLegend(traces, plot).map((trace) => enlarged(trace, factor));
  const lender = lenderOfRowNames(plot);
  if (lender) borrowRowNames(layout, lender);
  Object.assign(layout, { width: WIDTH, height: HEIGHT, showlegend: true });
  Object.assign(layout.font, { family: FAMILY, size: TYPE });
  layout.title = { ...layout.title, x: 0.5, xanchor: "center", font: { size: TYPE + 4 }, pad: { t: TYPE } };
  layout.margin = { l: TYPE, r: TYPE, b: TYPE, t: layout.title.text ? 3.2 * TYPE : TYPE };
  layout.legend = { x: 1.01, y: 1, traceorder: "normal", bgcolor: layout.legend.bgcolor };
  layout.annotations = (plot.figure.levels ?? []).map((label) => (
    { ...label, showarrow: false, font: { size: TYPE - 6 }, bgcolor: layout.paper_bgcolor, opacity: 0.9 }
  ));
  for (const axis of [layout.xaxis, layout.yaxis]) {
    Object.assign(axis, { automargin: true, title: { text: axis.title.text, standoff: TYPE / 2 } });
  }
  return { data, layout };
}

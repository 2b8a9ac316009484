// Most of a figure holds still in a drag. Traces that do are painted once, and then copied.

const MARKER_COST = 6; // Points of a line that take as long to paint as one marker.
const WORTH_KEEPING = 500; // Points of a line that take about twice as long as a copy.

const cost = (traces) => traces.reduce((sum, { x, marker }) => sum + x.length * (marker ? MARKER_COST : 1), 0);

export class Layers {
  kept = []; // Each is a picture of some consecutive traces.
  last = new Set();

  // The pictures hold for one size of canvas and one zoom.
  holdFor(view) {
    if (view !== this.view) Object.assign(this, { view, kept: [], last: new Set() });
  }

  // Gives each run of traces in turn, with its `picture` if it has one. `paint` makes a new one.
  split(traces, paint) {
    const runs = [];
    for (let rest = traces; rest.length; rest = rest.slice(runs.at(-1).traces.length)) {
      const kept = this.kept.find((run) => run.traces.every((trace, i) => trace === rest[i]));
      runs.push(kept ?? this.newRun(rest, paint));
    }
    this.kept = runs.filter((run) => run.picture);
    this.last = new Set(traces);
    return runs;
  }

  newRun(rest, paint) {
    const moved = rest.findIndex((trace) => !this.last.has(trace));
    const traces = moved < 0 ? rest : rest.slice(0, moved);
    return cost(traces) < WORTH_KEEPING ? { traces: rest.slice(0, 1) } : { traces, picture: paint(traces) };
  }
}

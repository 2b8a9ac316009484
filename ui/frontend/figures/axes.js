// Axes in pixels: `offset` and `length` place one in its plot, and `toPixel` counts from there.

// Plotly has no public way to ask where its axes are, so this alone reads its private fields.
export function plotlyAxes(graph) {
  const { xaxis, yaxis } = graph._fullLayout ?? {};
  if (!xaxis || !yaxis) return null;
  return [xaxis, yaxis].map(({ _offset, _length, c2p, p2c }) => (
    { offset: _offset, length: _length, toPixel: c2p, toValue: p2c }
  ));
}

// Axes that fill a canvas, for a figure that Plotly does not draw.
export function bareAxes({ xaxis, yaxis }, width, height) {
  const axis = ({ range: [low, high], type }, length, flipped) => ({
    offset: 0,
    length,
    toPixel(value) {
      const fraction = ((type === "log" ? Math.log10(value) : value) - low) / (high - low);
      return length * (flipped ? 1 - fraction : fraction);
    },
  });
  return [axis(xaxis, width, false), axis(yaxis, height, true)];
}

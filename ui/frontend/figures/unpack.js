// From what Python sends to a scene.

const TYPED = { f8: Float64Array, i4: Int32Array, u1: Uint8Array };

// A figure that has not changed since the `old` scene stays the same object, and is not redrawn.
export function unpackFigures(scene, old) {
  scene.texts = scene.figures.map((figure) => JSON.stringify(figure));
  scene.figures = scene.figures.map((figure, i) =>
    scene.texts[i] === old?.texts[i] ? old.figures[i] : revive(figure),
  );
}

// Plotly's base64 arrays become typed arrays, nested to their shape.
function revive(value) {
  if (value.bdata !== undefined) {
    return nest(new TYPED[value.dtype](decode(value.bdata)), value.shape.split(",").map(Number));
  }
  for (const key in value) {
    if (value[key] && typeof value[key] === "object") value[key] = revive(value[key]);
  }
  return value;
}

// Inside `revive`, which meets every shape of object, this loop would be recompiled at each update.
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

function nest(flat, [count, ...inner]) {
  if (!inner.length) return flat;
  const size = flat.length / count;
  return Array.from({ length: count }, (_, i) => nest(flat.subarray(i * size, (i + 1) * size), inner));
}

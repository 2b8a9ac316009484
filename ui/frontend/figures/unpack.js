// From what Python sends to a scene.

const TYPED = { f8: Float64Array, i4: Int32Array, u1: Uint8Array };

// A trace, a layout or a whole figure that has not changed since the `old` scene stays the same
// object, and so is not drawn again.
export function unpackFigures(scene, old) {
  scene.parts = new Map();
  const unpack = (part) => {
    const text = JSON.stringify(part);
    if (!scene.parts.has(text)) scene.parts.set(text, old?.parts.get(text) ?? revive(part));
    return scene.parts.get(text);
  };
  scene.figures = scene.figures.map(({ data, layout, ...rest }, i) => {
    const [parts, before] = [[rest, layout, ...data].map(unpack), old?.figures[i]];
    if (parts.length === before?.parts.length && parts.every((part, k) => part === before.parts[k])) return before;
    return { ...parts[0], layout: parts[1], data: parts.slice(2), parts };
  });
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

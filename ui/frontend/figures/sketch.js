// Paints Plotly traces on a canvas, as nearly as possible as Plotly would.

const FAR = 1e5; // Pixels. A canvas drops a path with a point much farther out than this.

function polygon(...corners) {
  return (context, x, y, r) => {
    for (let i = 0; i < corners.length; i += 2) {
      context[i ? "lineTo" : "moveTo"](x + r * corners[i], y + r * corners[i + 1]);
    }
    context.closePath();
  };
}

function turned(corners, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return corners.map((value, i) =>
    i % 2 ? corners[i - 1] * sin + value * cos : value * cos - corners[i + 1] * sin,
  );
}

const PLUS = [0, 1, 2, 3].flatMap((i) => turned([1.2, -0.4, 1.2, 0.4, 0.4, 0.4], (i * Math.PI) / 2));
const STAR = [0, 1, 2, 3, 4].flatMap((i) => turned([0, -1.4, 0.314, -0.433], i * 0.4 * Math.PI));
const SYMBOLS = {
  circle: (context, x, y, r) => context.arc(x, y, r, 0, 2 * Math.PI),
  square: polygon(1, 1, -1, 1, -1, -1, 1, -1),
  diamond: polygon(1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3),
  "triangle-up": polygon(-1.155, 0.5, 1.155, 0.5, 0, -1),
  "triangle-down": polygon(-1.155, -0.5, 1.155, -0.5, 0, 1),
  cross: polygon(...PLUS),
  x: polygon(...turned(PLUS, Math.PI / 4)),
  star: polygon(...STAR),
};

function path(context, xs, ys) {
  context.beginPath();
  let joined = false;
  for (let i = 0; i < xs.length; i++) {
    const real = Number.isFinite(xs[i] + ys[i]);
    if (real) context[joined ? "lineTo" : "moveTo"](xs[i], ys[i]);
    joined = real;
  }
}

function line(context, xs, ys, { color, width, dash }) {
  const unit = Math.max(width, 3);
  context.setLineDash({ dot: [unit, unit], dash: [3 * unit, 3 * unit] }[dash] ?? []);
  context.strokeStyle = color;
  context.lineWidth = width;
  path(context, xs, ys);
  context.stroke();
  context.setLineDash([]);
}

function markers(context, xs, ys, { color, symbol, size, opacity, line: rim }) {
  context.globalAlpha *= opacity;
  const hollow = symbol.endsWith("-open");
  let shape = SYMBOLS[symbol.replace("-open", "")];
  if (symbol === "arrow") {
    const angle = Math.atan2(ys[1] - ys[0], xs[1] - xs[0]);
    shape = polygon(...turned([0, 0, -1.9, -0.618, -1.9, 0.618], angle));
  }
  context.fillStyle = color;
  context.strokeStyle = hollow ? color : rim.color;
  context.lineWidth = rim.width;
  for (let i = 0; i < xs.length; i++) {
    context.beginPath();
    shape(context, xs[i], ys[i], (size[i] ?? size) / 2);
    if (!hollow) context.fill();
    if (rim.width) context.stroke();
  }
}

function labels(context, xs, ys, { text, textposition, textfont }, family) {
  const [vertical, horizontal] = textposition.split(" ");
  const drop = { top: -0.25, middle: 0.25, bottom: 0.75 }[vertical] * textfont.size;
  context.font = `${textfont.size}px ${family}`;
  context.fillStyle = textfont.color;
  context.textAlign = { left: "right", center: "center", right: "left" }[horizontal];
  const entities = { amp: "&", lt: "<", gt: ">", "#123": "{", "#36": "$" };
  text.forEach((label, i) => {
    const written = label.replace(/&(amp|lt|gt|#123|#36);/g, (_, name) => entities[name]);
    context.fillText(written, xs[i], ys[i] + drop);
  });
}

// The 256 colours of a colour scale, as pixels.
const ramps = new Map();
function ramp(scale) {
  const key = String(scale);
  if (!ramps.has(key)) {
    const context = new OffscreenCanvas(256, 1).getContext("2d");
    context.fillStyle = context.createLinearGradient(0.5, 0, 255.5, 0);
    for (const [place, color] of scale) context.fillStyle.addColorStop(place, color);
    context.fillRect(0, 0, 256, 1);
    ramps.set(key, new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer));
  }
  return ramps.get(key);
}

function resized(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  return context;
}

const [tile, smoothed] = [new OffscreenCanvas(1, 1), new OffscreenCanvas(1, 1)];
function shading(context, [xAxis, yAxis], { z, x0, dx, y0, dy, colorscale }) {
  const [rows, columns] = [z.length, z[0].length];
  const image = new ImageData(columns, rows);
  const [pixels, colors] = [new Uint32Array(image.data.buffer), ramp(colorscale)];
  z.forEach((row, j) => {
    for (let i = 0; i < columns; i++) pixels[(rows - 1 - j) * columns + i] = colors[row[i]];
  });
  resized(tile, columns, rows).putImageData(image, 0, 0);
  const [left, right] = [xAxis.toPixel(x0 - dx / 2), xAxis.toPixel(x0 + dx * (columns - 0.5))];
  const [bottom, top] = [yAxis.toPixel(y0 - dy / 2), yAxis.toPixel(y0 + dy * (rows - 0.5))];
  // Smoothing takes most of the time, so it is done at half the size, and each pixel is then doubled.
  const [width, height] = [xAxis, yAxis].map(({ length }) => Math.ceil(length / 2));
  resized(smoothed, width, height).drawImage(tile, left / 2, top / 2, (right - left) / 2, (bottom - top) / 2);
  context.imageSmoothingEnabled = false;
  context.drawImage(smoothed, 0, 0, 2 * width, 2 * height);
}

function scatter(context, axes, trace, family) {
  const toPixel = (axis) => (value) => Math.max(-FAR, Math.min(FAR, axis.toPixel(value) ?? NaN));
  const [xs, ys] = [trace.x.map(toPixel(axes[0])), trace.y.map(toPixel(axes[1]))];
  context.globalAlpha = trace.opacity ?? 1;
  if (trace.fill) {
    context.fillStyle = trace.fillcolor;
    path(context, xs, ys);
    context.fill();
  }
  if (trace.line?.width) line(context, xs, ys, trace.line);
  if (trace.marker) markers(context, xs, ys, trace.marker);
  if (trace.text) labels(context, xs, ys, trace, family);
}

// Lets `draw` paint within the axes, in CSS pixels from their corner.
function paint(context, axes, draw) {
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.beginPath();
  // An edge within a pixel would have to be blended, which slows all that is painted.
  const [left, top, width, height] = ["offset", "length"].flatMap((key) => axes.map((axis) => axis[key]));
  context.rect(...[left, top, width, height].map((n) => Math.round(n * devicePixelRatio) / devicePixelRatio));
  context.clip();
  context.translate(left, top);
  context.miterLimit = 2;
  draw(context);
  context.restore();
  return context.canvas;
}

function copy(context, picture) {
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(picture, 0, 0);
  context.restore();
}

export function sketch(canvas, width, height, axes, traces, family, layers) {
  const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
  const drawEach = (context, some) => some.forEach((trace) => scatter(context, axes, trace, family));
  const apart = (some) => paint(new OffscreenCanvas(...size).getContext("2d"), axes, (context) => drawEach(context, some));
  const scatters = traces.filter((trace) => trace.type === "scatter");
  paint(resized(canvas, ...size), axes, (context) => {
    // Plotly puts heatmaps beneath everything else, whatever their order.
    for (const trace of traces) if (trace.type === "heatmap") shading(context, axes, trace);
    for (const run of layers?.split(scatters, apart) ?? [{ traces: scatters }]) {
      if (run.picture) copy(context, run.picture);
      else drawEach(context, run.traces);
    }
  });
}

// Shows each scene that Python sends, and reports what the user does.
// It computes nothing about the model.
//
// A transport offers send(message), onScene(callback), onBreak(callback), `site` for navigation.js,
// `keepsOrder` for outbox.js, and upload(name, file, say, signal) with maxUploadBytes for uploader.js.
import * as course from "./course.js";
import * as derivation from "./derivation.js";
import { Frames } from "./frames.js";
import { listen } from "./inputs.js";
import { morph, restoreInputs } from "./morph.js";
import { Navigation } from "./navigation.js";
import { Outbox } from "./outbox.js";
import { patchPage } from "./patch.js";
import { Player } from "./player.js";
import { Plot, loadPlotly } from "./plot.js";
import { unpackFigures } from "./unpack.js";
import * as uploader from "./uploader.js";

const RECONNECTING = "Reconnecting to the server… What you do meanwhile is kept.";

await new Promise((onload) => {
  const href = new URL("all.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
});

export class App {
  plots = new Map();
  outbox = new Outbox(this);
  frames = new Frames(() => this.draw());
  drawings = 0;

  constructor(parent, transport) {
    this.transport = transport;
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "app";
    this.player = new Player(this);
    listen(this);
    for (const part of [uploader, derivation, course]) part.attach(this); // They listen for "drawn".
    const status = Object.assign(document.createElement("p"), { id: "connection" });
    document.body.appendChild(status).setAttribute("role", "status");
    transport.onScene((scene) => this.receive(scene));
    transport.onBreak((isBroken) => {
      status.textContent = isBroken ? RECONNECTING : "";
      if (!isBroken) this.outbox.resume();
    });
    this.navigation = new Navigation(this, transport.site);
    this.navigation.showAddress();
  }

  report(event, bySlider = false) {
    if (!this.scene && event.kind !== "open") return;
    this.dragging = bySlider || event.kind === "pointer";
    this.isMoving = bySlider || event.phase === "move" || Boolean(this.player.request);
    // Writing the address costs as much as an update, so a slow drag would be made slower still.
    if (this.isMoving) this.navigation.writeAtRest();
    this.root.setAttribute("aria-busy", "true");
    if (event.kind === "open") this.root.classList.add("leaving");
    this.outbox.report(event);
  }

  refresh() {
    this.report({ kind: "refresh", name: "" });
  }

  receive(fresh) {
    // What is sent twice is answered twice.
    if (!this.outbox.out.some(({ id }) => id === fresh.answers)) return;
    const old = this.scene;
    this.scene = fresh;
    this.navigation.record(fresh, this.outbox.awaited.events[0], old);
    this.outbox.answered(fresh.answers, fresh.work); // First, so that Python works while this scene is drawn.
    unpackFigures(fresh, old);
    if (this.outbox.out.length > 1) this.frames.drawInTurn();
    else this.frames.drawNow();
  }

  restyle() {
    const background = getComputedStyle(this.root).getPropertyValue("--paper");
    const isDark = parseInt(background.trim().slice(1, 3), 16) < 128;
    if (isDark === this.dark) return;
    this.root.classList.toggle("dark", (this.dark = isDark));
    if (this.scene) this.draw();
  }

  async draw() {
    const { root, scene } = this;
    root.classList.toggle("presenting", scene.presenting);
    document.body.toggleAttribute("data-presenting", scene.presenting);
    root.classList.toggle("leaving", this.outbox.events.some((event) => event.kind === "open"));
    if (root.dataset.page !== scene.path) this.turnTo(scene.path);
    patchPage(root, this.navigation.rebase(scene.html));
    restoreInputs(root, new Set(this.outbox.events.map((event) => event.name)));
    clearTimeout(this.timer);
    if (scene.refreshAfter) this.timer = setTimeout(() => this.refresh(), scene.refreshAfter * 1000);
    const plotly = loadPlotly();
    if (!Plot.library && scene.figures.some((figure) => !figure.thumbnail)) await plotly;
    if (scene !== this.scene) return;
    this.mountPlots();
    this.player.load(scene.playback);
    root.dataset.drawings = ++this.drawings;
    root.setAttribute("aria-busy", String(Boolean(this.outbox.awaited)));
    root.dispatchEvent(new Event("drawn"));
  }

  // Nothing of one page carries over to the next: no zoom, open fold or running player.
  turnTo(path) {
    this.player.stop();
    this.root.replaceChildren();
    this.root.dataset.page = path;
    this.root.dispatchEvent(new Event("moved"));
  }

  mountPlots() {
    for (const [element, plot] of this.plots) {
      if (element.isConnected) continue;
      plot.close();
      this.plots.delete(element);
    }
    for (const element of this.root.getElementsByClassName("plot")) { // A live list, so no search.
      if (!this.plots.has(element)) this.plots.set(element, new Plot(element, this));
    }
  }

  showFrame(frame) {
    const hasCaptions = Object.keys(this.scene.captions).length > 0;
    for (const caption of hasCaptions ? this.root.querySelectorAll("[data-caption]") : []) {
      const texts = this.scene.captions[caption.dataset.caption];
      const text = texts[Math.min(frame, texts.length - 1)];
      if (text !== caption.innerHTML) morph(caption, text);
    }
    for (const [element, plot] of this.plots) {
      plot.show(this.scene.figures[element.id.split("-")[1]], frame);
    }
  }
}

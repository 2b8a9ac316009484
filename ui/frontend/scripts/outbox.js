// The user's input, on its way to Python. Nothing leaves here until Python has answered it.
// Only as many messages are out as the network holds while Python works on one, so a slow fit skips
// positions instead of falling behind. On a near server that is a single message.

const MAX_EVENTS = 200; // In one message. Python takes no more than 300.
const MAX_OUT = 12;
const FRAME = 16; // Milliseconds. Answers that come faster could not be shown.
const ON_ANY_PAGE = ["advance", "previous"]; // The keys that step through the experiments.

// These may change the page, and a button acts on the settings as they stood when it was pressed.
const isAlone = ({ kind }) => kind === "press" || kind === "open";

export class Outbox {
  queue = []; // Input not yet sent.
  out = []; // The messages that Python has yet to answer.
  lastId = Math.floor(Math.random() * 2 ** 48); // A reloaded window must not use an id again.
  isKnown = false; // Whether the session is sure to know how the user left each page.
  roundTrip = Infinity; // The least seen, so that waiting in line never counts as distance.
  pace = FRAME;

  constructor(app) {
    this.app = app;
  }

  get awaited() {
    return this.out[0];
  }

  // All that has yet to be answered, in order.
  get events() {
    return [...this.out.flatMap((message) => message.events), ...this.queue];
  }

  report(event) {
    if (event.kind === "set" || event.kind === "refresh") {
      // A later value replaces an earlier one, unless a stroke or a press came between them.
      const since = this.queue.findLastIndex((old) => old.kind !== event.kind);
      this.queue = this.queue.filter((old, i) => i <= since || old.name !== event.name);
    }
    this.queue.push({ madeOn: this.app.scene?.path, ...event });
    this.flush();
  }

  // Whether an event still means something, now that the page may have changed.
  applies({ kind, name, madeOn }) {
    const isOfAPage = ["set", "pointer", "press"].includes(kind) && !ON_ANY_PAGE.includes(name);
    return !isOfAPage || madeOn === this.app.scene?.path;
  }

  flush() {
    clearTimeout(this.timer);
    while (this.queue.length && !this.applies(this.queue[0])) this.queue.shift();
    if (!this.queue.length) return;
    const last = this.out.at(-1);
    if (last) {
      if (!this.mayFollow(last)) return;
      const wait = last.sentAt + 0.75 * this.pace - performance.now(); // Input comes with jitter.
      if (wait > 0) return void (this.timer = setTimeout(() => this.flush(), wait));
    }
    this.out.push({ id: ++this.lastId, events: this.takeEvents() });
    this.send(this.out.at(-1), last);
  }

  mayFollow(last) {
    const away = this.roundTrip + Math.min(this.roundTrip, FRAME); // An answer may wait for a frame, too.
    const room = Math.min(1 + Math.floor(away / this.pace), MAX_OUT);
    const isInOrder = this.roundTrip < Infinity && last.sentAt && this.app.transport.keepsOrder;
    const isADrag = [...last.events, this.queue[0]].every(({ kind }) => kind === "set" || kind === "pointer");
    return isInOrder && isADrag && this.out.length < room;
  }

  // Python sets controls before it applies strokes, so a message ends where that changes the order.
  takeEvents() {
    const startsAnother = (event, i, all) =>
      i > 0 && (i === MAX_EVENTS || isAlone(event) || isAlone(all[0]) || !this.applies(event) ||
        (event.kind === "set" && all[i - 1].kind !== "set"));
    const end = this.queue.findIndex(startsAnother);
    return this.queue.splice(0, end < 0 ? Infinity : end);
  }

  send(message, before) {
    const { scene, navigation, transport } = this.app;
    const { id, events } = message;
    const { kind, path, query } = events[0];
    const content =
      kind === "open"
        ? { path, query, presenting: scene?.presenting }
        : { path: scene.path, events, ...(before ? { follows: before.id } : { settings: scene.settings }) };
    const forNewSession = this.isKnown ? {} : { remembered: navigation.remembered, held: this.held };
    message.sentAt = performance.now();
    transport.send({ id, ...content, ...forNewSession });
  }

  // After a break the session may be a new one, and any message or its answer may be lost.
  resume() {
    this.isKnown = false;
    this.roundTrip = Infinity;
    for (const message of this.out) message.sentAt = null;
    if (this.awaited) this.send(this.awaited);
    else this.app.refresh();
  }

  // An answer stands for the messages before its own too. Python took `work` milliseconds over it.
  answered(id, work = 0) {
    const done = this.out.splice(0, this.out.findIndex((message) => message.id === id) + 1);
    const pointer = done.flatMap((message) => message.events).findLast((event) => event.kind === "pointer");
    if (pointer) this.held = pointer.phase === "up" ? undefined : pointer;
    if (this.isKnown && done.at(-1).sentAt) {
      this.roundTrip = Math.min(this.roundTrip, performance.now() - done.at(-1).sentAt - work);
    }
    this.pace = Math.max(FRAME, (this.pace + work) / 2);
    this.isKnown = true;
    if (this.awaited && !this.awaited.sentAt) this.send(this.awaited);
    else this.flush();
  }

  unanswered(name) {
    return this.events.some((event) => event.name === name);
  }
}

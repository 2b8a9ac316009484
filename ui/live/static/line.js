// The way to Python. One message is out at a time, so a slow fit skips positions instead of
// falling behind.

let socket = null; // Shared by the pages that this window visits.

export class Line {
  queue = []; // Input not yet sent.
  awaited = null; // The message that Python is working on.

  constructor(stage) {
    this.stage = stage;
  }

  // Called with each delivery from Streamlit, which is also the time to mend a broken socket.
  connect(rerun) {
    this.rerun = rerun;
    if (!socket || socket.readyState > WebSocket.OPEN) {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/lab/input`);
      socket.binaryType = "arraybuffer";
    }
    socket.onmessage = ({ data }) => this.stage.receive(data);
    socket.onclose = () => this.awaited && this.rerun(this.awaited);
  }

  report(event) {
    if (event.kind === "set") {
      this.queue = this.queue.filter((old) => old.kind !== "set" || old.name !== event.name);
    }
    this.queue.push(event);
    if (!this.awaited) this.flush();
  }

  // A button acts on the settings as they stood when it was pressed, so it travels alone.
  flush() {
    const press = this.queue.findIndex((event) => event.kind === "press");
    const events = this.queue.splice(0, press < 0 ? this.queue.length : Math.max(press, 1));
    if (events.length) this.send(events);
  }

  // Only Streamlit can change the page, as a button may, or add and remove an uploader.
  send(events) {
    const { token, path, settings } = this.stage.scene;
    this.awaited = { id: String(Math.random()), token, path, settings, events };
    const direct = socket.readyState === WebSocket.OPEN && events[0]?.kind !== "press";
    if (direct && !this.stage.uploadersAreStale) socket.send(JSON.stringify(this.awaited));
    else this.rerun(this.awaited);
  }

  answered(id) {
    if (id !== this.awaited?.id) return;
    this.awaited = null;
    this.flush();
    if (!this.awaited && this.stage.uploadersAreStale) this.send([]);
  }

  unanswered(name) {
    return [...this.queue, ...(this.awaited?.events ?? [])].some((event) => event.name === name);
  }
}

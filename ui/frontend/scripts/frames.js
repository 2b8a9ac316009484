// Over a network answers come unevenly: two for one frame, and then none for the next. The second
// therefore waits until the first has been seen. Only the latest waits, and for one frame at most.

export class Frames {
  isTaken = false; // Whether the coming frame already has something new to show.
  isWaiting = false;
  afterPaint = new MessageChannel(); // During a drag, browsers put timers off for longer.

  constructor(draw) {
    this.draw = draw;
    this.afterPaint.port1.onmessage = () => this.isWaiting && this.drawInTurn();
  }

  drawNow() {
    this.isWaiting = false;
    this.draw();
  }

  drawInTurn() {
    if (this.isTaken) return void (this.isWaiting = true);
    this.isTaken = true;
    this.drawNow();
    requestAnimationFrame(() => {
      this.isTaken = false;
      if (this.isWaiting) this.afterPaint.port2.postMessage(null);
    });
  }
}

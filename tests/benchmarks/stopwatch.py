"""Timing in Chromium: from an input event to the end of the first frame that shows its answer."""

import itertools
import json
import statistics
import time
from contextlib import contextmanager

from tests.browser.driver import Lab

MOVES_A_SECOND = 60
REPEATS = 5
REST = 400  # Milliseconds between inputs, so that each finds the page at rest.
STOPWATCH = """
window.watch = { input: 0, drawn: [], frames: new Set() };
for (const type of ["pointerup", "pointermove", "keydown", "input"]) {
  addEventListener(type, (event) => (watch.input = event.timeStamp), true);
}
let last;
new MutationObserver(() => {
  const shown = document.querySelector(".stage")?.dataset.drawings
    ?? document.querySelector(".js-plotly-plot .gtitle")?.textContent;
  if (!shown || shown === last) return;
  last = shown;
  const since = watch.input;
  requestAnimationFrame((frame) => {
    watch.frames.add(frame);
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => watch.drawn.push(performance.now() - since);
    afterPaint.port2.postMessage(0);
  });
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-drawings"] });
window.nextDrawing = async () => {
  for (let waits = 0; !watch.drawn.length; waits++) {
    if (waits > 400) throw new Error("Nothing was drawn.");
    await new Promise((done) => setTimeout(done, 50));
  }
  return watch.drawn[0] / 1000;
};
"""


def open_lab(browser, url, address):
    """A window with an empty cache, and the seconds until its first figure."""
    lab = Lab(browser, url)
    lab.page.add_init_script(STOPWATCH)
    lab.page.goto(url + address)
    return lab, lab.page.evaluate("nextDrawing()")


def finish(lab):
    """Wait for what follows a first answer: a job's result, a whole race, or Plotly's drawing."""
    lab.page.wait_for_function(
        "!document.querySelector('.progress, .moving, .stage[aria-busy=true]')"
    )
    lab.page.wait_for_timeout(50)


def latency(lab, act, repeats=REPEATS):
    times = []
    for turn in range(repeats):
        lab.page.wait_for_timeout(REST)
        finish(lab)
        lab.page.evaluate("watch.drawn = []")
        act(turn)
        times.append(lab.page.evaluate("nextDrawing()"))
    finish(lab)
    return statistics.median(times)


def slider_latency(lab, slider):
    slider.focus()
    forth = "ArrowLeft" if slider.evaluate("e => e.value === e.max") else "ArrowRight"
    back = {"ArrowLeft": "ArrowRight", "ArrowRight": "ArrowLeft"}[forth]
    seconds = latency(lab, lambda turn: lab.page.keyboard.press(back if turn % 2 else forth))
    lab.page.keyboard.press(back)
    finish(lab)
    return seconds


def other_latency(lab, key):
    """A switch, list or group of buttons, going to another value and back again."""
    controls = lab.page.locator(f'.stage [name="{key}"]')
    kind = controls.first.evaluate("e => e.type")
    if kind == "checkbox":
        return latency(lab, lambda _: controls.first.click(), 4)
    if kind == "radio":
        start = controls.evaluate_all("all => all.findIndex(e => e.checked)")
        return latency(
            lab, lambda turn: controls.nth(start if turn % 2 else int(not start)).click(), 4
        )
    start = controls.evaluate("e => e.selectedIndex")
    choose = controls.select_option
    return latency(lab, lambda turn: choose(index=start if turn % 2 else int(not start)), 4)


@contextmanager
def free_mouse(lab):
    """Moves a held mouse without waiting. Playwright's waits a frame or two, as no hand does."""
    target = lab.context.new_cdp_session(lab.page).send("Target.getTargetInfo")["targetInfo"]
    browser = lab.context.browser.new_browser_cdp_session()
    session = browser.send("Target.attachToTarget", {"targetId": target["targetId"]})

    def move(x, y):
        event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        command = json.dumps({"id": 1, "method": "Input.dispatchMouseEvent", "params": event})
        browser.send("Target.sendMessageToTarget", session | {"message": command})

    yield move
    browser.detach()


def drag_rate(lab, target, places, seconds=1.2):
    """Frames a second with a new answer. `places` are shares of the target's width."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    y = box["y"] + box["height"] / 2
    lab.page.mouse.move(box["x"] + box["width"] / 2, y)
    lab.page.mouse.down()
    with free_mouse(lab) as move:
        lab.settle().page.evaluate("watch.frames.clear(); watch.since = performance.now()")
        start = time.perf_counter()
        for tick in range(1, round(seconds * MOVES_A_SECOND) + 1):
            move(box["x"] + box["width"] * next(places), y)
            time.sleep(max(0, start + tick / MOVES_A_SECOND - time.perf_counter()))
        rate = lab.page.evaluate("(1000 * watch.frames.size) / (performance.now() - watch.since)")
    lab.page.mouse.up()
    lab.settle()
    return rate


def plot_drag_rate(lab, plot):
    strides = [*range(1, 4), *range(4, -4, -1), *range(-4, 1)]
    return drag_rate(lab, plot, (0.5 + 0.09 * stride for stride in itertools.cycle(strides)))


def slider_drag_rate(lab, slider):
    """Long strides that never repeat: a slider with few stops moves, and no cache helps."""
    value = slider.input_value()
    rate = drag_rate(lab, slider, (0.02 + 0.96 * (k * 0.381966 % 1) for k in itertools.count()))
    slider.fill(value)
    finish(lab)
    return rate


def playback_rate(lab):
    """Screen refreshes a second while the player runs."""
    return lab.page.evaluate(
        """async () => {
            const play = document.querySelector("#play"), start = performance.now();
            let frames = 0;
            for (play.click(); play.textContent === "Pause"; frames++) {
                await new Promise(requestAnimationFrame);
                if (performance.now() - start > 2000) play.click();
            }
            return (1000 * frames) / (performance.now() - start);
        }"""
    )

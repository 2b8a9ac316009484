"""Input to redraw in Chromium, on every page, beside a stock Streamlit page.

Both are timed alike: from the last input event's own timestamp to the end of the first frame
after the answer has been drawn. A page's figure is its slowest control's median.
"""

import itertools
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from app import PAGES
from tests.benchmarks.timing import Reading, Row
from tests.browser.driver import STREAMLIT, Lab, chromium, serve
from tests.pages.visit import tabs_of

CHOICES = "select:has(option + option), [type=radio], [type=checkbox]"
REPEATS = 5
REST = 450  # Milliseconds between inputs, so that each finds the page at rest.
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


def latency(lab, act, repeats=REPEATS):
    times = []
    for turn in range(repeats):
        lab.page.wait_for_timeout(REST)
        lab.page.evaluate("watch.drawn = []")
        act(turn)
        times.append(lab.page.evaluate("nextDrawing()"))
    return statistics.median(times)


def baseline(browser):
    """Seconds for its slider, for its radio buttons, and to its first paint."""
    options = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port")
    with tempfile.TemporaryDirectory() as folder:  # Away from our configuration.
        shutil.copy(Path(__file__).with_name("baseline_page.py"), folder)
        with serve((*STREAMLIT, "baseline_page.py", *options), folder) as server:
            open_lab(browser, server.url, "/")[0].context.close()
            lab, first_paint = open_lab(browser, server.url, "/")
            thumb = lab.page.get_by_role("slider").bounding_box()
            x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
            slider = latency(lab, lambda turn: lab.page.mouse.click(x + 25 * (turn + 1), y), 11)
            options = lab.page.get_by_test_id("stRadio").get_by_text("0.")
            radio = latency(lab, lambda turn: options.nth(1 - turn % 2).click(), 11)
            lab.context.close()
    return slider, radio, first_paint


def slider_latency(lab, slider):
    slider.focus()
    forth = "ArrowLeft" if slider.evaluate("e => e.value === e.max") else "ArrowRight"
    back = {"ArrowLeft": "ArrowRight", "ArrowRight": "ArrowLeft"}[forth]
    seconds = latency(lab, lambda turn: lab.page.keyboard.press(back if turn % 2 else forth))
    lab.page.keyboard.press(back)
    lab.settle()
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


def drag_rate(lab, seconds=1.5):
    """Frames a second with a new answer, dragging on the plot or else the first slider."""
    plot = lab.page.locator(".plot[tabindex]")
    target = plot if plot.count() else lab.page.locator("#controls [type=range]:visible")
    if not target.count():
        return None
    box = target.first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.settle().page.evaluate("watch.frames.clear()")
    start = time.perf_counter()
    # Strides long enough that even a slider with few stops has a new value at each.
    places = itertools.cycle([*range(1, 4), *range(4, -4, -1), *range(-4, 1)])
    while (elapsed := time.perf_counter() - start) < seconds:
        lab.page.mouse.move(x + 0.09 * box["width"] * next(places), y)
    rate = lab.page.evaluate("watch.frames.size") / elapsed
    lab.page.mouse.up()
    lab.settle()
    return rate


def playback_rate(lab):
    """Screen refreshes a second while the player runs."""
    if not lab.page.locator("#play").count():
        return None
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


def survey(lab, path):
    """Every control in sight on every tab of a page. Each result is keyed by tab and control."""
    sliders, others, drags, playbacks = {}, {}, {}, {}
    tabs = tabs_of(path)
    for position, tab in enumerate(tabs):
        if position:
            others[f"tab {tab}"] = latency(
                lab, lambda n, p=position: lab.set("tab", tabs[p - n % 2]), 3
            )
        for slider in lab.page.locator("#body [type=range][name]:visible").all():
            sliders[f"{tab}: {slider.get_attribute('name')}"] = slider_latency(lab, slider)
        shown = lab.page.locator(f"#body :is({CHOICES}):visible")
        for key in list(dict.fromkeys(shown.evaluate_all("all => all.map(e => e.name)")))[:8]:
            others[f"{tab}: {key}"] = other_latency(lab, key)
        playbacks[tab] = playback_rate(lab)
        drags[tab] = drag_rate(lab)
        lab.press("Reset")
        if len(tabs) > 1:
            lab.set("tab", tab)
    rates = ({tab: rate for tab, rate in found.items() if rate} for found in (drags, playbacks))
    return sliders, others, *rates


def run(paths=None, every_control=False):
    with chromium() as browser:
        slider, radio, paint = baseline(browser)
        yield Reading("Baseline, first paint", 1000 * paint, "ms")
        with serve() as server:
            open_lab(browser, server.url, "/")[0].context.close()
            for page in (page for page in PAGES if paths is None or page.path in paths):
                lab, first_paint = open_lab(browser, server.url, f"/{page.path}")
                yield Reading(f"{page.title}, first paint", 1000 * first_paint, "ms")
                sliders, others, drags, playbacks = survey(lab, page.path)
                lab.context.close()
                for kind, times, peer, target in (
                    ("slider", sliders, slider, 6),
                    ("other control", others, radio, 2),
                ):
                    if times:
                        typical = statistics.median(times.values())
                        yield Row(f"{page.title}, median {kind}", typical, peer, "baseline", target)
                    for name in sorted(times, key=times.get)[0 if every_control else -1 :]:
                        yield Row(
                            f"{page.title}, slowest {kind} ({name})",
                            times[name],
                            peer,
                            "baseline",
                            target,
                        )
                for kind, rates in (("drag", drags), ("playback", playbacks)):
                    for name in sorted(rates, key=rates.get)[: None if every_control else 1]:
                        yield Reading(
                            f"{page.title}, slowest {kind} ({name})", rates[name], "/s", at_least=30
                        )


if __name__ == "__main__":  # Every control of the pages named, for profiling.
    for row in run(sys.argv[1:], every_control=True):
        print(" | ".join(row.cells()), flush=True)

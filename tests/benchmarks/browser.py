"""Input to redraw in Chromium, for every control of every tab, beside a stock Streamlit page.

To list each control, name some addresses: `python -m tests.benchmarks.browser /boundary`.
"""

import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from app import PAGES
from tests.benchmarks import stopwatch
from tests.benchmarks.stopwatch import latency, open_lab
from tests.benchmarks.timing import Reading, Row
from tests.browser.driver import STREAMLIT, chromium, serve
from tests.pages.visit import tabs_of
from ui.figures.solvers import RACERS

CHOICES = "select:has(option + option), [type=radio], [type=checkbox]"
MOST_CHOICES = 12  # A table's columns each have the same two.
HEAVY_VIEWS = {
    "Degree 6": "/boundary?data=moons&degree=6",
    "The race in 3D": "/solvers?surface=loss",
    "All nine solvers": f"/solvers?solvers={','.join(RACERS)}",
    "A race on 10000 rows": "/solvers?data=default",
    "Six classes": "/multiclass?classes=6",
    "BalanceCascade": "/imbalance?tab=methods&method=balance_cascade",
}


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


def survey(lab, tab, found):
    """Every control of the view that is open. Adds to `found`, by kind of figure and control."""
    page = lab.page
    page.locator("#more").evaluate_all("all => all.forEach((more) => (more.open = true))")
    for slider in page.locator("#body [type=range][name]:visible").all():
        name = f"{tab}: {slider.get_attribute('name')}"
        found["slider"][name] = stopwatch.slider_latency(lab, slider)
        found["drag"][name] = stopwatch.slider_drag_rate(lab, slider)
    shown = page.locator(f"#body :is({CHOICES}):enabled:visible")
    for key in list(dict.fromkeys(shown.evaluate_all("all => all.map(e => e.name)")))[
        :MOST_CHOICES
    ]:
        found["other control"][f"{tab}: {key}"] = stopwatch.other_latency(lab, key)
    if page.locator("#play").count():
        found["playback"][tab] = stopwatch.playback_rate(lab)
    if (plots := page.locator(".plot[tabindex]")).count():
        found["drag"][f"{tab}: plot"] = stopwatch.plot_drag_rate(lab, plots.first)


def survey_tabs(lab, tabs, found):
    for position, tab in enumerate(tabs):
        if position:
            lab.press("Reset").set("tab", tabs[position - 1])
            found["other control"][f"tab {tab}"] = latency(
                lab, lambda n, p=position: lab.set("tab", tabs[p - n % 2]), 3
            )
        survey(lab, tab, found)


def rows(title, found, slider, radio, every_control):
    for kind, peer, target in (("slider", slider, 6), ("other control", radio, 2)):
        if times := found[kind]:
            typical = statistics.median(times.values())
            yield Row(f"{title}, median {kind}", typical, peer, "baseline", target)
        for name in sorted(times, key=times.get)[0 if every_control else -1 :]:
            yield Row(f"{title}, slowest {kind} ({name})", times[name], peer, "baseline", target)
    for kind in ("drag", "playback"):
        rates = found[kind]
        for name in sorted(rates, key=rates.get)[: None if every_control else 1]:
            yield Reading(f"{title}, slowest {kind} ({name})", rates[name], "/s", at_least=30)


def run(addresses=()):
    """An address with no query stands for all of its page's tabs."""
    every_view = {page.title: f"/{page.path}" for page in PAGES} | HEAVY_VIEWS
    with chromium() as browser:
        slider, radio, paint = baseline(browser)
        yield Reading("Baseline, first paint", 1000 * paint, "ms")
        with serve() as server:
            open_lab(browser, server.url, "/")[0].context.close()
            for title, address in ({a: a for a in addresses} or every_view).items():
                lab, first_paint = open_lab(browser, server.url, address)
                yield Reading(f"{title}, first paint", 1000 * first_paint, "ms")
                found = defaultdict(dict)
                survey_tabs(lab, ["view"] if "?" in address else tabs_of(address[1:]), found)
                lab.context.close()
                yield from rows(title, found, slider, radio, every_control=bool(addresses))


if __name__ == "__main__":
    for row in run(sys.argv[1:]):
        print(" | ".join(row.cells()), flush=True)

"""The contract that every page and tab meets, whatever its controls are set to."""

import random
import re
from contextlib import nullcontext

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from tests.pages.uploading import upload
from tests.pages.visit import Visit, every_view
from ui.framework.host import Host, SharedResults, Slot
from ui.framework.view import SessionState
from ui.plotting.serial import to_json

pytestmark = pytest.mark.parametrize(("path", "tab"), every_view())
HOSTILE = "<img src=x onerror=alert(1)>"


# Each error that a control can rightly lead to, and what the address must hold to explain it.
EXPECTED_ERRORS = {
    "There are no training samples": "data=blank",
    "Every class needs a training sample": "data=blank",
    "Imbalance methods need rows of both classes": "data=blank",
    "There is nothing to fit yet": "data=blank",
    "the training rows have only one": "rows=20(&|$)",
    "Choose at least one solver": "solvers=(&|$)",
    "cannot take": "penalty=(l1|elastic)",
    "leaves only one class": "cut=",
    "In order of time, too few rows": "held_out=time",
    "too few units to hold any out": "held_out=unit",
}


class EveryResult(SharedResults):
    """Forgets nothing, since each of a page's tabs asks for the same long list of comparisons."""

    def slot(self, name, inputs):
        return SLOTS.setdefault((name, inputs), Slot(nullcontext()))


SLOTS = {}
HOST = Host(EveryResult())


def visit_to(path, query="", **options):
    """On a host that finishes all work at once, so that no progress bar passes for content."""
    return Visit(path, query, host=HOST, **options)


def assert_sound(visit):
    where = f"/{visit.page.path}?{visit.scene['address']}"
    assert not re.search(r"\b(nan|inf|infinity)\b", visit.text, re.IGNORECASE), where
    assert "&lt;span" not in visit.scene["html"], where  # Markup that was escaped by mistake.
    assert visit.view.regions["main"], where
    assert "<progress" not in visit.scene["html"], where
    assert len(visit.json) < 1_500_000, where
    if error := visit.view.error:
        causes = [cause for words, cause in EXPECTED_ERRORS.items() if words in error]
        if visit.session_state.upload is None and "needs an uploaded table" in error:
            causes = ["data=upload"]
        assert any(re.search(cause, where) for cause in causes), f"{where}: {error}"


def extremes(control):
    if control.multiple:
        return ["", ",".join(control.options), *control.options]
    return control.limits or control.options[:12]


def test_opens_on_valid_plotly_figures_with_text_alternatives(path, tab):
    visit = visit_to(path, tab=tab)
    assert_sound(visit)
    assert visit.view.error is None
    for figure in visit.view.figures:
        go.Figure(data=figure["data"], layout=figure["layout"])
    alternatives = re.findall(r'role="figure" aria-label="([^"]*)"', visit.scene["html"])
    assert len(alternatives) == sum(not each.get("thumbnail") for each in visit.view.figures)
    assert all(len(text) > 15 for text in alternatives)


def test_each_control_at_its_extremes(path, tab):
    state = SessionState()
    for key, control in visit_to(path, tab=tab, state=state).view.controls.items():
        for value in extremes(control) if key != "tab" else ():
            assert_sound(visit_to(path, tab=tab, state=state).set(key, value))


def test_random_use(path, tab):
    rng = random.Random(f"{path} {tab}")
    visit = visit_to(path, tab=tab)
    for _ in range(25):
        controls = {key: c for key, c in visit.view.controls.items() if key != "tab"}
        pressable = [
            (thing["name"], figure["layout"])
            for figure in visit.view.figures
            for thing in filter(None, [*figure["handles"], figure["surface"]])
        ]
        if pressable and rng.random() < 0.3:
            name, layout = rng.choice(pressable)
            axes = [layout["xaxis"], layout["yaxis"]]
            visit.drag(name, *([anywhere(axis, rng) for axis in axes] for _ in range(2)))
        elif controls:
            key, control = rng.choice(list(controls.items()))
            between = [rng.uniform(*control.limits)] if control.limits else []
            visit.set(key, rng.choice([*extremes(control), *between]))
        assert_sound(visit)


def anywhere(axis, rng):
    place = rng.uniform(*axis["range"])
    return 10**place if axis["type"] == "log" else place


@pytest.mark.parametrize("bad", ["nan", "1e99", "-1e99", HOSTILE])
def test_bad_url_values_fall_back_to_the_defaults(path, tab, bad):
    clean = visit_to(path, tab=tab)
    keys = [key for key in clean.view.controls if key != "tab" and not key.startswith("_")]
    visit = visit_to(path, tab=tab, state=clean.session_state, **dict.fromkeys(keys, bad))
    assert_sound(visit)
    assert visit.view.query.read == clean.view.query.read


def test_a_share_link_gives_the_same_view(path, tab):
    visit = visit_to(path, tab=tab)
    for key, control in list(visit.view.controls.items()):
        if control.limits and not key.startswith("_"):
            low, high = control.limits
            visit.set(key, low + 0.37 * (high - low))
    again = visit_to(path, visit.send().scene["link"])  # Once the input has rested.
    assert again.view.query.read == visit.view.query.read
    assert_sound(again)
    assert again.facts == visit.facts
    assert len(again.picture) == len(visit.picture)
    if path != "solvers":  # Its figures hold measured times.
        assert again.picture == visit.picture


def test_an_upload_can_be_shown_and_stays_text_and_out_of_the_url(path, tab):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(150, 3)), columns=[f"{HOSTILE}{k}" for k in range(3)])
    score = frame.iloc[:, 0] + rng.normal(size=150)
    frame["secret"] = pd.cut(score, [-9, 0, 1, 9], labels=["<u>secret", "secret$x$", "<a>secret"])
    frame.iloc[::17, 1] = np.nan
    visit = upload(frame.to_csv(index=False).encode(), HOSTILE, visit_to("your-data", tab="data"))
    visit.set("_target", "secret").set("_positive", "=<a>secret")
    assert visit.session_state.upload.dataset.target == "secret"
    visit = visit_to(path, tab=tab, data="upload", state=visit.session_state)
    assert_sound(visit)
    shown = to_json(visit.scene | {"settings": None})  # The browser only sends those back.
    assert not re.search("<img|<u>secret|<a>secret", shown)
    assert not re.search("secret|img", visit.scene["link"])

"""Using the Derivation tab: turning its lines, dragging its samples and pointing at its terms."""

import random
import re

import pytest

from tests.pages.derivations.test_lines import DERIVATIONS, every_line
from tests.pages.visit import Visit
from ui.controls.events import Event
from ui.derivations.lighting import DIMMED
from ui.derivations.lines import turn
from ui.framework.view import SessionState
from ui.runtime.scene import open_view


def traces(visit):
    return [trace for figure in visit.view.figures for trace in figure["data"]]


@pytest.mark.parametrize(
    ("settings", "key", "used", "line"),
    [
        ({"tab": "derivation"}, "advance", True, "2"),
        ({"tab": "derivation", "line": "5"}, "previous", True, "4"),
        ({"tab": "derivation"}, "previous", False, None),
        ({"tab": "derivation", "line": "11"}, "advance", False, "11"),
        ({"tab": "derivation", "line": "5"}, "reset", False, "5"),
        ({"tab": "loss"}, "advance", False, None),
    ],
)
def test_a_key_is_used_up_only_if_there_is_a_line_to_turn_to(settings, key, used, line):
    view = open_view(settings, [Event("press", key)], SessionState())
    assert (turn(view, "sigmoid"), view.query.values.get("line")) == (used, line)


def test_the_buttons_turn_one_line_and_the_link_holds_it():
    visit = Visit("solvers", tab="derivation").press("previous-line").press("next-line")
    before = visit.scene["html"]
    assert "Line 2 of" in visit.text and "line=2" in visit.scene["address"]
    assert visit.press("next-line").scene["html"].count("<li ") == 2
    assert visit.press("previous-line").scene["html"] == before


def test_dragging_a_sample_chooses_it_and_gives_it_the_slider():
    visit = Visit("sigmoid", tab="derivation").drag("sample2", (-1.2, 1), (9, 0.3))
    assert (visit.settings["sample"], visit.settings["x2"]) == ("2", "3.5")
    assert "x2" in visit.view.controls and "x4" not in visit.view.controls


def test_a_samples_factor_lights_its_own_bars():
    visit = Visit("sigmoid", tab="derivation", line=8).set("_term", "factor-2")
    bright = [t for t in traces(visit) if t.get("opacity", 1) > DIMMED]
    assert [t["text"][0].strip() for t in bright if "text" in t] == ["0.277", "0.277"]
    assert "_term" not in visit.scene["link"]


@every_line
def test_every_term_lights_something_and_says_what(path, number):
    visit = Visit(path, tab="derivation", line=number)
    plain, terms = len(traces(visit)), re.findall('data-term="([^"]*)"', visit.scene["html"])
    assert terms
    for term in {name.partition("-")[0]: name for name in terms}.values():
        assert len(traces(visit.set("_term", term))) > plain, term
        assert 'class="lit"' in visit.scene["html"] and "Drag a sample," not in visit.text


@pytest.mark.parametrize("path", DERIVATIONS)
def test_every_line_is_drawn_with_the_controls_at_their_ends(path):
    rng = random.Random(path)
    for number in range(1, len(DERIVATIONS[path].lines) + 1):
        controls = Visit(path, tab="derivation", line=number).view.controls
        ends = {key: c.limits for key, c in controls.items() if c.limits and key != "line"}
        for place in (0, 3.5):  # All the samples in one place.
            settings = {key: rng.choice(limits) for key, limits in ends.items()}
            settings |= {f"x{k}": place for k in range(1, 7)}
            visit = Visit(path, tab="derivation", line=number, **settings)
            assert visit.view.error is None
            assert not re.search("undefined|∞|nan\\b", visit.text), (number, settings)

"""What the Solver race page claims."""

import html
import inspect
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from core.logistic.links import sigmoid
from core.solvers import SOLVERS
from core.tables.frames.prepare import prepare
from pages.solvers import controls as solvers_controls
from pages.solvers.figures import COLORS, RACERS
from pages.solvers.race_remarks import TUNE
from tests.pages.uploading import finished
from tests.pages.visit import Visit
from ui.controls.events import Event, Pointer
from ui.data.sources import Source
from ui.framework.view import SessionState
from ui.plotting.solid import Solid

EVERYONE = ",".join(RACERS)
KEYS = {
    "learning_rate": "rate",
    "batch_size": "batch",
    "line_search": "search",
    "memory": "history",
}


def lines(visit, figure, solver):
    traces = visit.view.figures[figure]["data"]
    paths = [trace for trace in traces if trace.get("line", {}).get("width", 0) > 1]
    return [trace for trace in paths if trace["line"]["color"] == COLORS[solver]]


def path_of(visit, solver):
    trace = lines(visit, 0, solver)[0]
    return np.column_stack([trace["x"], trace["y"]])


def landscape_of(visit):
    return visit.session_state.cache["landscape"][1]


def test_it_opens_on_newton_ahead_of_lbfgs_ahead_of_gd():
    facts = Visit("solvers").facts
    assert facts["newton_steps"] < facts["lbfgs_steps"] < facts["gd_steps"]
    assert max(facts["newton_gap"], facts["lbfgs_gap"]) < 1e-9 < facts["gd_gap"]


def test_every_path_begins_where_the_contours_are_clicked():
    visit = Visit("solvers", solvers=EVERYONE).drag("start", (0.1, 0.4))
    for solver in RACERS:
        assert path_of(visit, solver)[0] == pytest.approx([0.1, 0.4], abs=1e-3)


@pytest.mark.parametrize(("key", "value"), [("rate", 0.02), ("noise", 0.5), ("batch", 1)])
def test_a_heavy_race_answers_a_control_with_its_opening_and_then_runs_whole(key, value):
    visit = Visit("solvers", solvers=EVERYONE).set(key, value)
    opening = path_of(visit, "sgd")
    assert visit.view.refresh_after
    whole = path_of(visit.send(Event("refresh", "")), "sgd")
    assert not visit.view.refresh_after
    assert len(opening) < len(whole) == 41
    assert whole[: len(opening)] == pytest.approx(opening)
    assert whole == pytest.approx(
        path_of(Visit("solvers", solvers=EVERYONE, **{key: value}), "sgd")
    )


@pytest.mark.parametrize(
    ("solvers", "key", "value"),
    [("sgd,newton", "penalty", "l2"), (EVERYONE, "step", 3), (EVERYONE, "momentum", 0.5)],
)
def test_a_race_with_little_to_run_again_is_whole_at_once(solvers, key, value):
    visit = Visit("solvers", solvers=solvers).set(key, value)
    assert len(path_of(visit, "sgd")) == 41
    assert not visit.view.refresh_after


@pytest.mark.parametrize("tab", ["race", "inspect"])
def test_the_map_is_rough_only_while_a_slider_changes_the_data(tab):
    visit = Visit("solvers", tab=tab).set("noise", 0.5)
    rough, exact = visit.picture[0], Visit("solvers", tab=tab, noise=0.5).picture[0]
    assert visit.view.refresh_after
    assert "Pause" not in visit.text
    assert rough["layout"] == exact["layout"]
    assert rough != exact == visit.send(Event("refresh", "")).picture[0]
    assert not visit.view.refresh_after


def test_a_heavy_race_is_cut_short_only_while_the_start_is_held():
    visit = Visit("solvers", solvers=EVERYONE)
    layouts = [figure["layout"] for figure in visit.view.figures]
    visit.send(Event("pointer", "start", pointer=Pointer("down", 0.1, 0.4)))
    opening = path_of(visit, "sgd")
    assert f"stop after {len(opening) - 1} iterations" in visit.text
    assert [figure["layout"] for figure in visit.view.figures] == layouts
    whole = path_of(visit.drag("start", (0.1, 0.4)), "sgd")
    assert len(opening) < len(whole) == 41
    assert whole[: len(opening)] == pytest.approx(opening)


def test_a_race_on_a_rough_map_is_cut_short_until_the_slider_rests():
    visit = Visit("solvers").set("noise", 0.5)
    opening = path_of(visit, "gd")
    whole = path_of(visit.send(Event("refresh", "")), "gd")
    assert 5 < len(opening) < len(whole) == 41
    assert whole[: len(opening)] == pytest.approx(opening)


def test_a_kept_surface_holds_no_earlier_paths():
    moved = Visit("solvers", surface="loss").set("across", 0.2).set("across", 0.6)
    assert moved.picture[0] == Visit("solvers", surface="loss", across=0.6).picture[0]


def test_the_opening_race_runs_whole_during_a_drag():
    visit = Visit("solvers").send(Event("pointer", "start", pointer=Pointer("down", 0.1, 0.4)))
    assert visit.facts["gd_steps"] == 40


def test_each_tinted_basin_lies_under_its_own_contour():
    landscape = landscape_of(Visit("solvers"))
    tops = [landscape.objective.values(basin).max() for basin in landscape.basins()]
    assert np.array(tops) - landscape.lowest == pytest.approx(0.01 * 2 ** np.arange(9), rel=0.06)


def test_the_contours_and_the_gaps_are_of_the_objective_that_is_raced():
    visit = Visit("solvers", penalty="elastic", **{"lambda": 0.1})
    landscape, y = landscape_of(visit), visit.session_state.cache["points"][1].y

    def gap(w):
        penalty = 0.05 * np.abs(w).sum() + 0.025 * w @ w
        return log_loss(y, sigmoid(landscape.objective.X @ w)) + penalty - landscape.lowest

    contours = next(trace for trace in visit.view.figures[0]["data"] if "fill" not in trace)
    places = np.column_stack([contours["x"], contours["y"]])
    doublings = np.log2([gap(w) / 0.01 for w in places[~np.isnan(places[:, 0])][::40]])
    assert doublings == pytest.approx(doublings.round(), abs=0.06)
    drawn = lines(visit, 2, "gd")[0]["y"]
    assert drawn[:5] == pytest.approx([gap(w) for w in path_of(visit, "gd")[:5]])


@pytest.mark.parametrize("standardise", [0, 1])
def test_a_drawn_boundary_is_where_the_paths_weights_give_z_of_zero(standardise):
    visit = Visit("solvers", data="penguins", standardise=standardise)
    units, line = visit.session_state.cache["loss_grid"][1][1], lines(visit, 1, "newton")[0]
    ends = np.column_stack([line["x"], line["y"]])[-3:-1]
    assert units.transform(ends) @ path_of(visit, "newton")[-1] == pytest.approx([0, 0], abs=1e-8)


@pytest.mark.parametrize("cost", ["iterations", "passes", "time"])
def test_the_three_figures_move_together_from_the_start_to_the_end(cost):
    visit = Visit("solvers", cost=cost)
    path, boundary, gap = (lines(visit, figure, "newton")[0]["meta"] for figure in range(3))
    assert list(path["stop"]) == list(gap["stop"]) == list(boundary["start"] // 3 + 1)
    assert list(path["stop"][[0, -1]]) == [1, visit.facts["newton_steps"] + 1]
    assert len(path["stop"]) == visit.scene["playback"]["last"] + 1


@pytest.mark.parametrize("solver", RACERS)
def test_a_solver_has_the_controls_that_it_reads_and_each_changes_its_path(solver):
    visit = Visit("solvers", solvers=solver, across=-0.9)  # From here a full step overshoots.
    tunable = {KEYS.get(name, name) for each in SOLVERS.values() for name in each.settings}
    own = {KEYS.get(name, name) for name in SOLVERS[solver].settings}
    assert (set(visit.view.controls) & tunable) - {"seed"} == own - {"seed"}
    for key in own - {"seed"}:
        control, before = visit.view.controls[key], path_of(visit, solver)
        visit.set(key, (control.limits or control.options)[0])
        assert not np.array_equal(path_of(visit, solver), before), key
        visit.set(key, "back to the default")


def test_the_zigzag_experiment_starts_with_a_zigzag():
    visit = Visit("solvers").press("lesson:zigzag")
    assert visit.facts["gd_zigzags"] > 20
    assert visit.facts["condition"] > 10


@pytest.mark.parametrize(("key", "value", "name"), [("rate", 100, "GD"), ("search", 0, "Newton")])
def test_a_diverging_run_is_named_and_moves_no_axis(key, value, name):
    visit = Visit("solvers", solvers="gd,newton", across=0.5, up=-0.8)
    layouts = [figure["layout"] for figure in visit.view.figures]
    assert f"{name} diverged" in visit.set(key, value).text
    assert [figure["layout"] for figure in visit.view.figures] == layouts
    low, high = layouts[2]["yaxis"]["range"]
    for trace in visit.view.figures[2]["data"]:
        assert low < np.log10(trace["y"]).min() <= np.log10(trace["y"]).max() < high


def test_the_default_race_says_how_to_bring_gd_in_and_it_then_ends_at_the_minimum():
    visit = Visit("solvers")
    assert f"GD ran out of iterations. To get closer, press “{TUNE}”" in visit.text
    landscape = landscape_of(visit.press("tune"))
    y = visit.session_state.cache["points"][1].y
    peer = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10)
    w = peer.fit(landscape.objective.X, y).coef_[0]
    row = f"{w[0]:.4g} {w[1]:.4g} {log_loss(y, sigmoid(landscape.objective.X @ w)):.4g}"
    assert all(f"{name} {row}" in visit.text for name in ("GD", "Newton", "L-BFGS", "Minimum"))
    assert "ran out of iterations" not in visit.text


@pytest.mark.parametrize("rate", [0.63, 1.6, 2, 2.5])
def test_a_rate_that_can_never_converge_is_reported_as_diverged(rate):
    assert "GD diverged" in Visit("solvers", rate=rate).text


def test_copied_features_have_a_line_of_minima_which_l2_makes_a_point():
    visit = Visit("solvers").press("lesson:semidefinite")
    assert landscape_of(visit).trough is None
    landscape = landscape_of(visit.press("reveal"))
    assert landscape.objective.values(landscape.trough) == pytest.approx([landscape.lowest] * 2)
    assert np.ptp(landscape.trough[:, 0]) > landscape.loss_grid.reach[0]
    assert "minima" in [trace["name"] for trace in visit.view.figures[0]["data"]]
    visit.set("penalty", "l2").set("lambda", 0.1)
    assert visit.facts["least_eigenvalue"] == pytest.approx(0.1)


def test_a_solver_that_cannot_take_l1_says_so():
    assert "Newton and L-BFGS cannot take L1" in Visit("solvers", penalty="l1").text
    assert "Newton cannot take an L1 penalty" in Visit("solvers", tab="inspect", penalty="l1").text


def test_separable_classes_get_a_sentence():
    assert "has no minimum" in Visit("solvers", data="separable").text


def test_the_likelihood_hill_is_the_loss_bowl_turned_over(monkeypatch):
    heights = []
    monkeypatch.setattr(Solid, "sheet", lambda solid, xs, ys, z, *style: heights.append(z))
    monkeypatch.setattr(Solid, "path", lambda solid, xyz, *style: heights.append(xyz[2]))
    for name in ("loss", "likelihood"):
        Visit("solvers", surface=name)
    assert len(heights) == 8
    for low, high in zip(heights[:4], heights[4:], strict=True):
        assert high == pytest.approx(-200 * low, nan_ok=True)


def test_with_many_features_both_rivals_converge_and_newton_needs_fewer_steps():
    text = finished(Visit("solvers", tab="many", solvers="newton,lbfgs")).text
    newton, lbfgs = map(int, re.search(r"takes (\d+) iterations to L-BFGS's (\d+)", text).groups())
    assert newton < lbfgs / 3
    assert text.count("converged") == 2


@pytest.mark.parametrize("solver", RACERS)
def test_the_source_is_the_solvers_own(solver):
    page = Visit("solvers", tab="source", solver=solver).scene["html"]
    assert inspect.getsource(SOLVERS[solver].function) in html.unescape(re.sub("<[^>]*>", "", page))


@pytest.mark.parametrize("tab", ["race", "inspect"])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_an_upload_is_raced_on_every_row_in_any_units(tab, scale):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": scale * rng.normal(5, 1, 900), "b": rng.normal(size=900)})
    frame["y"] = frame["a"] / scale + frame["b"] + rng.normal(size=900) > 7
    state = SessionState(upload=Source("mine", prepare(frame, "y", features=["a", "b"])))
    visit = Visit("solvers", tab=tab, data="upload", state=state)
    assert len(landscape_of(visit).objective.X) == 900
    assert re.search("of 900 (rows|samples) are drawn", visit.text)
    assert "collinear" not in visit.text


def test_a_large_tables_map_is_made_in_the_background_and_outlasts_a_new_seed():
    visit = finished(Visit("solvers", data="default"))
    loss_grid = landscape_of(visit).loss_grid
    assert loss_grid.heights == pytest.approx(loss_grid.loss.values(loss_grid.grid))
    assert landscape_of(visit.set("seed", 3)).loss_grid is loss_grid


def test_too_many_rows_get_a_sentence(monkeypatch):
    monkeypatch.setattr(solvers_controls, "MAX_SAMPLES", 5000)
    assert "at most 5,000 samples" in Visit("solvers", data="default").text

"""What the Imbalance page claims."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import core
from core.demos.rebalancing import Oversampled
from core.imbalance import METHODS, default_methods
from core.tables.frames.prepare import prepare
from pages.imbalance import compare as imbalance_compare
from tests.pages.uploading import finished
from tests.pages.visit import Visit
from ui.charts.plane import boundaries, boundary
from ui.data.points import MIN_SHOWN
from ui.data.sources import Source
from ui.framework.view import SessionState


def run_of(visit):
    return visit.session_state.cache["rebalancing"][1]


def shown(visit, name, frame):
    """The points of a named trace that one frame of the player shows."""
    trace = next(t for t in visit.view.figures[0]["data"] if t.get("name") == name)
    rows = slice(trace["meta"]["start"][frame], trace["meta"]["stop"][frame])
    return np.column_stack([trace["x"][rows], trace["y"][rows]])


def test_opens_on_high_accuracy_with_the_minority_missed():
    facts = Visit("imbalance").facts
    assert facts["accuracy"] > 0.9
    assert facts["found"] < facts["rare"] / 2


@pytest.mark.parametrize("method", default_methods()[1:])
def test_every_remedy_finds_more_of_the_minority(method):
    facts = Visit("imbalance", tab="methods", method=method).facts
    assert facts["recall_after"] > facts["recall_before"] + 0.3


@pytest.mark.parametrize("data", ["imbalanced", "wine"])
def test_each_frame_of_smote_adds_up_and_the_last_is_balanced(data):
    visit = Visit("imbalance", tab="methods", data=data)
    _, worked, so_far = visit.scene["captions"]
    for frame, markup in enumerate(worked):
        numbers = re.findall(r"<mn>(.*?)</mn>", markup.replace("−", "-"))
        keep, *x, xi = np.array(numbers[:4], float)
        near, new = np.array(numbers[4:], float).reshape(2, 2)
        assert keep * np.array(x) + xi * near == pytest.approx(new, rel=0.01, abs=0.01)
        assert shown(visit, "sample x", frame)[0] == pytest.approx(x, rel=0.01)
        assert shown(visit, "synthetic", frame)[-1] == pytest.approx(new, rel=0.01)
    assert [len(shown(visit, "synthetic", frame)) for frame in range(5)] == [1, 2, 3, 4, 5]
    negatives, positives = run_of(visit).trained.after
    assert negatives == positives
    assert (so_far[0], so_far[-1]) == (
        f"{run_of(visit).trained.before[1] + 1}",
        f"{negatives:,.0f}",
    )


def test_the_close_up_is_the_same_construction_magnified():
    visit = Visit("imbalance", tab="methods", k=3)
    run, traces = run_of(visit), visit.view.figures[1]["data"]
    X, made = run.points.training[0], run.trained.synthetic
    stars = next(t for t in traces if t.get("marker", {}).get("symbol") == "star")
    for frame in range(5):
        row = made.source[frame]
        reach = np.linalg.norm(X[made.neighbours_of(row)] - X[row], axis=1).max()
        (x, along), (y, _) = (stars[axis][2 * frame : 2 * frame + 2] for axis in "xy")
        assert X[row] + reach * np.array([x, y]) == pytest.approx(made.rows[frame])
        assert (along + 1) / 2 == pytest.approx(made.fraction[frame])
        assert traces[-1]["text"][frame] == f"ξ = {made.fraction[frame]:.3f}"


def test_a_click_starts_smote_at_that_row_and_the_link_remembers():
    visit = Visit("imbalance", tab="methods")
    X, y = run_of(visit).points.training
    row = X[y == 1][17]
    visit.drag("pick", row)
    assert visit.scene["playback"]["frame"] == 0
    assert shown(Visit("imbalance", visit.scene["link"]), "sample x", 0)[0] == pytest.approx(row)


def test_borderline_smote_refuses_to_start_from_a_row_that_it_does_not_favour():
    visit = Visit("imbalance", tab="methods", method="borderline_smote")
    made = run_of(visit).trained.synthetic
    visit.drag(
        "pick", run_of(visit).points.training[0][made.minority[made.sampling_weights.argmin()]]
    )
    assert "never starts from that sample" in visit.text
    assert "start" not in visit.settings


def test_adasyn_makes_most_of_an_outlier_and_borderline_smote_nothing():
    scene = {"tab": "methods", "minority": 0.03, "noise": 0.4, "outlier": 1}
    smote, adasyn, borderline = (
        Visit("imbalance", method=method, **scene).facts["bridge"]
        for method in ("smote", "adasyn", "borderline_smote")
    )
    assert adasyn > smote > borderline == 0


def test_a_cascade_drops_each_row_once_and_fewer_each_round():
    visit = Visit("imbalance", tab="methods", method="balance_cascade", members=5)
    dropped = [shown(visit, "removed", frame) for frame in range(5)]
    sizes = [len(rows) for rows in dropped]
    assert sizes == sorted(sizes, reverse=True)
    assert len(np.unique(np.vstack(dropped), axis=0)) == sum(sizes)
    assert f"Removes {sizes[0]}, leaving {405 - sizes[0]}" in visit.text
    assert "AdaBoost" in visit.text


@pytest.mark.parametrize("method", ["tomek", "enn", "smote_tomek", "smote_enn"])
def test_cleaning_crosses_out_the_removed_samples_in_turn(method):
    visit = Visit("imbalance", tab="methods", method=method)
    trained = run_of(visit).trained
    removed = trained.cleaning.table[trained.cleaning.removed]
    assert [len(shown(visit, "removed", frame)) for frame in range(4)] == [0, 1, 2, 3]
    assert shown(visit, "removed", -1) == pytest.approx(removed)
    assert visit.scene["captions"][2][-1] == f"{trained.after[0]:.0f}"


def test_cleaning_joins_the_comparison_only_when_asked():
    visit = finished(Visit("imbalance", tab="compare", rows=200))
    assert "auc_tomek" not in visit.facts
    assert finished(visit.set("cleaning", 1)).facts["auc_tomek"] > 0.7


def test_the_last_running_average_is_the_ensembles_boundary():
    visit = Visit("imbalance", tab="methods", method="easy_ensemble", data="wine")
    run, line = run_of(visit), shown(visit, "ensemble", -1)
    on_line = run.scaler.transform(line[np.isfinite(line[:, 0])])
    assert len(on_line) > 10
    assert run.trained.probabilities(on_line) == pytest.approx(0.5, abs=0.005)


@pytest.mark.parametrize("method", ["threshold", "smote"])
def test_the_lines_before_and_after_lie_at_each_models_threshold(method):
    visit = Visit("imbalance", tab="methods", method=method, data="wine")
    run, traces = run_of(visit), {t.get("name"): t for t in visit.view.figures[0]["data"]}
    for name, trained in (("before", run.plain), ("after", run.trained)):
        ends = run.scaler.transform(np.c_[traces[name]["x"], traces[name]["y"]])
        assert trained.log_odds(ends) == pytest.approx(trained.threshold, abs=1e-9)


@pytest.mark.parametrize("method", ["easy_ensemble", "balance_cascade", "under", "smote"])
def test_classes_that_are_balanced_are_drawn_so_on_a_large_table(method):
    visit = Visit("imbalance", tab="methods", method=method, data="default", step=-1)
    drawn = {"circle": 0, "triangle-up": 0}
    for trace in visit.view.figures[0]["data"]:
        marker, window = trace.get("marker", {}), trace.get("meta")
        is_counted = trace.get("showlegend") or method == "smote"
        if marker.get("symbol") in drawn and is_counted:
            size = window["stop"][-1] - window["start"][-1] if window else len(trace["x"])
            drawn[marker["symbol"]] += size
    # SMOTE also draws the few samples whose making the player shows.
    assert drawn["triangle-up"] == pytest.approx(drawn["circle"], rel=0.08 * (method == "smote"))
    assert drawn["circle"] > 20


def test_the_weighted_loss_is_scikit_learns_and_follows_the_costs():
    visit = Visit("imbalance", tab="methods", method="weights", costs=1)
    for miss in (0.5, 20):
        trained = run_of(visit.set("miss", miss)).trained
        X, y = trained.task.X, trained.task.y
        expected = log_loss(y, trained.probabilities(X), sample_weight=np.where(y, miss, 1))
        assert visit.facts["weighted_loss"] == pytest.approx(expected)
        assert f"{expected:.3f}" in visit.text


@pytest.mark.parametrize("draw", [1, 2, 3, 4])
def test_copies_are_overfitted_by_a_flexible_model_and_not_by_a_straight_one(draw):
    flexible, straight = (Oversampled(degree, 1.0, draw - 1) for degree in (8, 1))
    assert flexible.training_recall - flexible.test_recall > 0.3
    assert abs(straight.training_recall - straight.test_recall) < 0.15
    assert straight.test_recall > flexible.test_recall


def test_trying_the_variants_that_the_outlier_experiment_suggests_keeps_its_answer():
    visit = Visit("imbalance").press("lesson:bridge").press("reveal")
    for method in ("smote", "adasyn", "borderline_smote"):
        assert "Now try ADASYN" in visit.set("method", method).text


def test_a_markers_area_follows_its_weight():
    visit = Visit("imbalance", tab="methods", method="weights", costs=1, miss=4)
    common, rare = (
        trace["marker"]["size"][0]
        for trace in visit.view.figures[0]["data"]
        if trace.get("name", "").startswith("class") and trace["showlegend"]
    )
    # Triangles are always drawn a fifth larger, to look as big as circles.
    assert (rare / 1.2 / common) ** 2 == pytest.approx(4)


def test_prior_correction_brings_every_mean_prediction_back():
    facts = finished(Visit("imbalance", tab="compare", correct=1, cleaning=1)).facts
    assert [facts[f"mean_{m}"] for m in METHODS] == pytest.approx([0.1] * len(METHODS), abs=0.01)


def test_side_by_side_follows_the_other_tabs_and_is_shared_between_users(monkeypatch):
    visit = finished(Visit("imbalance").set("minority", 0.3).set("tab", "compare"))
    assert visit.facts["rate"] == 0.3
    assert not any(control.limits for control in visit.view.controls.values())
    monkeypatch.setattr(imbalance_compare, "compare_methods", None)
    assert Visit("imbalance", visit.scene["link"]).facts == visit.facts


def test_a_very_rare_class_is_drawn_more_fully_and_the_page_says_so():
    X = np.random.default_rng(0).normal(size=(30_000, 2))
    frame = pd.DataFrame(X).assign(y=np.arange(len(X)) % 500 == 0)
    visit = Visit(
        "imbalance", data="upload", state=SessionState(Source("mine", prepare(frame, "y")))
    )
    points = run_of(visit).points
    assert points.y[points.shown].sum() == MIN_SHOWN
    assert "more than its share" in visit.text
    assert "more than its share" not in visit.set("data", "wine").text


def test_painted_points_reach_every_tab_and_too_few_get_a_sentence():
    visit = Visit("imbalance", data="blank")
    assert "both classes" in visit.text
    assert "both classes" in visit.set("tab", "compare").text
    visit.set("tab", "problem").set("tool", 0).drag("canvas", (-3, -2), (0, 2), (0, -2))
    visit.set("tool", 1).drag("canvas", (2, 2))
    assert "only one" in visit.set("tab", "methods").text
    visit.set("tool", 1).drag("canvas", (2, 1), (2, 0))
    assert visit.facts["new_rows"] > 10
    assert finished(visit.set("tab", "compare")).facts["auc_smote"] > 0.9


def test_an_upload_is_compared_on_all_of_its_features():
    X = np.random.default_rng(0).normal(size=(300, 3))
    frame = pd.DataFrame(X).assign(y=X[:, 2] + 0.5 * np.sin(99 * X[:, 0]) > 1)
    state = SessionState(upload=Source("mine", prepare(frame, "y")))
    visit = finished(Visit("imbalance", tab="compare", data="upload", state=state))
    assert visit.facts["auc_smote"] == core.compare(frame, "y").table.roc_auc["smote"] > 0.9


def test_smotes_figures_hold_still_when_the_ratio_is_already_met():
    def frames(visit):
        figures = visit.view.figures
        return [(f["layout"], [t["name"] for t in f["data"] if t["showlegend"]]) for f in figures]

    making, met = (Visit("imbalance", tab="methods", ratio=ratio) for ratio in (0.5, 0.05))
    assert frames(met) == frames(making)
    assert met.view.playback["last"] == 0
    assert "already meet the ratio" in met.text


def test_stacked_grids_give_the_boundaries_that_each_gives_alone():
    xs, ys = np.linspace(-2, 2, 9), np.linspace(-1, 3, 7)
    x, y = (grid.ravel() for grid in np.meshgrid(xs, ys))
    log_odds = np.array([x + 0.3 * y - 0.1, x * 0 + 1, x**2 + y**2 - 1.7, x * y - 0.33])
    for curve, alone in zip(boundaries(xs, ys, log_odds), log_odds, strict=True):
        expected = np.transpose(boundary(xs, ys, alone))[1:-1]
        assert curve == pytest.approx(expected, nan_ok=True)

"""The Decision tab: what acting on the advised model brings, and whether its probabilities hold."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.logistic.links import sigmoid
from core.metrics.confusion import Confusion
from core.metrics.decision_curves import net_benefit
from core.model_selection.calibration_report import slope_and_intercept, smooth_calibration
from core.model_selection.comparison import Comparison
from core.tables.frames.prepare import TableDataset
from core.utils.arrays import Floats, Ints
from core.utils.messages import counted, quoted
from ui.controls.markup import table
from ui.plotting.figure import Axis, Figure
from ui.plotting.formats import number
from ui.plotting.palette import ACCENT, GREEN, INK, MUTED

from .findings import Findings
from .goal import choose_threshold
from .study import Study

MAX_POINTS = 300
CALIBRATION = (
    "Calibrated probabilities have a slope of 1 and an intercept of 0. The correction was fitted "
    "to these held-out scores, so only a second file with outcomes can test it."
)


@dataclass(frozen=True, eq=False)
class DecisionCurves:
    """The figures and the calibration table of one method, which no threshold changes."""

    gains: Figure
    calibration: Figure
    benefit: Figure
    slopes: str

    @classmethod
    def of(cls, comparison: Comparison, method: str) -> "DecisionCurves":
        rows = np.flatnonzero(comparison.judged)
        y, clusters = comparison.y[rows], comparison.dependence.take(rows).clusters()
        raw, z = (comparison.log_odds(method, corrected)[rows] for corrected in (False, True))
        top = min(1.0, 1.05 * float(sigmoid(np.quantile(z, 0.998))))
        slopes = [
            (label, *_slope_cells(y, scores, clusters))
            for label, scores in (("As fitted", raw), ("Corrected", z))
        ]
        return cls(
            _gains(comparison, method),
            _calibration(y, z, clusters, top),
            _net_benefit(y, z, min(top, 0.95)),
            table(("", "Slope (95%)", "Intercept"), slopes),
        )

    def at(self, threshold: float, counts: Confusion[float]) -> tuple[Figure, Figure, Figure]:
        """The three figures, with a threshold marked."""
        gains, benefit = self.gains.copy(), self.benefit.copy()
        gains.points(counts.tp + counts.fp, counts.tp, ACCENT, size=12)
        benefit.vline(threshold, ACCENT, dash="solid")
        return gains, self.calibration, benefit


def draw(study: Study, dataset: TableDataset, findings: Findings) -> None:
    view, comparison, advice = study.view, findings.comparison, findings.verdict
    inputs = (comparison, advice.method)
    curves = study.cached_job("decision", inputs, partial(DecisionCurves.of, *inputs))
    if curves is None:
        return
    with view.inside("readout"):
        own = choose_threshold(study, advice.threshold)
    counts = advice.counts if own is None else comparison.confusion(advice.method, own)
    view.show(*curves.at(advice.threshold if own is None else own, counts), grid="a b / a c")
    view.heading("Calibration")
    view.add(curves.slopes, "readout")
    view.prose(CALIBRATION)
    view.heading("Net benefit")
    view.prose(
        "This is the positives found for each row, less the false alarms at the weight that a "
        "threshold implies. Use the model at thresholds where its curve is the highest."
    )
    view.notice(describe_gain(counts, dataset.positive))
    view.facts |= {"acted_on": counts.tp + counts.fp, "hits": counts.tp}


def describe_gain(counts: Confusion[float], positive: str) -> str:
    if not (flagged := round(counts.tp + counts.fp)):
        return "At this threshold, no held-out row is acted on."
    chance = flagged * (counts.tp + counts.fn) / counts.total
    return (
        f"Acting on the top {counted(flagged, 'row')} of {counts.total:,.0f} held out finds "
        f"{counts.tp:,.0f} that are {quoted(positive)}, against {chance:,.0f} by chance."
    )


def _slope_cells(y: Ints, z: Floats, clusters: Ints | None) -> tuple[str, str]:
    if (found := slope_and_intercept(y, z, clusters)) is None:
        return number(np.nan), number(np.nan)
    return "{} ({} to {})".format(*(number(end, 2) for end in found[0])), number(found[1], 2)


def _gains(comparison: Comparison, method: str) -> Figure:
    curve = comparison.curve(method, corrected=True).thinned(MAX_POINTS)
    rows, positives = curve.tp[-1] + curve.fp[-1], max(curve.tp[-1], 1)
    figure = Figure(
        Axis("rows acted on, the likeliest first", 0, 1.02 * rows),
        Axis("positives found", 0, 1.03 * positives),
        alt="The positives found, against the number of held-out rows acted on.",
        title="Cumulative gains",
    )
    figure.line([0, rows], [0, curve.tp[-1]], MUTED, width=1.5, dash="dot", name="By chance")
    figure.line(curve.tp + curve.fp, curve.tp, INK, name="The model")
    return figure


def _calibration(y: Ints, z: Floats, clusters: Ints | None, top: float) -> Figure:
    figure = Figure(
        Axis("predicted probability", 0, top),
        Axis("share positive", 0, min(1.0, 1.2 * top)),
        alt="The share of held-out rows that are positive at each probability, with a 95% band.",
        title="Calibration, with a 95% band",
    )
    figure.line([0, 1], [0, 1], MUTED, width=1.2, dash="dot")
    if smooth := smooth_calibration(y, z, clusters):
        outline = (
            np.r_[smooth.predicted, smooth.predicted[::-1]],
            np.r_[smooth.low, smooth.high[::-1]],
        )
        figure.area(*outline, GREEN, opacity=0.25)
        figure.line(smooth.predicted, smooth.observed, GREEN)
    return figure


def _net_benefit(y: Ints, z: Floats, top: float) -> Figure:
    thresholds, rate = np.linspace(0, top, 120), max(float(y.mean()), 1 / len(y))
    figure = Figure(
        Axis("threshold", 0, top),
        Axis("net benefit", -0.2 * rate, 1.08 * rate),
        alt="The net benefit of the model, of flagging every row and of flagging none.",
        title="Net benefit",
    )
    everyone = net_benefit(y, np.full(len(y), np.inf), thresholds)
    figure.line(thresholds, everyone, MUTED, width=1.5, dash="dash", name="Flag all")
    figure.line([0, top], [0, 0], MUTED, width=1.5, dash="dot", name="Flag none")
    figure.line(thresholds, net_benefit(y, z, thresholds), INK, name="The model")
    return figure

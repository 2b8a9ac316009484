"""The iris case: one flower's four measurements, and what each model makes of them."""

from functools import cache, lru_cache

import numpy as np

from core import Model
from core.demos.multiclass import MulticlassModels, by_subtraction, fit_both
from core.metrics.scores import accuracy
from core.model_selection.splitters import held_out
from core.solvers import Settings
from core.utils.arrays import Bools, Floats, Ints
from ui.controls.markup import class_name, strong
from ui.controls.typeset import latex, with_math
from ui.data.points import HELD_OUT_SHARE
from ui.data.sources import sample
from ui.framework.view import View
from ui.plotting.formats import number, percent

from . import figures
from .figures import MODELS
from .plane import choose_strength, probability_rows

# For each part of the flower: its length's and its width's least, greatest and first value, in cm.
PARTS = {"sepal": ((4, 8.2, 6.3), (1.8, 4.6, 2.3)), "petal": ((0.8, 7.2, 5.1), (0, 2.7, 1.7))}
FEATURES = [f"{part} {way}" for part in PARTS for way in ("length", "width")]
WEIGHTS = {"one_vs_rest": MODELS[0], "softmax": MODELS[1]}


def draw(view: View) -> None:
    X, y, held, names = _flowers()
    flower = np.array([size for part in PARTS for size in _measure(view, part)])
    options = {"all": "All three"} | {name: f"All but {name}" for name in names}
    without = view.select("without", "Classifiers", options, "all")
    missing = names.index(without) if without in names else None
    models = _fit(choose_strength(view))
    raw, joint = models.probabilities(flower)
    view.facts["all_sum"] = raw.sum()
    if missing is not None:
        raw = by_subtraction(raw, missing)
        view.facts["remainder"] = raw[missing]
    planes = [
        figures.flowers(part, PARTS[part], X[:, columns], y, names, flower[columns])
        for part, columns in zip(PARTS, (slice(0, 2), slice(2, 4)), strict=True)
    ]
    bars = dict(zip(MODELS, (raw, joint), strict=True))
    stacked = figures.stacked(names, bars, "probability for your flower")
    view.show(*planes, stacked, grid="a b / c c", rows="minmax(0,1fr) 10.5em")
    predictions = names[raw.argmax()], names[joint.argmax()]
    accuracies = _test_accuracies(view, models, without)
    rows = [*probability_rows(names, bars), ["Prediction", *predictions]]
    rows.append(["Test accuracy", percent(accuracies[without]), percent(accuracies["softmax"])])
    view.table(("", *MODELS), rows, marked=len(names) + 1)
    if missing is None:
        shown = view.select("weights", "Weights", WEIGHTS | {"none": "Hidden"}, "one_vs_rest")
        if shown in WEIGHTS:
            model = models.softmax if shown == "softmax" else models.one_vs_rest
            _weights(view, model, shown, flower)
    else:
        rows = [[label, percent(accuracies[key])] for key, label in options.items()]
        view.table(("Classifiers", "Test accuracy"), rows, marked=missing + 1)
    view.prose(
        with_math(
            r"Class $k$ scores $z_k = \mathbf{w}_k^\top \mathbf{x} + b_k$, with the four "
            r"measurements $\mathbf{x}$ in centimetres. "
        ),
        f"There are {np.count_nonzero(~held)} training and {held.sum()} test samples.",
    )
    view.notice(*_remark(predictions, without, raw))


def _test_accuracies(view: View, models: MulticlassModels, without: str) -> dict[str, float]:
    """Softmax's, and one-vs-rest's with "all" its classifiers or without each species' own."""
    X, y, held, names = _flowers()
    raw = models.one_vs_rest.raw_probabilities(X[held])
    variants = {"softmax": models.softmax.probabilities(X[held]), "all": raw}
    variants |= {name: by_subtraction(raw, k) for k, name in enumerate(names)}
    scores = {key: accuracy(y[held], p.argmax(axis=1)) for key, p in variants.items()}
    view.facts |= {"three_models": scores["all"], "accuracy": scores[without]}
    if without != "all":
        view.facts |= {f"without_{name}": scores[name] for name in names}
    return scores


def _weights(view: View, model: Model, key: str, flower: Floats) -> None:
    """A column for each class, down which the flower's score can be worked out by hand."""
    names = [*map(str.capitalize, FEATURES), with_math("Intercept $b_k$"), with_math("Score $z_k$")]
    values = np.vstack([model.coef.T, model.intercept, model.log_odds([flower])])
    rows = [(name, *map(number, row)) for name, row in zip(names, values, strict=True)]
    classes = [class_name(k, latex(r"\mathbf{w}_#k", k=str(k))) for k in range(len(model.coef))]
    view.table((WEIGHTS[key], *classes), rows, marked=len(rows) - 1)


@cache
def _flowers() -> tuple[Floats, Ints, Bools, tuple[str, ...]]:
    iris = sample("iris")
    y, names = iris.all_classes
    columns = [iris.columns[name] for name in FEATURES]
    return np.column_stack(columns), y, held_out(y, HELD_OUT_SHARE, seed=0), names


@lru_cache(maxsize=64)
def _fit(strength: float) -> MulticlassModels:
    X, y, held, _ = _flowers()
    return fit_both(X[~held], y[~held], strength, Settings())


def _measure(view: View, part: str) -> list[float]:
    view.follow(part, f"{part}_length", f"{part}_width", places=1)
    with view.row():
        return [
            view.field(f"{part}_{way}", f"{part.capitalize()} {way}", *limits)
            for way, limits in zip(("length", "width"), PARTS[part], strict=True)
        ]


def _remark(predictions: tuple[str, str], without: str, raw: Floats) -> tuple[str, ...]:
    if without == "all":
        return (
            "One-vs-rest predicts ", strong(predictions[0]), ", and softmax predicts ",
            strong(predictions[1]), ". Type a flower's measurements, or drag it on either plot.",
        )  # fmt: skip
    below = f": here it is {number(raw.min())}" if raw.min() < 0 else ""
    return (
        f"With no classifier of its own, {without} gets 1 minus the other two. They were fitted "
        f"apart, so this remainder need not be a probability{below}.",
    )

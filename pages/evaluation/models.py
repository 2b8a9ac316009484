"""The model that the Evaluation page judges, and the one that is pinned beside it."""

from dataclasses import dataclass
from functools import partial

from core import InputError
from core.imbalance import METHODS
from core.model_selection.holdout import Holdout, hold_out
from core.utils.messages import counted
from ui.controls.markup import swatch
from ui.data.methods import METHOD_LABELS, SETTING_KEYS, choose_settings, chosen_seed
from ui.data.points import HELD_OUT_SHARE, TWO_CLASS_GENERATORS, named_classes
from ui.data.sources import Source, choose_data
from ui.data.whole_table import table_of
from ui.framework.jobs import is_long
from ui.framework.view import View
from ui.plotting.palette import GREEN, INK

PIN = "pin_"  # Each of a model's keys has a twin with this prefix.
MODEL_KEYS = ("method", "feature", "correct", *SETTING_KEYS)
ALL = "all"


@dataclass(frozen=True, eq=False)
class ScoredModel:
    holdout: Holdout
    name: str
    color: str
    dash: str

    @property
    def heading(self) -> str:
        return swatch(self.color, self.name, "━" if self.dash == "solid" else "╍")


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One or two models, scored on the same test set. The current one comes first."""

    models: tuple[ScoredModel, ...]
    class_names: tuple[str, ...]
    correction: float  # What prior correction has added to the current model's log-odds.

    @property
    def current(self) -> Holdout:
        return self.models[0].holdout

    @property
    def headings(self) -> list[str]:
        return ["Test set", *(model.heading for model in self.models)]


def choose_evaluation(view: View, correction_up_front: bool) -> Evaluation | None:
    """Draw the controls for the data, the model and the pin. None while a progress bar shows."""
    _act_on_pin(view)
    source = table_of(view, choose_data(view, "wine", TWO_CLASS_GENERATORS))
    if view.changed("data"):
        view.query.clear("feature", f"{PIN}feature")
    method = view.select("method", "Method", METHOD_LABELS, "none")
    with view.inside("controls" if correction_up_front else "more"):
        corrected = view.switch("correct", "Prior correction")
    with view.inside("more"):
        fit = _choose_model(view, source, method, "", "")
        pinned = view.select(f"{PIN}method", "Pinned: Method", {"": "None"} | METHOD_LABELS, "")
        rivals = _pinned(view, source, pinned) if pinned and fit else []
    view.button("pin", f"Unpin: {_pinned_title(view, pinned)}" if pinned else "Pin to compare")
    if fit is None or view.refresh_after:
        return None
    models = [
        ScoredModel(_corrected(view, fit, "") if corrected else fit, "Model", INK, "solid"),
        *rivals,
    ]
    dataset = source.dataset
    names = named_classes(dataset.target, dataset.class_names)
    return Evaluation(tuple(models), names, fit.shift if corrected else 0.0)


def describe(view: View, evaluation: Evaluation) -> None:
    """Say which samples are being scored, and what did not go as the settings asked."""
    y = evaluation.current.y
    with view.inside("controls"):
        view.prose(f"The test set has {counted(len(y), 'sample')}, {y.sum():,} of them positive.")
    with view.inside("more"):
        for note in evaluation.current.notes:
            view.prose(note)


def _act_on_pin(view: View) -> None:
    if not view.pressed("pin"):
        return
    values = view.query.values
    was_pinned = values.get(f"{PIN}method") in METHODS
    view.query.clear(*(PIN + key for key in MODEL_KEYS))
    if not was_pinned:
        values[f"{PIN}method"] = "none"
        values |= {PIN + key: values[key] for key in MODEL_KEYS if key in values}


def _pinned(view: View, source: Source, method: str) -> list[ScoredModel]:
    corrected = view.switch(f"{PIN}correct", "Pinned: Prior correction")
    try:
        fit = _choose_model(view, source, method, PIN, "Pinned: ")
    except InputError as error:
        with view.inside("notice"):
            view.notice(f"The pinned model cannot run. {error}", warning=True)
        return []
    fit = _corrected(view, fit, PIN) if fit and corrected else fit
    return [ScoredModel(fit, "Pinned", GREEN, "dash")] if fit else []


def _pinned_title(view: View, method: str) -> str:
    read = view.query.read
    alone, corrected = read.get(f"{PIN}feature", ALL) != ALL, read.get(f"{PIN}correct") == "1"
    return METHODS[method].label + ", one feature" * alone + ", corrected" * corrected


def _choose_model(
    view: View, source: Source, method: str, prefix: str, owner: str
) -> Holdout | None:
    dataset = source.dataset
    options = {ALL: "All"} | {str(j): f"Only {name}" for j, name in enumerate(dataset.features)}
    feature = view.select(f"{prefix}feature", f"{owner}Features", options, ALL)
    settings = choose_settings(view, METHODS[method].controls, chosen_seed(view), prefix, owner)
    column = None if feature == ALL else int(feature)
    inputs = (source, column, method, settings)
    train = partial(hold_out, dataset, method, settings, HELD_OUT_SHARE, column)
    shared, long = not source.private, is_long(len(dataset.y))
    return view.cached(f"{prefix}holdout", inputs, train, shared=shared, background=long)


def _corrected(view: View, fit: Holdout, prefix: str) -> Holdout:
    return view.cached(f"{prefix}corrected", fit, fit.corrected)

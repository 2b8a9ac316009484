"""Leakage: SMOTE before the split finds a signal in pure noise."""

from cachetools.func import lru_cache

from core.demos.leakage import leakage
from ui.charts.curves import roc_figure, roc_line
from ui.controls.markup import swatch, tag
from ui.framework.view import View
from ui.plotting.formats import number
from ui.plotting.palette import INK, RED

from .figures import noise
from .shared import DRAWS

ROWS = 200
RIGHT = ("Split into folds.", "Run SMOTE on the training folds.", "Test on real samples only.")
WRONG = (
    "Run SMOTE on every sample.",
    "Split into folds.",
    "Test on samples made from training samples.",
)

# Ten fits are too many to follow a slider, and a few choices can all be shared between users.
FEATURES, POSITIVES = (2, 10, 30, 60), (6, 10, 30, 60)

_on_noise = lru_cache(maxsize=len(FEATURES) * len(POSITIVES) * len(DRAWS))(leakage)


def draw(view: View) -> None:
    leaky = view.switch("leak", "SMOTE before the split", True)
    features = view.int_choice("features", "Features of pure noise", FEATURES, 30)
    positives = view.int_choice("positives", f"Positives, of {ROWS} samples", POSITIVES, 10)
    draw = view.int_choice("draw", "Random dataset", DRAWS, 1)
    result = _on_noise(ROWS, features, positives, seed=draw - 1)
    inside, before = result.inside_split.roc_auc, result.before_split.roc_auc
    figure = roc_figure("Cross-validated ROC curve")
    figure.line(*roc_line(result.inside_split), INK, name="after the split")
    _recipe(view, INK, f"After the split: AUC {number(inside, 2)}", RIGHT)
    view.facts["inside"] = inside
    if leaky:
        figure.line(*roc_line(result.before_split), RED, dash="dash", name="before it")
        _recipe(view, RED, f"Before the split: AUC {number(before, 2)}", WRONG)
        view.facts["before"] = before
    view.show(*([] if view.presenting else [noise(result, leaky)]), figure)
    view.notice(
        "The labels are independent of the features, so the true AUC is 0.5. With SMOTE after the "
        f"split, cross-validation estimates {number(inside, 2)}: any difference is chance.",
        f" With SMOTE before the split, it reports {number(before, 2)}." if leaky else "",
    )


def _recipe(view: View, color: str, title: str, steps: tuple[str, ...]) -> None:
    numbered = (f"{place}. {step}" for place, step in enumerate(steps, start=1))
    view.formula(tag("b", swatch(color, title)), *numbered)

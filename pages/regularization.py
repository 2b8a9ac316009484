"""Regularization: what a penalty on the weights does, and why."""

from ui.view import Page, View

from .tabs import (
    regularization_corners,
    regularization_paths,
    regularization_prior,
    regularization_separable,
)

TABS = {
    "separable": ("Separable data", regularization_separable.draw),
    "corners": ("L1 and L2", regularization_corners.draw),
    "paths": ("Paths", regularization_paths.draw),
    "prior": ("Prior", regularization_prior.draw),
}


def draw(view: View) -> None:
    _, draw_tab = TABS[view.tabs({key: label for key, (label, _) in TABS.items()})]
    draw_tab(view)


PAGE = Page(
    "regularization",
    "Regularization",
    "Watch a weight run away, then rein it in. See why L1 gives exact zeros and L2 never does.",
    draw,
)

"""Multiclass: one-vs-rest beside softmax."""

from ui.view import Page, View

from .tabs import multiclass_iris, multiclass_plane, multiclass_scores

TABS = {
    "compare": ("Compare", multiclass_plane.side_by_side),
    "held": ("Held-out", multiclass_plane.held_out),
    "softmax": ("Softmax", multiclass_scores.many_classes),
    "two": ("Two classes", multiclass_scores.two_classes),
    "iris": ("Iris", multiclass_iris.draw),
}


def draw(view: View) -> None:
    _, draw_tab = TABS[view.tabs({key: label for key, (label, _) in TABS.items()})]
    draw_tab(view)


PAGE = Page(
    "multiclass",
    "Multiclass",
    "Set one-vs-rest beside softmax, and find where separate models leave gaps or disagree.",
    draw,
)

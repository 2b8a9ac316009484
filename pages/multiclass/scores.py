"""Softmax by itself: scores to move, its loss, gradient and Jacobian, and the two-class case."""

import numpy as np

from core.demos.multiclass import one_sample
from core.logistic.links import sigmoid, softmax, softmax_jacobian
from core.utils.arrays import Floats
from ui.controls.markup import class_name
from ui.controls.typeset import latex, with_math
from ui.data.points import CLASS_COUNTS
from ui.framework.view import View
from ui.plotting.formats import number, significant

from . import softmax_figures
from .softmax_figures import MAX_SCORE, SUBSCRIPTS

FIRST_SCORES = (2.0, 0.5, -1.0, 1.0, -0.5, 0.0)
SHARE = r"\dfrac{#own}{#total}"


def many_classes(view: View) -> None:
    with view.inside("more"):
        classes = view.int_choice("scores", "Classes K", CLASS_COUNTS, 3)
    options = {str(k): class_name(k, str(k)) for k in range(classes)}
    label = int(view.choice("truth", "True class", options, "1"))
    _act_on_buttons(view, classes, label)
    z = _scores(view, classes)
    with view.row():
        view.button("descend", "Descend", main=True)
        view.button("shift", "Add 1 to all", disabled=bool(z.max() + 1 > MAX_SCORE))
    p, loss, gradient = one_sample(z, label)
    view.show(
        softmax_figures.scores(z, gradient),
        softmax_figures.probabilities(p),
        softmax_figures.jacobian(softmax_jacobian(p)),
        grid="a b / a c",
        columns="4fr 5fr",
        rows="2fr 3fr",
    )
    powers, own = np.exp(z), {"k": str(label), "p": number(p[label]), "loss": number(loss)}
    view.formula(
        latex(
            rf"p_#k = \dfrac{{e^{{z_#k}}}}{{\sum_j e^{{z_j}}}} = {SHARE} = #p",
            **own,
            **_share(z, label),
        ),
        latex(r"\text{cross-entropy} = -\ln p_#k = #loss", **own),
        latex(r"\partial \text{ cross-entropy} / \partial z_k = p_k - y_k"),
    )
    rows = [
        (class_name(k, str(k)), significant(powers[k], 4), number(p[k]), number(gradient[k]))
        for k in range(classes)
    ]
    head = (with_math("Class $k$"), *map(latex, ("e^{z_k}", "p_k", "p_k - y_k")))
    view.table(head, rows, marked=label)
    view.prose(
        with_math(
            "The outcome is categorical: class $k$ with probability $p_k$. The indicator $y_k$ is "
            r"1 for the true class and 0 for the rest, and $\delta_{ij}$ is 1 only if $i = j$. As "
            r"$z_k = \mathbf{w}_k^\top \mathbf{x} + b_k$, the gradient for $\mathbf{w}_k$ is "
            r"$(p_k - y_k) \mathbf{x}$."
        )
    )
    view.notice(
        "Drag a score: what its class gains, the others lose, so each column of the Jacobian sums "
        "to 0. Descend takes one step of gradient descent on the scores."
    )
    view.facts |= {"p": p[label], "loss": loss, "least_score": z.min()}
    view.facts["change"] = float(np.abs(p - softmax(FIRST_SCORES[:classes])).max())


def two_classes(view: View) -> None:
    if pointer := view.dragged("gap"):
        view.query.set("z1", round(_stored(view, 2)[0] + pointer.x, 2))
    z = _scores(view, 2)
    p, gap = softmax(z), z[1] - z[0]
    view.show(softmax_figures.scores(z), softmax_figures.as_sigmoid(gap, p[1]), columns="1fr 2fr")
    view.formula(
        latex(rf"p_1 = \dfrac{{e^{{z_1}}}}{{e^{{z_0}} + e^{{z_1}}}} = {SHARE}", **_share(z, 1)),
        latex(r"p_1 = \dfrac{1}{1 + e^{-(z_1 - z_0)}} = \sigma(z_1 - z_0)"),
    )
    rows = [
        (with_math("Softmax's $p_1$"), number(p[1], 5)),
        (latex(r"\sigma(#gap)", gap=number(gap, 2)), number(float(sigmoid(gap)), 5)),
    ]
    view.table((), rows)
    view.prose(with_math("For the second line, divide the numerator and denominator by $e^{z_1}$."))
    view.notice(
        with_math(
            "With two classes, softmax is the sigmoid of the difference between the scores. So a "
            "binary model needs only one weight vector, "
            r"$\mathbf{w} = \mathbf{w}_1 - \mathbf{w}_0$."
        )
    )


def _share(z: Floats, label: int) -> dict[str, str]:
    """The numbers that go into SHARE."""
    powers = np.exp(z)
    return {"own": significant(powers[label], 4), "total": significant(powers.sum(), 4)}


def _stored(view: View, classes: int) -> Floats:
    """The scores as they stand, before their sliders are drawn."""
    read = view.query.number
    return np.array(
        [read(f"z{k}", -MAX_SCORE, MAX_SCORE, FIRST_SCORES[k], False) for k in range(classes)]
    )


def _act_on_buttons(view: View, classes: int, label: int) -> None:
    z = _stored(view, classes)
    if view.pressed("descend"):
        z -= one_sample(z, label)[2]
    elif view.pressed("shift") and z.max() + 1 <= MAX_SCORE:
        z += 1
    for k, score in enumerate(z):
        view.query.set(f"z{k}", score)


def _scores(view: View, classes: int) -> Floats:
    z = np.empty(classes)
    for k in range(classes):
        view.follow(f"z{k}", y=f"z{k}")
        z[k] = view.slider(
            f"z{k}", f"Score z{SUBSCRIPTS[k]}", -MAX_SCORE, MAX_SCORE, FIRST_SCORES[k]
        )
    return z

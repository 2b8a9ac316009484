"""One-vs-rest and softmax on the same points: their regions, and their held-out marks."""

import numpy as np

from core import InputError
from core.arrays import Floats
from core.generators import FRAME, GENERATORS
from core.multiclass import Rivals, fit_rivals
from core.penalty import strength_to_c
from ui import painting
from ui.figures import multiclass as figures
from ui.figures.multiclass import MODELS
from ui.markup import (
    class_name,
    count,
    fraction,
    join,
    number,
    percent,
    significant,
    strong,
    sup,
    tag,
)
from ui.points import Plane, Points, choose_points
from ui.view import View

PATH = "multiclass"
SHAPES = [name for name, generator in GENERATORS.items() if generator.any_classes]
LOST = 0.5  # A class is lost when its own model claims less than this share of it.


def choose_strength(view: View) -> float:
    return view.log_slider("lambda", "Penalty λ (L2)", 1e-4, 10, 0.01)


def probability_table(view: View, names: tuple[str, ...], raw: Floats, joint: Floats) -> None:
    """Both models' probabilities for one row, with their sums."""
    rows = [(_label(k, name), number(raw[k]), number(joint[k])) for k, name in enumerate(names)]
    total = ("Sum", number(raw.sum()), number(joint.sum()))
    view.table(("", *MODELS), [*rows, total], marked=len(rows))
    view.facts |= {"raw_sum": raw.sum(), "softmax_sum": joint.sum()}


def side_by_side(view: View) -> None:
    points, tool = painting.paint(view, PATH, _choose(view), tools={"probe": "Probe"})
    strength, probe = choose_strength(view), _probe(view, points.plane)
    obstacle = _obstacle(points)
    rivals = None if obstacle else _fit(view, points, strength)
    regions = view.keep("regions", (points.key, strength), lambda: figures.regions(points, rivals))
    planes = figures.planes(points, regions)
    for figure in planes:
        painting.offer(figure, tool)
        if tool == "probe":
            figure.surface("probe")
            figure.handle("probe", *probe)
    raw, joint = np.zeros((2, len(points.class_names)))
    if rivals:
        raw, joint = rivals.probabilities(probe)
    bars = figures.stacked(points.class_names, raw, joint, "probability at the probe")
    view.show(*planes, bars, grid="a b / c c", rows="minmax(0,1fr) 10.5em")
    if rivals is None:
        view.notice(obstacle)
        view.heading("Nothing is fitted yet")
        return
    each = fraction(join("e", sup("zₖ")), join("Σ e", sup("zⱼ")))
    view.formula("One-vs-rest: pₖ = σ(zₖ)", join("Softmax: pₖ = ", each))
    probability_table(view, points.class_names, raw, joint)
    view.prose(
        "A dashed line is one binary model's boundary, and a model claims its own side. Solid "
        "lines part the answers: the argmax, or most probable class."
    )
    _footnote(view, points, strength)
    view.notice(*_at_the_probe(points.class_names, raw, joint))
    view.facts["claims"] = int((raw > 0.5).sum())


def held_out(view: View) -> None:
    points = painting.edited(view, _choose(view))
    strength = choose_strength(view)
    if obstacle := _obstacle(points):
        raise InputError(obstacle)
    if not points.held.any():
        raise InputError("No point is held out yet. Paint with a drag: it holds out one in four.")
    rivals, names, rows = _fit(view, points, strength), points.class_names, points.testing
    marks, claimed = view.keep(
        "marks", rivals, lambda: (rivals.marks(*rows), rivals.claimed_by_own_model(*rows))
    )
    view.show(
        *(figures.confusion(m.confusion, names, t) for m, t in zip(marks, MODELS, strict=True))
    )
    accuracies = ("Accuracy", *(percent(each.accuracy) for each in marks))
    losses = ("Log loss", *(number(each.log_loss) for each in marks))
    view.table(("Held-out", *MODELS), [accuracies, losses], marked=1)
    sizes = marks[0].confusion.sum(axis=1)
    shares = np.where(sizes, claimed / sizes.clip(1), 1)
    view.table(
        ("", "Own model claims"),
        [(_label(k, name), f"{claimed[k]:,} of {sizes[k]:,}") for k, name in enumerate(names)],
    )
    view.prose("For log loss, one-vs-rest's probabilities are first divided by their sum.")
    _footnote(view, points, strength)
    worst = int(shares.argmin())
    right = [int(each.confusion[worst, worst]) for each in marks]
    view.notice(*_verdict(names[worst], claimed[worst], sizes[worst], right))
    view.facts |= {"claimed": claimed[worst], "size": sizes[worst], "weakest": worst}
    view.facts |= {"separate_loss": marks[0].log_loss, "softmax_loss": marks[1].log_loss}
    view.facts |= {"separate_right": right[0], "softmax_right": right[1]}


def _label(label: int, name: str) -> str:
    return tag("span", class_name(label, name), class_="class-label")


def _choose(view: View) -> Points:
    painting.undo(view, PATH)
    return choose_points(view, "iris", SHAPES, multiclass=True)


def _fit(view: View, points: Points, strength: float) -> Rivals:
    inputs = (points.key, strength)
    return view.keep("rivals", inputs, lambda: fit_rivals(*points.training, strength))


def _obstacle(points: Points) -> str:
    sizes = np.bincount(points.training[1], minlength=len(points.class_names))
    lacking = [name for name, size in zip(points.class_names, sizes, strict=True) if not size]
    if not lacking:
        return ""
    remedy = (
        "Choose other columns." if points.private else "Choose its shape as the tool, and paint."
    )
    return f"Every class needs a training point, and {lacking[0]} has none. {remedy}"


def _probe(view: View, plane: Plane) -> Floats:
    """Its place is kept in the plane's own units, which say nothing about an upload."""
    if pointer := view.dragged("probe"):
        across, up = plane.to_own(np.array([pointer.x, pointer.y]))
        view.settings.set("across", round(across, 2))
        view.settings.set("up", round(up, 2))
    with view.inside("more"):
        across = view.slider("across", "Probe across", -FRAME[0], FRAME[0], 3)
        up = view.slider("up", "Probe up", -FRAME[1], FRAME[1], 0.7)
    return plane.to_data(np.array([across, up]))


def _footnote(view: View, points: Points, strength: float) -> None:
    c = strength_to_c(strength, len(points.training[1]))
    view.prose(f"λ is on standardised features: C = {significant(c)}. {points.note}")


def _at_the_probe(names: tuple[str, ...], raw: Floats, joint: Floats) -> tuple[str, ...]:
    if len(names) == 2:
        return ("With two classes, the binary models mirror each other and always sum to 1.",)
    claims = int((raw > 0.5).sum())
    who = (
        f"{count(claims, 'model')} claim" if claims > 1 else f"{('No', 'One')[claims]} model claims"
    )
    answers = names[raw.argmax()], names[joint.argmax()]
    ending = "Both answer {}." if answers[0] == answers[1] else "It answers {}; softmax, {}."
    return (
        f"{who} the probe, and one-vs-rest's probabilities ",
        strong(f"sum to {number(raw.sum(), 2)}"),
        f". {ending.format(*answers)} Drag the probe.",
    )


def _verdict(name: str, claimed: int, size: int, right: list[int]) -> tuple[str, ...]:
    if claimed >= LOST * size:
        return ("Each class's own model claims at least half of it, so one-vs-rest loses none.",)
    return (
        strong(f"The model of {name} claims {claimed:,} of its {size:,} rows"),
        f". One-vs-rest is left to rely on argmax, which gets {right[0]:,} of them right. Softmax "
        f"gets {right[1]:,}.",
    )

"""What the page asks when the table cannot settle it, and what it does with the replies."""

import zlib
from functools import partial

from core.model_selection.comparison import Comparison
from core.model_selection.dominant_features import dominant_features
from core.tables.frames.columns.doubts import doubtful_columns, weigh_doubts
from core.tables.frames.prepare import TableDataset
from core.tables.frames.suggestions import TargetChoice, describe_target
from core.tables.frames.variables import label_text
from core.utils.messages import counted, quoted
from ui.controls.markup import join, tag
from ui.controls.widgets import button
from ui.framework.jobs import report_progress
from ui.framework.view import View
from ui.plotting.formats import number

from .study import COEFFICIENTS, FOLDS, SEED, Study, class_options

MAX_TARGETS = 8
MAX_CLASSES = 12
SHOWN_CLASSES = 4
SHOWN_COLUMNS = 3


def take_replies(study: Study) -> None:
    """Act on a button that the last drawing offered. It must come before the problem is set up."""
    view = study.view
    offered = _offered(view)
    for name, settings in offered.items():
        if view.pressed(name):
            if not all(key.startswith(study.key(COEFFICIENTS)) for key in settings):
                view.query.clear(study.key("threshold"))  # It was chosen for another model.
            for key, value in settings.items():
                view.query.set(key, value)
    offered.clear()


def ask_what_to_predict(study: Study) -> None:
    if study.target:
        _ask_for_class(study)
    else:
        _ask_for_target(study)


def ask_about_columns(study: Study, dataset: TableDataset) -> bool:
    """Name the values read as missing, and ask about a doubtful column. False while it works."""
    if study.file.sample:
        return True
    names = study.cached("doubtful", dataset, partial(doubtful_columns, dataset))
    weigh = partial(weigh_doubts, dataset, names, FOLDS, SEED)
    if (doubts := study.cached_job("doubts", dataset, weigh) if names else []) is None:
        return False
    _offer_values_back(study, dataset)
    for doubt in doubts[:1]:
        key = study.key(f"kind:{doubt.name}")
        strip(
            study.view,
            f"Are the numbers in {quoted(doubt.name)} quantities, or codes for categories?",
            reply(study.view, f"Quantities (AUC {number(doubt.as_number, 2)})", {key: "number"}),
            reply(
                study.view, f"Categories (AUC {number(doubt.as_category, 2)})", {key: "category"}
            ),
        )
    return True


def ask_if_known_in_time(study: Study, dataset: TableDataset, comparison: Comparison) -> None:
    """Ask about a column that carries much of the score. The verdict does not wait for this."""
    view, find = study.view, partial(dominant_features, dataset, comparison, report_progress)
    if study.file.sample:
        return
    with view.without_progress_bar():
        found = view.cached(study.key("dominant"), comparison, find, background=True) or []
    for feature in found:
        known, use = (study.key(f"{start}:{feature.name}") for start in ("known", "use"))
        if known not in view.query.values:
            scores = number(feature.auc_with, 2), number(feature.auc_without, 2)
            strip(
                view,
                f"Is {quoted(feature.name)} known when the decision is made?",
                reply(view, f"Yes, keep it (AUC {scores[0]})", {known: "1"}),
                reply(view, f"No, leave it out (AUC {scores[1]})", {use: "0"}),
            )
            return


def _ask_for_target(study: Study) -> None:
    assert study.table is not None
    frame, names = study.table.frame, study.likely_targets[:MAX_TARGETS]
    offers = study.cached("offers", study.table, lambda: [describe_target(frame, n) for n in names])
    replies = [
        reply(
            study.view,
            join(tag("b", name), tag("span", _classes(offer))),
            {study.key("target"): name},
        )
        for name, offer in zip(names, offers, strict=True)
    ]
    more = " The Target list has every column." * (len(names) < frame.shape[1])
    hint = f"The table does not make it plain. The likeliest columns come first.{more}"
    _panel(study.view, "Which column do you want to predict?", hint, replies)


def _ask_for_class(study: Study) -> None:
    offer, key = study.offer, study.key("positive")
    options = list(class_options(offer))
    rows = sum(offer.classes.values())
    replies = []
    for option in sorted(options, key=lambda o: -offer.classes.get(o[1:], rows))[:MAX_CLASSES]:
        if option.startswith("="):
            name, count = option[1:], offer.classes[option[1:]]
            detail = f"{counted(count, 'row')}, against the other {rows - count:,}"
        else:
            name, detail = f"{label_text(offer.cut)} or more", "You can move this cut afterwards."
        replies.append(reply(study.view, join(tag("b", name), tag("span", detail)), {key: option}))
    hint = f"It has {len(offer.classes):,} classes, and the model tells one group from the rest."
    hint += " The Positive class list has more." * (len(options) > MAX_CLASSES)
    _panel(study.view, f"Which values of {quoted(study.target)} are positive?", hint, replies)


def _classes(offer: TargetChoice) -> str:
    if not offer.classes:
        return "a measurement, to be cut in two"
    commonest = sorted(offer.classes.items(), key=lambda item: -item[1])
    parts = [
        f"{quoted(name)} in {counted(rows, 'row')}" for name, rows in commonest[:SHOWN_CLASSES]
    ]
    rest = len(commonest) - SHOWN_CLASSES
    return ", ".join(parts) + f" and {rest:,} more" * (rest > 0)


def _offer_values_back(study: Study, dataset: TableDataset) -> None:
    codes = study.missing_codes(dataset.variables)
    if not codes:
        return
    named = [f"{values} in {quoted(name)}" for name, values in codes.items()][:SHOWN_COLUMNS]
    if rest := len(codes) - len(named):
        named.append(f"values in {counted(rest, 'more column')}, which the Data tab lists")
    kept = {study.key(f"keep:{name}"): "1" for name in codes}
    text = f"Read as missing, since they look like codes or slips: {'; '.join(named)}."
    strip(study.view, text, reply(study.view, "Keep these values", kept))


def _offered(view: View) -> dict[str, dict[str, str]]:
    return view.state("replies", dict)


def reply(view: View, label: str, settings: dict[str, str], *, main: bool = False) -> str:
    """A button that makes these settings. It is named for them, so a late click makes no others."""
    name = f"reply:{zlib.crc32(repr(settings).encode())}"
    _offered(view)[name] = settings
    return button(name, label, main=main)


def strip(view: View, text: str, *replies: str, kind: str = "column-question") -> None:
    view.add(tag("div", tag("p", text), *replies, class_=kind), "main")


def _panel(view: View, question: str, hint: str, replies: list[str]) -> None:
    parts = tag("h2", question), tag("p", hint), tag("div", *replies)
    view.add(tag("div", *parts, class_="target-question"), "main")

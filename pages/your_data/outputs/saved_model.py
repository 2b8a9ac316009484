"""A model.json dropped on the page: alone it scores files, and with its table it resumes."""

from dataclasses import dataclass

from core import InputError
from core.imbalance import METHODS
from core.persistence.schema import FORMAT
from core.tables.frames.classifier import Classifier
from core.utils.messages import counted, listed, quoted
from core.verdict import written_threshold
from ui.controls.markup import tag
from ui.controls.query_state import PRIVATE
from ui.data.sources import UPLOAD
from ui.framework.view import View

from ..goal import restore_choices
from ..uploads import show_banner, take_second, uploads_of
from . import second_file
from .downloads import offer
from .files import model_files
from .record import digest

IS_OPEN = PRIVATE + "model"  # The browser keeps this, and so knows of a model that has gone.
GONE = "The model file has gone from the server's memory. Drop it here again."


@dataclass(eq=False)
class OpenedModel:
    """`resuming` is the content of the table that is being read, to resume the study with."""

    classifier: Classifier | None = None
    name: str = ""
    resuming: bytes | None = None
    message: str = ""


def take(view: View) -> OpenedModel:
    """Take a model out of the inbox, and send a table that follows it to be scored or resumed."""
    model, inbox = view.state("model", OpenedModel), view.session_state.inbox
    if view.pressed("dismiss-model"):
        model.message = ""
    if view.pressed("close-model"):
        _close(view, model)
    for uploader in [name for name, file in inbox.items() if _is_model(*file)]:
        _open(view, model, *inbox.pop(uploader))
    if model.classifier is None or model.resuming is not None:
        return model
    if table := inbox.pop("table", None):
        is_its_own = digest(table[1]) == model.classifier.saved.table_digest
        inbox["table" if is_its_own else "second"] = table
        model.resuming = table[1] if is_its_own else None
    elif view.pressed("resume") and (file := uploads_of(view).to_score or uploads_of(view).file):
        model.resuming = file.data
        if file is not uploads_of(view).file:
            inbox["table"] = file.name, file.data
        take_second(view, None)
    return model


def settle(view: View, model: OpenedModel) -> Classifier | None:
    """Once files are admitted, resume if the table has opened. Gives a model that stands alone."""
    view.state("model", lambda: model)  # A new table clears what the session held.
    uploads = uploads_of(view)
    if model.classifier and model.resuming is not None:
        if uploads.file and uploads.file.data is model.resuming:
            restore_choices(view, model.classifier.saved.choices)
            view.query.set("data", UPLOAD)
            model.message = f"The study was resumed with the choices in {quoted(model.name)}."
            model.classifier = model.resuming = None
            view.query.clear(IS_OPEN)
        elif uploads.arriving is None:
            model.resuming = None
    if model.classifier:
        view.query.set(IS_OPEN, True)
    elif view.query.values.pop(IS_OPEN, None):
        model.message = GONE
    if model.message:
        show_banner(view, model.message, {}, "dismiss-model")
    return model.classifier


def draw(view: View, name: str, classifier: Classifier) -> None:
    saved, uploads = classifier.saved, uploads_of(view)
    method = METHODS[saved.method].label if saved.method in METHODS else saved.method
    about = (
        f"It needs {counted(len(saved.features), 'column')}: {listed(classifier.features)}. It was "
        f"trained by {quoted(method)}, and predicts positive from a probability of "
        f"{written_threshold(saved.threshold)}."
    )
    headline = (
        f"{quoted(name)} predicts {quoted(saved.target.name)} = {quoted(saved.target.positive)}."
    )
    view.add(tag("div", tag("h2", headline), tag("p", about), class_="verdict"), "main")
    offer(view, model_files(lambda: classifier))
    if second_file.ask(view):
        second_file.draw(view, classifier, classifier)
    else:
        view.heading("On new rows")
        second_file.show_promises(view, classifier, {})
    if file := uploads.to_score or uploads.file:
        view.button("resume", f"Resume the study with {quoted(file.name)}")
    view.button("close-model", "Close the model")
    view.notice(
        "Drop a file to score it. Drop the table that trained this model to resume its study."
    )


def _is_model(name: str, data: bytes) -> bool:
    return name.lower().endswith(".json") or FORMAT.encode() in data[:100]


def _open(view: View, model: OpenedModel, name: str, data: bytes) -> None:
    """A file that is refused leaves everything as it was."""
    try:
        classifier = Classifier.from_json(data, name)
    except InputError as error:
        model.message = f"{error} A table must be a CSV or Excel file."
        return
    model.classifier, model.name, model.resuming, model.message = classifier, name, None, ""
    if (file := uploads_of(view).file) and uploads_of(view).digest == classifier.saved.table_digest:
        model.resuming = file.data


def _close(view: View, model: OpenedModel) -> None:
    model.classifier = model.resuming = None
    view.query.clear(IS_OPEN)
    take_second(view, None)

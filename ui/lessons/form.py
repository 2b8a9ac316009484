"""The editor's panel. scripts/course.js reports each `data-field` as it is edited."""

from collections.abc import Mapping

from ui.controls.markup import dropdown, join, tag
from ui.controls.widgets import button
from ui.framework.view import View

from . import conditions, names, settings, text
from .library import MINE, Library, library_of
from .loader import MAX_CONDITIONS, MAX_LABEL_LENGTH, MAX_TEXT_LENGTH
from .model import LETTERS, Lesson


def panel(view: View, path: str) -> str:
    library = library_of(view)
    if not library.editing:
        return ""
    mine = library.courses[MINE]
    rows = [
        tag(
            "li",
            _row(library, step, index),
            tag("p", library.mistakes[step.id], class_="mistake", id=f"mistake-{step.id}")
            if step.id in library.mistakes
            else "",
            _form(view, path, step) if step.id == library.editing else "",
            id=f"mine-{step.id}",
        )
        for index, step in enumerate(mine.steps.values())
    ]
    close = button("mine:close", "✕", aria_label="Close the editor")
    question = "Delete every step of your course? Save it as a file first if you want to keep it."
    return tag(
        "section",
        tag("div", tag("h2", "My course"), close, class_="line"),
        tag(
            "div",
            button("mine:add", "Add this view", main=True, disabled=not path),
            button(f"course:{MINE}", "Run", disabled=not rows),
            button(None, "Save file", data_course="save", disabled=not rows),
            button("mine:undo", "Undo", disabled=not library.undo),
            button("mine:new", "New", data_confirm=question, disabled=not rows),
            class_="line tools",
        ),
        tag(
            "div",
            _input("course-title", "Course title", mine.title),
            _input("course-language", "Language", mine.language, placeholder="en, zh, es"),
            class_="line",
        ),
        tag("ol", *rows),
        id="editor",
        aria_label="My course",
        data_step=library.editing,
    )


def _row(library: Library, step: Lesson, index: int) -> str:
    number, is_last = index + 1, index + 1 == len(library.courses[MINE].steps)
    label = join(f"{number}. ", text.typeset(step.title or step.question))
    is_open = "true" if step.id == library.editing else "false"
    return tag(
        "div",
        button(f"mine:open:{step.id}", label, aria_expanded=is_open),
        button(f"mine:up:{step.id}", "↑", aria_label=f"Move step {number} up", disabled=not index),
        button(
            f"mine:down:{step.id}", "↓", aria_label=f"Move step {number} down", disabled=is_last
        ),
        button(f"mine:delete:{step.id}", "✕", aria_label=f"Delete step {number}"),
        class_="line",
    )


def _form(view: View, path: str, step: Lesson) -> str:
    is_here = path == step.page
    offered = names.offered(view, path) if is_here else {}
    letters = {letter: letter for letter in LETTERS[: len(step.choices)] + step.correct}
    correct = dropdown({"": "None"} | letters, step.correct, data_field="correct")
    invitation = "Quote a number in the answer"
    quote = dropdown({"": f"{invitation}…"} | offered, "", data_quote=True, aria_label=invitation)
    changes = ", ".join(names.of(view, path, f"setting.{key}") for key in step.reveal)
    return tag(
        "div",
        _input("title", "Title", step.title),
        _area("question", "Question (LaTeX goes between $ signs)", step.question),
        _area("choices", "Choices, one on each line", "\n".join(step.choices), rows=3),
        tag("label", tag("span", "Correct choice"), correct, class_="line"),
        _area("answer", "Answer", step.answer),
        quote,
        _preview(view, step),
        tag("p", "Record the view as it is now:"),
        tag(
            "div",
            button("mine:scene", "For the question", disabled=not path),
            button("mine:reveal", "For the answer", disabled=not is_here),
            class_="line tools",
        ),
        tag("p", f"The answer changes: {changes}." if changes else "", class_="prose"),
        _controls(view, step) if is_here else "",
        _task(step, offered) if is_here else "",
        class_="step",
        id=f"form-{step.id}",
    )


def _preview(view: View, step: Lesson) -> str:
    texts = [step.question, *step.choices, step.answer_from(settings.values(view))]
    lines = [tag("p", text.typeset(each), dir="auto") for each in texts if each]
    is_plain = not any(sign in "".join([*texts, step.answer]) for sign in "${")
    return tag("div", *lines, class_="preview", hidden=is_plain)


def _controls(view: View, step: Lesson) -> str:
    labels = settings.hideable(view)
    shown = labels if step.controls is None else step.controls
    boxes = [
        tag(
            "label",
            tag("input", type="checkbox", value=key, checked=key in shown),
            "Tabs" if key == "tab" else label,
        )
        for key, label in labels.items()
    ]
    ticks = tag("div", *boxes, data_field="controls", class_="ticks")
    return tag("details", tag("summary", "Controls to show"), ticks)


def _task(step: Lesson, offered: Mapping[str, str]) -> str:
    stated = [parts for each in step.goal if (parts := conditions.parse(each))]
    rows = [
        tag(
            "div",
            dropdown(
                {"": "Remove" if name else "Add a condition…"}
                | ({name: name} if name else {})
                | dict(offered),
                name,
                aria_label="Number to check",
            ),
            dropdown(names.SIGNS, comparison, aria_label="Comparison"),
            tag("input", type="text", value=other, aria_label="Value", placeholder="90%"),
            class_="line condition",
        )
        for name, comparison, other in [*stated, ("", ">=", "")][:MAX_CONDITIONS]
    ]
    return tag(
        "details",
        tag("summary", "Make it a task that checks itself"),
        tag("p", "It is solved when all of these hold. A task has no choices.", class_="prose"),
        tag("div", *rows, data_field="goal"),
        _area("hint", "Hint", step.hint),
    )


def _input(field: str, label: str, value: str, **attributes: object) -> str:
    attributes |= {"data_field": field, "maxlength": MAX_LABEL_LENGTH, "dir": "auto"}
    box = tag("input", type="text", value=value, **attributes)
    return tag("label", tag("span", label), box, class_="field")


def _area(field: str, label: str, value: str, rows: int = 2) -> str:
    box = tag("textarea", value, data_field=field, rows=rows, maxlength=MAX_TEXT_LENGTH, dir="auto")
    return tag("label", tag("span", label), box, class_="field")

"""The Experiments menu: the current course's steps, the other courses, and a teacher's tools."""

from ui.controls.markup import join, tag
from ui.controls.widgets import button
from ui.framework.view import View

from . import text
from .guide import Place, places
from .library import BUILT_IN, MINE, Library, library_of
from .loader import MAX_COURSE_LENGTH, MAX_LABEL_LENGTH


def menu(view: View, path: str) -> str:
    library = library_of(view)
    key = library.current
    listed = [p for p in places(library, key) if key != BUILT_IN or p.step.page == path]
    others = [
        _item(f"course:{other}", text.typeset(library.title(other)))
        for other, course in library.courses.items()
        if course.steps and (other != key or not listed)
    ]
    parts = (
        tag("h2", text.typeset(library.title(key))) if listed else "",
        *(_step(library, place) for place in listed),
        *_progress(library),
        tag("h2", "Courses"),
        *others,
        button(None, "Open a course file…", data_course="choose", data_limit=MAX_COURSE_LENGTH),
        tag("h2", "For teachers"),
        _item("mine:add", "Add to my course") if path else "",
        _item("mine:edit", "Edit my course") if library.courses[MINE].steps else "",
        _item("mine:copy", "Copy this course into mine") if key != MINE else "",
    )
    opener = button(None, "Experiments", popovertarget="experiments")
    return join(opener, tag("div", *parts, id="experiments", popover=True))


def error(view: View) -> str:
    message = library_of(view).error
    dismiss = button(None, "✕", data_course="dismiss", aria_label="Dismiss")
    return (
        tag("div", tag("p", message), dismiss, id="course-error", role="alert") if message else ""
    )


def _item(name: str, label: str) -> str:
    return button(name, label, popovertarget="experiments")


def _step(library: Library, place: Place) -> str:
    step = place.step
    number = "" if place.course == BUILT_IN else f"{place.index + 1}. "
    is_solved = step.goal and library.progress.is_done(step)
    tick = tag("span", " ✓", role="img", aria_label="solved") if is_solved else ""
    return _item(place.button, join(number, text.typeset(step.title or step.question), tick))


def _progress(library: Library) -> list[str]:
    course = library.courses[library.current]
    if library.current == BUILT_IN and not any(map(library.progress.of, course.steps.values())):
        return []
    name = tag("input", type="text", id="student", maxlength=MAX_LABEL_LENGTH, autocomplete="name")
    question = "Clear your answers and solutions in this course?"
    return [
        tag("h2", "My progress"),
        tag("p", library.progress.score(course)),
        tag("label", tag("span", "Your name"), name, class_="field"),
        tag(
            "div",
            button(None, "Download summary", data_course="summary"),
            button("progress:clear", "Clear progress", data_confirm=question),
            class_="row",
        ),
    ]

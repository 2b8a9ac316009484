"""The strip above a page: a step's question and choices, or its task, and then its answer."""

from ui.controls.markup import join, strong, tag
from ui.controls.query_state import QueryState
from ui.controls.widgets import button
from ui.framework.view import View

from . import names, settings, text
from .conditions import is_met
from .guide import CHOICE, Place, is_revealed
from .library import BUILT_IN, FILE, SERVED, library_of
from .model import LETTERS, Lesson

MOVED_AWAY = "The controls have moved away from this experiment, so its answer may not apply."
NOT_HERE = "This link is to a course that is not open here. Open its file from Experiments."


def show(view: View, place: Place, *, is_fresh: bool) -> None:
    """Call it once the page has stated its facts. `is_fresh`: the scene has just been set."""
    library, step = library_of(view), place.step
    if is_fresh and place.course != BUILT_IN and not (view.refresh_after or view.presenting):
        library.warnings[step.fingerprint] = settings.scene_warning(view, step)
    view.query.flag("answer")
    body, action = _task(view, place) if step.goal else _question(view, place)
    if warning := library.warnings.get(step.fingerprint):
        body = join(body, tag("span", f"Step {place.index + 1}: {warning}.", class_="mistake"))
    title = join(text.typeset(step.title), "." if _needs_a_stop(step.title) else "")
    heading = strong(f"{place.index + 1}/{len(place.steps)} ", title, " ")
    language = library.courses[place.course].language or None
    is_last = not place.moved(+1) and not view.presenting
    view.regions["lesson"] = [
        tag("p", heading, body, aria_live="polite", lang=language, dir="auto"),
        action,
        button(None, "Summary", popovertarget="experiments") if is_last else "",
        button("earlier", "‹", aria_label="Previous experiment", disabled=not place.moved(-1)),
        button("next", "›", aria_label="Next experiment", disabled=not place.moved(+1)),
        button("leave", "✕", aria_label="Leave the experiment"),
    ]


def show_without_a_step(view: View, path: str) -> None:
    library = library_of(view)
    if "course" in view.query.values:
        leave = button("leave", "✕", aria_label="Leave the experiment")
        view.regions["lesson"] = [tag("p", NOT_HERE, class_="late"), leave]
    elif not path and library.current in (SERVED, FILE):
        title = strong(text.typeset(library.title(library.current)))
        start = button(f"course:{library.current}", "Start the course", main=True)
        view.regions["lesson"] = [tag("p", title), start]


def _needs_a_stop(title: str) -> bool:
    return title[-1:].isascii() and title[-1:] not in "?!.:"


def _question(view: View, place: Place) -> tuple[str, str]:
    step, values, progress = place.step, settings.values(view), library_of(view).progress
    letters = list(LETTERS[: len(step.choices)])
    picked = view.query.option(CHOICE, letters, "") if letters else ""
    if not is_revealed(view) or (view.refresh_after and not step.holds(values)):
        must_choose = bool(letters and not picked and not view.presenting)
        why = "Choose an answer first" if must_choose else None
        reveal = button("reveal", "Reveal", main=True, disabled=must_choose, title=why)
        asked = join(text.typeset(step.question), " ", _choices(step, picked))
        return asked, reveal if step.has_reveal else ""
    if letters:
        progress.note(step, **({"choice": picked} if picked else {"shown": "1"}))
    if step.claims and not step.holds(values):
        return MOVED_AWAY, button(place.button, "Set the scene", main=True)
    picked = picked or ("" if view.presenting else progress.of(step).get("choice", ""))
    answer = text.typeset(step.answer_from(values))
    if not step.claims and settings.moved(view, step):
        answer = join(answer, " ", tag("i", MOVED_AWAY))
    wrong = join(" Often said, and wrong: “", text.typeset(step.misconception), "”")
    myth = tag("span", wrong, class_="prose") if step.misconception else ""
    return join(_verdict(step, picked), answer, myth), button(place.button, "Again")


def _choice(step: Lesson, letter: str) -> str:
    return join(strong(letter), " ", text.typeset(step.choices[LETTERS.index(letter)]))


def _choices(step: Lesson, picked: str) -> str:
    boxes = [
        tag(
            "label",
            tag("input", type="radio", name=CHOICE, value=letter, checked=letter == picked),
            _choice(step, letter),
        )
        for letter in LETTERS[: len(step.choices)]
    ]
    group = {"role": "radiogroup", "aria_label": "Your answer"}
    return tag("span", *boxes, class_="choices", **group) if boxes else ""


def _verdict(step: Lesson, picked: str) -> str:
    marks = []
    if picked and picked != step.correct and picked in LETTERS[: len(step.choices)]:
        style, sign = ("wrong", "✗ ") if step.correct else ("", "")
        marks.append(_mark(style, f"{sign}You chose ", _choice(step, picked)))
    if step.correct and step.correct in LETTERS[: len(step.choices)]:
        chose = "You chose " if picked == step.correct else ""
        marks.append(_mark("right", f"✓ {chose}", _choice(step, step.correct)))
    return join(*marks)


def _mark(style: str, *words: str) -> str:
    return join(tag("span", *words, class_=f"mark {style}"), " ")


def _task(view: View, place: Place) -> tuple[str, str]:
    step, values, progress = place.step, settings.values(view), library_of(view).progress
    again = button(place.button, "Again")
    if fixed := settings.moved_though_hidden(view, step):
        label = names.of(view, step.page, f"setting.{fixed[0]}")
        changed = f"“{label}” has changed, but this task holds it fixed."
        return changed, button(place.button, "Set the scene", main=True)
    met = [is_met(condition, values) for condition in step.goal]
    goals = [names.describe(view, step.page, condition) for condition in step.goal]
    is_solved = all(met) and view.error is None
    if is_revealed(view):
        progress.note(step, shown="1")
    elif is_solved:
        # The link names no step: whoever opens it needs no course, and gets no credit.
        link = f"{step.page}?{QueryState(settings.of(view)).link()}"
        progress.note(step, numbers="; ".join(goals), link=link)
    marks = [
        _mark("right" if is_right else "", "✓ " if is_right else "○ ", goal)
        for is_right, goal in zip(met, goals, strict=True)
    ]
    if is_solved:
        words: str = join(
            strong("Solved. "), text.typeset(step.answer_from(values) or step.question)
        )
    else:
        words = text.typeset(step.question)
        marks += [_mark("right", "Solved earlier")] if progress.is_done(step) else []
    hint = join(
        button(None, "Hint", popovertarget="hint"),
        tag("div", tag("p", text.typeset(step.hint)), id="hint", popover=True),
    )
    return join(words, tag("span", *marks, class_="goals")), join(hint if step.hint else "", again)

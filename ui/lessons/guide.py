"""Moving through a course: setting a step's scene, revealing its answer, and going back."""

from dataclasses import dataclass

from ui.derivations.lines import LENGTHS, turn
from ui.framework.view import View

from . import course
from .library import BUILT_IN, FILE, Library, library_of
from .model import Lesson

CHOICE = "_choice"  # The letter that the student has picked. It stays out of links.
BEGIN = "_begin"  # Marks a link that names a step, until that step's course is at hand.


@dataclass(frozen=True)
class Place:
    """A step in one of the library's courses."""

    course: str
    steps: list[Lesson]
    index: int

    @property
    def step(self) -> Lesson:
        return self.steps[self.index]

    @property
    def button(self) -> str:
        """The name of the press that opens it."""
        return f"lesson:{'' if self.course == BUILT_IN else self.course + ':'}{self.step.id}"

    @property
    def scene(self) -> dict[str, str]:
        named = {} if self.course == BUILT_IN else {"course": self.course}
        return {**named, "lesson": self.step.id, **self.step.scene}

    def moved(self, by: int) -> "Place | None":
        index = self.index + by
        return Place(self.course, self.steps, index) if 0 <= index < len(self.steps) else None


def places(library: Library, key: str) -> list[Place]:
    steps = list(library.courses[key].steps.values()) if key in library.courses else []
    return [Place(key, steps, index) for index in range(len(steps))]


def with_scene(query: dict[str, str]) -> dict[str, str]:
    """A link that names only a step, or only a course, gets the scene that goes with it."""
    if not set(query) <= {"course", "lesson", "present"}:
        return query
    if "course" in query:
        return query | {BEGIN: "1"}
    lesson = course().get(query.get("lesson", ""))
    return lesson.scene | query if lesson else query


def is_revealed(view: View) -> bool:
    return view.query.values.get("answer") == "1"


def follow(view: View, path: str) -> Place | None:
    """Act on a course's buttons and keys before the page is drawn. Returns the open step."""
    library, here = library_of(view), _open_step(view, path)
    if wanted := _asked_for(view, library, here):
        library.trail.clear()
        go(view, path, wanted.step.page, wanted.scene)
    elif view.pressed("advance") and (here or "course" not in view.query.values):
        _advance(view, path, here)
    elif view.pressed("previous"):
        _go_back(view, path, here)
    elif here and view.pressed("reveal"):
        view.start_over(_revealed(here, view.query.values))
    elif view.pressed("leave"):
        view.query.clear("course", "lesson", "answer", CHOICE, BEGIN)
    if here := _open_step(view, path):
        library.current = here.course
    return here


def go(view: View, path: str, page: str, settings: dict[str, str]) -> None:
    settings = {key: text for key, text in settings.items() if key != "present"}
    if page == path:
        view.start_over(settings)
        view.query.read.pop("line", None)  # It was read to turn the derivation that is now left.
    else:
        view.session_state.queries[page] = settings
        view.destination = page


def _open_step(view: View, path: str) -> Place | None:
    key = view.query.values.get("course", BUILT_IN)
    every = places(library_of(view), key)
    if not every:  # The browser may be about to hand the course over, so the link stays whole.
        return None
    here = {place.step.id: place for place in every if place.step.page == path}
    place = here.get(view.query.option("lesson", here, ""))
    if place is None and BEGIN not in view.query.values:
        view.query.clear("course")
    return place


def _asked_for(view: View, library: Library, here: Place | None) -> Place | None:
    """The step that a link, a menu or an arrow button names."""
    linked = view.query.values.get("course") if BEGIN in view.query.values else None
    if linked is None and not view.has_press:
        return None
    for key in library.courses:
        every = places(library, key)
        if key == linked and here:
            return here
        refused = key == FILE and library.error  # The file before it is not what was asked for.
        if every and (key == linked or (view.pressed(f"course:{key}") and not refused)):
            unsolved = (p for p in every if not (p.step.goal and library.progress.is_done(p.step)))
            return next(unsolved, every[0])
        if pressed := next((place for place in every if view.pressed(place.button)), None):
            return pressed
    by = view.pressed("next") - view.pressed("earlier")
    return here.moved(by) if here and by else None


def _advance(view: View, path: str, here: Place | None) -> None:
    if turn(view, path):
        return
    library, before = library_of(view), dict(view.query.values)
    if here and here.step.has_reveal and not is_revealed(view):
        page, settings = path, _revealed(here, before)
    else:
        every = places(library, library.current)
        first = next((place for place in every if place.step.page == path), every[0])
        following = here.moved(+1) if here else first
        if following is None:
            return
        page, settings = following.step.page, following.scene
    library.trail[_position(settings)] = path, before
    go(view, path, page, settings)


def _go_back(view: View, path: str, here: Place | None) -> None:
    """Undo one Page Down: to the very view that it left or, after a jump, to the one before."""
    if left := library_of(view).trail.get(_position(view.query.values)):
        go(view, path, *left)
    elif here and is_revealed(view):
        go(view, path, path, here.scene | _last_line(here.step))
    elif not turn(view, path) and here and (earlier := here.moved(-1)):
        settings = earlier.scene | _last_line(earlier.step)
        if earlier.step.has_reveal:
            settings = _revealed(earlier, settings)
        go(view, path, earlier.step.page, settings)


def _revealed(place: Place, settings: dict[str, str]) -> dict[str, str]:
    """With no claims to check it by, an answer is only known to be true of its own scene."""
    kept = {key: text for key, text in settings.items() if place.step.claims or key == CHOICE}
    scene = {} if place.step.claims else place.scene | _last_line(place.step)
    return kept | scene | place.step.reveal | {"answer": "1"}


def _position(settings: dict[str, str]) -> tuple[str, ...]:
    line = settings.get("line", "1") if settings.get("tab") == "derivation" else ""
    return (*(settings.get(key, "") for key in ("course", "lesson", "answer")), line)


def _last_line(step: Lesson) -> dict[str, str]:
    is_derivation = step.scene.get("tab") == "derivation"
    return {"line": str(LENGTHS.get(step.page, 1))} if is_derivation else {}

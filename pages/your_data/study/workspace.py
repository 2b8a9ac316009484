"""The settings and results that belong to one file."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from ui.controls.markup import tag
from ui.controls.query_state import PRIVATE, as_text
from ui.framework.view import View
from ui.plotting.formats import significant

from ..file import File

T = TypeVar("T")


class Workspace:
    """A view, with its keys and its cache kept private if the file is an upload."""

    def __init__(self, view: View, file: File) -> None:
        self.view, self.file = view, file
        self.prefix = "" if file.sample else PRIVATE

    def key(self, name: str) -> str:
        """An upload's keys stay out of the URL, and its results apart from a sample's."""
        return self.prefix + name

    def keys(self, *starts: str) -> list[str]:
        """The keys of this file's settings that begin in one of these ways."""
        starts = tuple(map(self.key, starts))
        return [key for key in self.view.query.values if key.startswith(starts)]

    def cached(self, name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
        """`view.cached`, with a sample's results shared."""
        return self.view.cached(self.key(name), inputs, compute, shared=bool(self.file.sample))

    def cached_job(self, name: str, inputs: Hashable, compute: Callable[[], T]) -> T | None:
        """Keep a result that takes a moment for a sample, but may take long for an upload."""
        shared = bool(self.file.sample)
        return self.view.cached(
            self.key(name), inputs, compute, shared=shared, background=not shared
        )

    def field(self, key: str, label: str, low: float, high: float, default: float) -> float:
        """A number box that says so, until its next change, when it cannot take what was typed."""
        view, typed = self.view, self.view.query.values.get(key, "")
        value = view.field(key, label, low, high, default)
        rejected: dict[str, float | None] = view.state("rejected", dict)
        if view.changed(key):
            rejected[key] = value if not _is_between(typed, low, high) else None
        if rejected.get(key) == value:
            text = (
                f"It takes {significant(low)} to {significant(high)}, so {as_text(value)} is used."
            )
            view.add(tag("p", text, class_="retyped", role="alert"), "controls")
        return value


def _is_between(text: str, low: float, high: float) -> bool:
    try:
        return low <= float(text) <= high
    except ValueError:
        return False

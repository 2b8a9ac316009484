"""The controls. Each call draws one, ties it to a key of the settings and returns its value."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from .events import Event, Pointer
from .markup import dropdown, tag
from .query_state import QueryState, as_text
from .slider_value import SliderValue

T = TypeVar("T")
Region = Literal["tabs", "lesson", "controls", "more", "main", "player", "notice", "readout"]
STOPS_PER_DECADE = 10


@dataclass(frozen=True)
class Control:
    """What a key accepts. Tests and the manual's list of link parameters are driven by it."""

    label: str
    options: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    multiple: bool = False


class Controls:
    """The input half of a view: settings, what the user just did, and the controls drawn."""

    def __init__(self, query: QueryState, events: Sequence[Event]) -> None:
        self.query = query
        self.controls: dict[str, Control] = {}
        self.regions: dict[Region, list[str]] = defaultdict(list)
        self._events = events
        self._region: Region | None = None
        self._row: list[str] | None = None

    @property
    def is_interacting(self) -> bool:
        """Whether the user has just moved any control, or is dragging on a plot."""
        return self.is_dragging or any(event.kind == "set" for event in self._events)

    @property
    def is_dragging(self) -> bool:
        """Whether the latest input came from a slider, or from a pointer that is still down."""
        if not self._events:
            return False
        latest = self._events[-1]
        if latest.pointer:
            return latest.pointer.phase != "up"
        control = self.controls.get(latest.name)
        return latest.kind == "set" and control is not None and control.limits is not None

    def changed(self, *keys: str) -> bool:
        """Whether the user has just moved one of these controls."""
        return any(event.kind == "set" and event.name in keys for event in self._events)

    def pressed(self, name: str) -> bool:
        return any(event.kind == "press" and event.name == name for event in self._events)

    @property
    def has_press(self) -> bool:
        return any(event.kind == "press" for event in self._events)

    def strokes(self, name: str) -> list[Pointer]:
        """Where the pointer has been on a handle or surface since the last drawing."""
        return [event.pointer for event in self._events if event.pointer and event.name == name]

    def dragged(self, name: str) -> Pointer | None:
        """Where a handle or surface is being held now, if it is."""
        return next(reversed(self.strokes(name)), None)

    def follow(self, name: str, x: str = "", y: str = "", *, places: int = 2) -> None:
        """While a handle is held, move the controls with the keys `x` and `y` to where it is."""
        if pointer := self.dragged(name):
            for key, place in ((x, pointer.x), (y, pointer.y)):
                if key:
                    self.query.set(key, round(place, places))

    @contextmanager
    def inside(self, region: Region) -> Iterator[None]:
        """Put what is drawn here in another part of the page: "more" is for secondary controls."""
        outer, self._region = self._region, region
        try:
            yield
        finally:
            self._region = outer

    @contextmanager
    def row(self) -> Iterator[None]:
        """Put the controls drawn here side by side."""
        self._row = []
        try:
            yield
        finally:
            pieces, self._row = self._row, None
            self.add(tag("div", *pieces, class_="row"), "controls")

    def add(self, html: str, region: Region) -> None:
        """Add markup to the open row or region, or else to `region`."""
        (self.regions[self._region or region] if self._row is None else self._row).append(html)

    def slider(
        self,
        key: str,
        label: str,
        low: float,
        high: float,
        default: float,
        step: float = 0.01,
        shown: str | None = None,
    ) -> float:
        """A slider that acts while it moves. `shown` is a format for its value, like "{:.0%}".

        The value can also be typed, and then need not be a multiple of `step`.
        """
        value = self.query.number(key, low, high, default, integer=isinstance(step, int))
        self._range(key, label, (low, high), shown, min=low, max=high, step=step, value=value)
        return value

    def int_slider(
        self, key: str, label: str, low: int, high: int, default: int, step: int = 1
    ) -> int:
        """A slider of whole numbers."""
        return int(self.slider(key, label, low, high, default, step))

    def log_slider(
        self, key: str, label: str, low: float, high: float, default: float, *, zero: bool = False
    ) -> float:
        """A slider over several powers of ten. With `zero`, its left end is exactly 0."""
        stops = _log_stops(low, high, zero)
        value = self.query.number(key, stops[0], high, default, integer=False)
        nearest = min(range(len(stops)), key=lambda position: abs(stops[position] - value))
        position = {"min": 0, "max": len(stops) - 1, "value": nearest}
        self._range(key, label, (stops[0], high), None, data_stops=_listed(stops), **position)
        return value

    def field(self, key: str, label: str, low: float, high: float, default: float) -> float:
        """A box to type a number in."""
        value = self.query.number(key, low, high, default, integer=False)
        self.controls[key] = Control(label, limits=(low, high))
        limits = {"min": low, "max": high, "step": "any"}
        box = tag("input", type="number", name=key, value=as_text(value), **limits)
        self._labelled(key, tag("span", label), box)
        return value

    def select(self, key: str, label: str, options: Mapping[str, str], default: str) -> str:
        """A drop-down list. `options` maps each value in the URL to its wording."""
        value = self._option(key, label, options, default)
        self._labelled(key, tag("span", label), dropdown(options, value, name=key))
        return value

    def choice(self, key: str, label: str, options: Mapping[str, str], default: str) -> str:
        """A few options, all in sight, of which one is on."""
        value = self._option(key, label, options, default)
        self._group(key, label, "radio", options, [value])
        return value

    def int_choice(self, key: str, label: str, values: Iterable[int], default: int) -> int:
        """A choice of whole numbers."""
        return int(self.choice(key, label, {str(n): str(n) for n in values}, str(default)))

    def multiselect(
        self, key: str, label: str, options: Mapping[str, str], default: Collection[str]
    ) -> list[str]:
        """A few options, all in sight, of which any may be on."""
        chosen = self.query.subset(key, options, default)
        self.controls[key] = Control(label, tuple(options), multiple=True)
        self._group(key, label, "checkbox", options, chosen)
        return chosen

    def tabs(self, options: Mapping[str, str]) -> str:
        """The page's tabs; the first is the default. Draw only the one that is returned."""
        with self.inside("tabs"):
            return self.choice("tab", "View", options, next(iter(options)))

    def choose_tab(self, tabs: Mapping[str, tuple[str, T]]) -> T:
        """`tabs`, given each one's label and the function that draws it. Returns that function."""
        return tabs[self.tabs({key: label for key, (label, _) in tabs.items()})][1]

    def switch(self, key: str, label: str, default: bool = False) -> bool:
        value = self.query.flag(key, default)
        self.controls[key] = Control(label, ("0", "1"))
        box = tag("input", type="checkbox", role="switch", name=key, checked=value)
        self._labelled(key, box, tag("span", label), kind="switch")
        return value

    def button(self, name: str, label: str, *, main: bool = False, disabled: bool = False) -> bool:
        """A button. To act before the controls above it are drawn, ask `pressed` first."""
        self.add(button(name, label, main=main, disabled=disabled), "controls")
        return self.pressed(name)

    def _option(self, key: str, label: str, options: Collection[str], default: str) -> str:
        self.controls[key] = Control(label, tuple(options))
        return self.query.option(key, options, default)

    def _range(
        self, key: str, label: str, limits: tuple[float, float], shown: str | None, **track: object
    ) -> None:
        self.controls[key] = Control(label, limits=limits)
        value = SliderValue(float(self.query.read[key]), shown)
        text = value.text(in_full=self.changed(key))
        named = {"name": key, "aria_label": label, "aria_valuetext": text}
        parts = tag("input", type="range", **named, **track), value.box(key, label, text)
        self._labelled(key, tag("span", label), *parts, kind="slider")

    def _labelled(self, key: str, *parts: str, kind: str = "field") -> None:
        self.add(tag("label", *parts, class_=kind, id=f"control-{key}"), "controls")

    def _group(
        self, key: str, label: str, kind: str, options: Mapping[str, str], on: Collection[str]
    ) -> None:
        chips = (
            tag("label", tag("input", type=kind, name=key, value=v, checked=v in on), text)
            for v, text in options.items()
        )
        group = tag("fieldset", tag("legend", label), *chips, class_="chips", id=f"control-{key}")
        self.add(group, "controls")


def button(name: str | None, label: str, *, main: bool = False, **attributes: object) -> str:
    """The markup of a button that reports a press under `name`. With None, it stays silent."""
    style = "main" if main else None
    return tag("button", label, type="button", data_press=name, class_=style, **attributes)


@lru_cache(maxsize=64)
def _log_stops(low: float, high: float, zero: bool) -> tuple[float, ...]:
    first, last = (round(STOPS_PER_DECADE * math.log10(end)) for end in (low, high))
    inner = (float(f"{10 ** (step / STOPS_PER_DECADE):.2g}") for step in range(first + 1, last))
    return (*([0.0] if zero else []), low, *inner, high)


@lru_cache(maxsize=64)
def _listed(stops: tuple[float, ...]) -> str:
    return " ".join(f"{stop:g}" for stop in stops)

"""What a page draws on. A page is a function of a view, with no Streamlit in it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from markupsafe import escape

from .controls import Controls, Region, button
from .events import Event
from .figures.figure import Figure
from .files import File
from .markup import table, tag
from .settings import Settings

if TYPE_CHECKING:
    from .sources import Source

T = TypeVar("T")


@dataclass
class Memory:
    """All that the server holds for one user. It goes when the user does."""

    upload: "Source | None" = None
    inbox: dict[str, File] = field(default_factory=dict)  # by uploader, until a page takes them
    settings: dict[str, dict[str, str]] = field(default_factory=dict)  # by page
    kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)


class View(Controls):
    """Controls on the left, figures in the middle, numbers on the right, a sentence below."""

    def __init__(self, settings: Settings, events: Sequence[Event], memory: Memory) -> None:
        super().__init__(settings, events)
        self.memory = memory
        self.presenting = settings.flag("present")
        self.figures: list[dict[str, Any]] = []
        self.captions: list[list[str]] = []
        self.playback: dict[str, Any] | None = None
        self.facts: dict[str, float | str] = {}  # Numbers that a lesson may quote and check.
        self.uploaders: dict[str, str] = {}  # Their labels, by name. Streamlit draws them.
        self.refresh_after: float | None = None  # Seconds until the page is drawn again, unasked.
        self.destination: str | None = None  # The path of a page to move to.

    def keep(self, name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
        """This user's last result under `name`, computed again only when `inputs` change."""
        kept = self.memory.kept.get(name)
        if kept is None or kept[0] != inputs:
            kept = self.memory.kept[name] = (inputs, compute())
        result: T = kept[1]
        return result

    def has(self, name: str, inputs: Hashable) -> bool:
        """Whether `keep` would give its result with no work."""
        return name in self.memory.kept and self.memory.kept[name][0] == inputs

    def start_over(self, values: dict[str, str]) -> None:
        """Replace every setting but presenter mode."""
        self.settings.values = values | ({"present": "1"} if self.presenting else {})

    def show(self, *figures: Figure, grid: str = "", columns: str = "", rows: str = "") -> None:
        """Figures side by side, or laid out by letters: "a b / a c" puts a beside b over c."""
        letters = "abcdefghijkl"[: len(figures)]
        areas = [row.split() for row in (grid or " ".join(letters)).split("/")]
        cells = [
            tag("div", class_="plot", style=f"grid-area:{letter}", **self._mount(figure))
            for letter, figure in zip(letters, figures, strict=True)
        ]
        template = " ".join(f"'{' '.join(row)}'" for row in areas)
        style = (
            f"--areas:{template};--columns:{columns or '1fr ' * len(areas[0])};"
            f"--rows:{rows or '1fr ' * len(areas)};--row-count:{len(areas)}"
        )
        self.add(tag("div", *cells, class_="figures", style=style), "main")

    def thumbnail(self, figure: dict[str, Any]) -> str:
        """The markup of a small, still copy of a figure that was shown on another view."""
        self.figures.append({**figure, "thumbnail": True})
        return tag("div", class_="plot", id=f"plot-{len(self.figures) - 1}", aria_hidden="true")

    def uploader(self, name: str, label: str, region: Region) -> None:
        """Room to drop a file, which arrives in the memory's inbox under `name`."""
        self.uploaders[name] = label
        self.add(
            tag("div", tag("b", label), tag("div", id=f"slot-{name}"), class_="upload"), region
        )

    def notice(self, *text: str, warning: bool = False) -> None:
        """The one plain sentence that says what to notice, or what is wrong."""
        self.add(tag("p", *text, class_="warning" if warning else None), "notice")

    def heading(self, text: str) -> None:
        self.add(tag("h2", text), "readout")

    def formula(self, *lines: str) -> None:
        """Lines of mathematics, with the current numbers in them."""
        self.add(tag("div", *(tag("div", line) for line in lines), class_="formula"), "readout")

    def table(
        self, head: Sequence[str], rows: Sequence[Sequence[str]], *, marked: int | None = None
    ) -> None:
        self.add(table(head, rows, marked=marked), "readout")

    def prose(self, *text: str, region: Region = "readout") -> None:
        """An explanation, which presenter mode puts away."""
        self.add(tag("p", *text, class_="prose"), region)

    def player(self, labels: Sequence[str], rate: float, *, start: int = -1) -> int:
        """Play, step and scrub through frames, one for each label, at `rate` frames a second.

        The browser plays them with no help from the server: figures give their traces a
        `window`, and text comes from `by_frame`. Returns the frame that the player rests on.
        """
        last = len(labels) - 1
        frame = int(self.settings.number("step", -1, 1e6, start, whole=True))
        frame = last if frame < 0 else min(frame, last)
        self.playback = {"last": last, "frame": frame, "rate": rate, "play": False}
        key = partial(button, data_player=True)
        keys = (
            key("back", "◀", aria_label="Step back", aria_keyshortcuts="ArrowLeft"),
            key("play", "Play", main=True, id="play", aria_keyshortcuts="Space"),
            key("forward", "▶", aria_label="Step forward", aria_keyshortcuts="ArrowRight"),
            tag("input", type="range", id="scrub", min=0, max=last, aria_label="Step"),
            self.by_frame(labels),
        )
        self.regions["player"] = list(keys)
        return frame

    def play(self) -> None:
        """Start the player from its first frame."""
        if self.playback:
            self.playback["play"] = True

    def by_frame(self, texts: Sequence[str]) -> str:
        """Markup that shows one of `texts`, following the player."""
        self.captions.append([str(escape(text)) for text in texts])
        return tag("span", data_caption=len(self.captions) - 1)

    def _mount(self, figure: Figure) -> dict[str, object]:
        self.figures.append(figure.spec(large=self.presenting))
        pressable = figure.pressable is not None
        return {
            "id": f"plot-{len(self.figures) - 1}",
            "role": "figure",
            "aria_label": figure.alt,
            "aria_describedby": "plot-keys" if pressable else None,
            "tabindex": 0 if pressable else None,
        }


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    summary: str
    draw: Callable[[View], None]

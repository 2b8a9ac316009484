"""Colours and shapes. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from functools import cache

import numpy as np

INK = "#1b1f27"
PAPER = "#ffffff"
GRID = "#e6e9ee"
MUTED = "#6b7380"
ACCENT = "#8a4fd3"  # Whatever can be dragged.
IN_THE_DARK = {
    INK: "#e9edf3",
    PAPER: "#11151c",
    GRID: "#272e3a",
    MUTED: "#98a1af",
    ACCENT: "#b78cf0",
}

BLUE, ORANGE, GREEN, PINK = "#1f83c4", "#e68a00", "#009e73", "#cc79a7"
SKY, RED, OLIVE, BROWN = "#56b4e9", "#d55e00", "#a39a14", "#a0694b"
MIST = "#ccd2dc"  # A neutral that shows in light and dark.

# Class 0 is the negative class, and class 1 the positive one.
CLASS_COLORS = (BLUE, ORANGE, GREEN, PINK, BROWN, SKY)
CLASS_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross")
CLASS_GLYPHS = ("●", "▲", "■", "◆", "▼", "✚")
SERIES_COLORS = (BLUE, RED, GREEN, PINK, ORANGE, SKY, OLIVE, BROWN, MUTED, INK)

ColorScale = list[tuple[float, str]]


def faded(color: str, opacity: float) -> str:
    """A see-through colour. Use it on the hues, which are the same in light and dark."""
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity:g})"


@cache
def blend(colors: tuple[str, ...], share: float) -> str:
    """The colour that lies a `share` of the way along a run of hues."""
    channels = np.array([list(bytes.fromhex(color[1:])) for color in colors]).T
    stops = np.linspace(0, 1, len(colors))
    return "#" + bytes(round(np.interp(share, stops, channel)) for channel in channels).hex()


# From class 0's colour, through the bare page at one half, to class 1's.
PROBABILITY_SCALE: ColorScale = [
    (0.0, faded(BLUE, 0.3)),
    (0.499, faded(BLUE, 0)),
    (0.501, faded(ORANGE, 0)),
    (1.0, faded(ORANGE, 0.3)),
]

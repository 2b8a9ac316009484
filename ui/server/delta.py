"""A scene as its differences from the one before, since most of it stays the same in a drag."""

import json

# Where a piece begins: at a JSON object, or at a tag such as div, label or td.
OPENINGS = ("{", "<d", "<l", "<t")


class DeltaEncoder:
    """Writes each text as a JSON list: a string is new, and [start, stop] is a slice of the last.

    The texts are JSON objects in ASCII, so that JavaScript counts their characters alike.
    """

    def __init__(self) -> None:
        self._last = ""
        self._starts: dict[str, int] = {}

    def encode(self, content: bytes) -> bytes:
        text, starts, position = content.decode("ascii"), {}, 0
        parts: list[str | list[int]] = []
        run: list[int] = []
        for piece in _pieces(text):
            if run and self._last.startswith(piece, run[1]):
                run[1] += len(piece)
            elif (start := self._starts.get(piece)) is not None:
                parts.append(run := [start, start + len(piece)])
            else:
                parts.append(piece)
                run = []
            starts[piece], position = position, position + len(piece)
        self._last, self._starts = text, starts
        return json.dumps(parts, separators=(",", ":")).encode()


def _pieces(text: str) -> list[str]:
    for opening in OPENINGS:
        text = text.replace(opening, f"\n{opening}")  # JSON has no line break of its own.
    return text.split("\n")[1:]

"""Small pieces of HTML. A plain string is always escaped, so users' text stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ui.plotting.palette import CLASS_COLORS, CLASS_GLYPHS, INK

_SPECIAL = re.compile("[&<>'\"]")


def tag(element: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `class_` gives class, `aria_label` aria-label; None and False are left out."""
    written = f"<{element}"
    for name, value in attributes.items():
        if value is not None and value is not False:
            written += f' {_spelled(name)}="{"" if value is True else _escaped(value)}"'
    if element in ("input", "br"):
        return Markup(f"{written}>")
    return Markup(f"{written}>{''.join(map(_escaped, children))}</{element}>")


@cache
def _spelled(attribute: str) -> str:
    return attribute.rstrip("_").replace("_", "-")


def _escaped(value: object) -> str:
    """Few values have anything to escape, and looking is quicker than making a Markup."""
    if type(value) is Markup or (type(value) is str and not _SPECIAL.search(value)):
        return value
    return str(value) if type(value) in (int, float) else escape(value)


def join(*pieces: str) -> Markup:
    """Text and markup in a row. (An f-string would turn the markup back into text.)"""
    return Markup("".join(map(_escaped, pieces)))


def strong(*text: str) -> Markup:
    return tag("b", *text)


def swatch(color: str, name: str, glyph: str = "━") -> Markup:
    """A name, after the mark that stands for it in the figures."""
    style = None if color == INK else f"color:{color}"  # Ink follows the theme, as text does.
    return join(tag("span", glyph, style=style, aria_hidden="true"), "\u00a0", name)


def class_name(label: int, name: str) -> Markup:
    return swatch(CLASS_COLORS[label], name, CLASS_GLYPHS[label])


def table(
    head: Sequence[str], rows: Iterable[Sequence[str]], *, marked: int | None = None
) -> Markup:
    """A table whose first column names the rows. Row number `marked` stands out."""
    header = [tag("th", name, scope="col") if name else tag("td") for name in head]
    body = [
        tag(
            "tr",
            tag("th", row[0], scope="row"),
            *(tag("td", cell) for cell in row[1:]),
            class_="marked" if position == marked else None,
        )
        for position, row in enumerate(rows)
    ]
    return tag("table", tag("thead", tag("tr", *header)) if head else "", tag("tbody", *body))


def dropdown(options: Mapping[str, str], chosen: str, **attributes: object) -> Markup:
    items = (tag("option", text, value=v, selected=v == chosen) for v, text in options.items())
    return tag("select", *items, **attributes)


def scroller(content: str, label: str) -> Markup:
    """Something that may be larger than its place, reachable from the keyboard."""
    return tag("div", content, class_="scroller", tabindex=0, role="region", aria_label=label)


def code(source: str, label: str) -> Markup:
    """Python source, coloured. Pygments escapes it."""
    coloured = Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
    return scroller(tag("pre", tag("code", coloured)), label)

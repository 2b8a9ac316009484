"""The type, margins and legend that every figure shares, and how presenter mode enlarges them."""

from typing import Any

from .palette import INK, PAPER

Trace = dict[str, Any]

FONT = '"Source Sans", "Source Sans Pro", sans-serif'
LARGE_TYPE = 1.35  # In presenter mode type grows less than lines do, to leave room for the plot.


def base_layout(title: str, legend: bool, scale: float) -> dict[str, Any]:
    """`title` must already be plain text."""
    size = 13 * scale
    heading = {"text": f"<b>{title}</b>" if title else "", "font": {"size": size + 1}}
    return {
        "font": {"family": FONT, "size": size, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "title": heading | {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 5}},
        "margin": {"t": 8 + size * (1.5 * bool(title) + 1.9 * legend), "r": 12},
        "showlegend": legend,
        "legend": {
            **{"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "tracegroupgap": 0},
            **{"itemclick": False, "itemdoubleclick": False, "bgcolor": "rgba(0,0,0,0)"},
            "traceorder": "normal",  # Or the handles' legend group would put each entry on a row.
        },
        "hovermode": "closest",
    }


def enlarged(trace: Trace) -> Trace:
    """The trace with thicker lines, bigger markers and larger labels."""
    sizes = (("line", "width", 1.5), ("marker", "size", 1.35), ("textfont", "size", 1.35))
    return trace | {
        part: trace[part] | {size: trace[part][size] * factor}
        for part, size, factor in sizes
        if part in trace
    }

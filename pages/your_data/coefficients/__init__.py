"""The Coefficients tab, and its table and figures for the downloads."""

from .choices import Choices, read_choices
from .for_download import chosen_table, report_section
from .tab import draw

__all__ = ["Choices", "chosen_table", "draw", "read_choices", "report_section"]

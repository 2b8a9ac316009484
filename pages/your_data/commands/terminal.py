"""What both commands need: a file from the disk, and a progress bar."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from core.model_selection.cross_validation import Progress
from core.tables.limits import MAX_BYTES, check_bytes
from core.utils.messages import quoted
from pages.your_data.file import LABELS, File


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It shows only on a terminal."""
    layout = "{percentage:3.0f}% |{bar:30}| {desc}"
    with tqdm(total=1.0, bar_format=layout, leave=False, disable=None) as bar:

        def show(share: float, doing: str) -> None:
            bar.n = share
            bar.set_description_str(doing)

        yield show


def read_file(path: Path) -> File:
    check_bytes(path.stat().st_size, MAX_BYTES, f"{quoted(path.name)} is")
    return File(path.name, path.read_bytes())


def reading_choices(options: Namespace) -> dict[str, str]:
    return {name: str(value) for name in LABELS if (value := getattr(options, name)) is not None}

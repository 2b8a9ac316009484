"""`logit-lab site`: write a site that any file host can serve."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from core import InputError
from ui.lessons.library import read_course

from . import layout, packages, python

MARK = b'<meta name="generator" content="Logit Lab">'
DONE = """\
Wrote the site, of {megabytes:.1f} MB, to {folder}
To try it: python -m http.server --bind 127.0.0.1 --directory {quoted}"""


def main(arguments: Sequence[str]) -> None:
    """`arguments` are those that follow `site`. Exits with one line if it cannot be done."""
    parser = argparse.ArgumentParser(
        prog="logit-lab site",
        description="Write a static site, in which the teaching pages run in the browser.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write it")
    parser.add_argument("--course", type=Path, metavar="FILE", help="a course for every visitor")
    options = parser.parse_args(arguments)
    try:
        size = build(options.folder, options.course)
    except InputError as error:
        sys.exit(f"{parser.prog}: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"{parser.prog}: {error.filename or options.folder}: {error.strerror}.")
    print(DONE.format(megabytes=size / 1e6, folder=options.folder, quoted=f'"{options.folder}"'))


def build(folder: Path, course: Path | None = None) -> int:
    """Writes the site, over an earlier one if there is one. Gives its size in bytes."""
    course_text = _checked_course(course) if course else None
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    _check_room(folder, ["index.html", layout.FOLDER])  # Before the slow part too.
    runtime = python.prepare(packages.pyodide(), packages.wheels(), course_text)
    files = layout.site_files(runtime, packages.plotly())
    _check_room(folder, [name for name in files if name.endswith(".html")])
    if (folder / layout.FOLDER).exists():
        shutil.rmtree(folder / layout.FOLDER)
    # The pages come first: they mark the folder, so a build that is cut short can be run again.
    python.write(dict(sorted(files.items(), key=lambda file: layout.FOLDER in file[0])), folder)
    return sum(map(len, files.values()))


def _checked_course(path: Path) -> bytes:
    read_course(path)
    return path.read_bytes()


def _check_room(folder: Path, names: Sequence[str]) -> None:
    """Refuses to replace anything that an earlier build did not write."""
    for path in (folder / name for name in names):
        page = folder / "index.html" if path.name == layout.FOLDER else path
        if path.exists() and not (page.is_file() and MARK in page.read_bytes()):
            raise InputError(f"{path} is in the way. Move it, or name another folder.")

"""Fetching the site's packages by name, through the user's own npm and pip, into a cache."""

import hashlib
import re
import sys
import tarfile
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from core import InputError

from .programs import node_program, run

PYODIDE = "pyodide@314.0.7"
PYODIDE_SHA256 = "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
# Without maps and 3D, which the pages do not use, it starts in a fraction of the time.
PLOTLY = "plotly.js-cartesian-dist-min@4.1.1"
PLOTLY_SHA256 = "c5f9a84666b97e571a04de689e09319869e60900e265c89eac2f71d0b5a0de88"
WHEELS = Path(__file__).with_name("wheels.txt")
WHEEL_TAGS = (
    *("--python-version=3.14", "--implementation=cp", "--abi=cp314"),
    *("--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"),
)
ADVICE = "Check the network, and the registry that {0} is set to use."


def pyodide() -> dict[str, bytes]:
    return _npm_files("Pyodide", PYODIDE, PYODIDE_SHA256)


def plotly() -> bytes:
    return _npm_files("Plotly", PLOTLY, PLOTLY_SHA256)["plotly-cartesian.min.js"]


def wheels() -> list[Path]:
    return _cached(re.findall(r"sha256:(\w+)", WHEELS.read_text(encoding="utf-8")), _pip_download)


def _npm_files(title: str, package: str, sha256: str) -> dict[str, bytes]:
    """A package's files, by their names alone."""
    (path,) = _cached([sha256], partial(_npm_pack, title, package))
    with tarfile.open(path) as archive:
        files = ((member, archive.extractfile(member)) for member in archive)
        return {Path(member.name).name: file.read() for member, file in files if file}


def _cached(hashes: list[str], fetch: Callable[[str], None]) -> list[Path]:
    """The files with these hashes. Each is kept under its hash, and checked at every use."""
    cache = user_cache_path("logit-lab", appauthor=False, ensure_exists=True)
    paths = [cache / name for name in hashes]
    if not all(map(_is_intact, paths)):
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            fetch(folder)
            for fetched in Path(folder).iterdir():
                if (name := _sha256(fetched)) not in hashes:
                    raise InputError(f"The registry's {fetched.name} is not the pinned file.")
                fetched.replace(cache / name)
    return paths


def _is_intact(path: Path) -> bool:
    return path.is_file() and _sha256(path) == path.name


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _npm_pack(title: str, package: str, folder: str) -> None:
    options = "--ignore-scripts", "--fetch-retries=0", "--pack-destination", folder
    failure = f"{title} could not be fetched. {ADVICE.format('npm')}"
    run(failure, node_program("npm"), "pack", package, *options)


def _pip_download(folder: str) -> None:
    options = "--no-deps", "--only-binary=:all:", "--require-hashes", "--retries=1", "--no-input"
    command = sys.executable, "-m", "pip", "download", *options, *WHEEL_TAGS
    failure = f"The wheels could not be fetched. {ADVICE.format('pip')}"
    run(failure, *command, "--requirement", WHEELS, "--dest", folder)

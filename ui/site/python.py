"""The site's Python: Pyodide, its standard library, and one bundle of the wheels and the pages."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from core import InputError
from ui.framework.host import FAULT

from .programs import node_program, run

Files = dict[str, bytes]  # By their paths, written with slashes.

ROOT = Path(__file__).parents[2]
SOURCES = ("core/**/*.py", "ui/**/*.py", "ui/**/*.toml", "pages/**/*.py", "sample_data/*")
SERVER_SIDE = ("core/tables/", "core/persistence/", "ui/server/", "ui/site/", "pages/your_data/")
# In the wheels and the standard library: folders, and what a page can have no use for.
UNUSED = re.compile(
    r"/$|/tests/|\.(pyi|pxd|h|c|a)$|-linux-gnu\.so$|/RECORD$|^numpy/(f2py|testing|random/_examples)/"
    r"|^pygments/lexers/(?!(__init__|_mapping|python)\.py)"
    r"|^(_pyrepl|pydoc_data|unittest|multiprocessing|xmlrpc|wsgiref)/|^encodings/(cp|mac_|iso)(?!437)"
)


@dataclass(frozen=True)
class Opening:
    """A page as a newcomer finds it."""

    path: str
    title: str
    summary: str
    scene: str


@dataclass(frozen=True)
class Runtime:
    scripts: Files
    downloads: Files  # What worker.js asks for.
    openings: list[Opening]


def prepare(pyodide: Files, wheels: Iterable[Path], course: bytes | None) -> Runtime:
    packages = _own_files() | ({} if course is None else {"course.toml": course})
    for wheel in wheels:
        packages |= _unzipped(wheel.read_bytes())
    openings, compiled_stdlib, compiled_packages = _rehearse(pyodide, packages)
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    scripts = {
        "pyodide.js": pyodide["pyodide.mjs"],  # Not every host knows what .mjs is.
        "pyodide-lock.js": f"export default {json.dumps(lock)};".encode(),
    }
    downloads = {
        "python": pyodide["pyodide.asm.wasm"],
        "emscripten": pyodide["pyodide.asm.mjs"],
        "stdlib": _zipped(_with_bytecode(_unzipped(pyodide["python_stdlib.zip"]), compiled_stdlib)),
        "packages": _bundled(_with_bytecode(packages, compiled_packages)),
    }
    return Runtime(scripts, downloads, openings)


def _with_bytecode(files: Files, bytecode: Files) -> Files:
    return {name: data for name, data in files.items() if f"{name}c" not in bytecode} | bytecode


def _own_files() -> Files:
    found = _read(ROOT, *SOURCES)
    return {name: data for name, data in found.items() if not name.startswith(SERVER_SIDE)}


def _rehearse(pyodide: Files, packages: Files) -> tuple[list[Opening], Files, Files]:
    """Runs the pages in Node, because only Pyodide's own Python can write its bytecode."""
    scripts = {
        "python.mjs": (ROOT / "ui/frontend/transports/python.js").read_bytes(),
        "rehearse.mjs": Path(__file__).with_name("rehearse.mjs").read_bytes(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder, results = Path(scratch), Path(scratch, "results")
        write(pyodide | scripts | {"packages": _bundled(packages)}, folder)
        results.mkdir()
        failure = "The pages did not run under Pyodide, which needs Node.js 20 or later."
        run(failure, node_program("node"), folder / "rehearse.mjs")
        openings = [
            Opening(**each) for each in json.loads((results / "openings.json").read_bytes())
        ]
        if failed := [opening.title for opening in openings if FAULT in opening.scene]:
            raise InputError(f"The page “{failed[0]}” cannot be drawn under Pyodide.")
        return openings, _read(results / "stdlib", "**/*"), _read(results / "packages", "**/*")


def write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _read(folder: Path, *patterns: str) -> Files:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not UNUSED.search(name)}


def _zipped(files: Files) -> bytes:
    """With no compression: the whole compresses better than its parts, and the browser is quick."""
    with io.BytesIO() as buffer:
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(name), data)
        return buffer.getvalue()


def _bundled(files: Files) -> bytes:
    """As python.js reads it, several times as fast as Pyodide would unpack an archive."""
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])

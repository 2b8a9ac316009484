"""The site's files: a page at each address, and one folder of all that they load."""

import gzip
import hashlib
import json
from importlib.resources import files as package_files
from pathlib import Path
from string import Template
from urllib.parse import quote

from markupsafe import escape

from ui.controls.markup import join, tag
from ui.server import assets

from .python import Files, Opening, Runtime

FOLDER = "lab-files"
HERE = Path(__file__).parent
SERVER_ONLY = ("streamlit", "connection.js", "upload.js", "plotly")
WORKER_ONLY = ("worker.js", "python.js")
# The layout is made for the type that comes with Streamlit.
FONTS = {"Source Sans": "SourceSansVF-Upright", "Source Code Pro": "SourceCodeVF-Upright"}
FONT_FACE = (
    '@font-face {{ font-family: "{}"; font-weight: 200 900; font-display: swap; src: url({}); }}\n'
)


def site_files(runtime: Runtime, plotly: bytes) -> Files:
    frontend = {
        name: path.read_bytes()
        for name, path in assets.FILES.items()
        if not name.startswith(SERVER_ONLY)
    }
    scripts = {name: data for name, data in frontend.items() if name.endswith(".js")}
    python = {f"{name}.bin": _compressed(data) for name, data in runtime.downloads.items()}
    loaded = {
        "all.css": b"".join(data for name, data in frontend.items() if name.endswith(".css")),
        "plotly.bin": _compressed(plotly),
        **{f"opening-{page.path}.json": page.scene.encode() for page in runtime.openings},
        **scripts,
        **runtime.scripts,
        **python,
        **_fonts(),
    }
    # The address changes with the content, so that no cache mixes two versions.
    folder = f"{FOLDER}/{hashlib.sha256(b''.join(loaded.values())).hexdigest()[:12]}"
    shared = {
        "files": folder,
        "icon": f"data:image/svg+xml,{quote(frontend['icon.svg'])}",
        "style": (HERE / "shell.css").read_text(encoding="utf-8"),
        "links": join(*map(_link, runtime.openings)),
        "scripts": json.dumps([name for name in scripts if name not in WORKER_ONLY]),
        "python_bytes": sum(map(len, python.values())),
    }
    return {
        **{f"{folder}/{name}": data for name, data in loaded.items()},
        **{f"{page.path}/index.html".lstrip("/"): _page(page, shared) for page in runtime.openings},
    }


def _page(page: Opening, shared: dict[str, object]) -> bytes:
    template = Template((HERE / "page.html").read_text(encoding="utf-8"))
    words = {"title": escape(_title(page)), "summary": escape(page.summary)}
    return template.substitute(shared | words, path=page.path).encode()


def _title(page: Opening) -> str:
    return f"{page.title} · Logit Lab" if page.path else page.title


def _link(page: Opening) -> str:
    return tag(
        "a", page.title if page.path else "Home", data_path=page.path, data_title=_title(page)
    )


def _fonts() -> Files:
    static = Path(str(package_files("streamlit"))) / "static"
    found = [(name, path) for name in FONTS for path in static.rglob(f"{FONTS[name]}*.woff2")]
    faces = "".join(FONT_FACE.format(name, path.name) for name, path in found)
    return {"fonts.css": faces.encode(), **{path.name: path.read_bytes() for _, path in found}}


def _compressed(data: bytes) -> bytes:
    """To be named .bin, because some hosts would have the browser unpack a .gz by itself."""
    return gzip.compress(data, compresslevel=6, mtime=0)

"""Files that are made when their link is clicked, at an address that only their user knows.

Streamlit's download button does not suit private data on a shared server. Its address is a hash
of part of the content, and any user's next two updates delete the file, fetched or not.
"""

import secrets
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from core import InputError

from ..markup import tag
from ..view import View

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Disposition": "attachment",
    "Content-Encoding": "identity",  # Compressing a large file would stall every other user.
}
PIECE = 1 << 20  # Bytes. The socket keeps its own copies of what it has yet to send.
GONE = "This download is no longer on offer. Open the Downloads tab again."


class _Shelf:
    """One user's offers. It is found by its secret for as long as their memory holds it."""

    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe(24)
        self.makers: dict[str, Callable[[], bytes]] = {}
        self.one_at_a_time = threading.Lock()
        _shelves[self.secret] = self


_shelves: WeakValueDictionary[str, _Shelf] = WeakValueDictionary()


def link(view: View, file_name: str, label: str, make: Callable[[], bytes]) -> str:
    """The markup of a link that saves what `make` returns. `make` must not refer to the view."""
    shelf = view.keep("downloads", None, _Shelf)
    shelf.makers[file_name] = make
    address = f"/download/{shelf.secret}/{file_name}"
    return tag("a", label, href=address, download=file_name, class_="download")


def _serve(request: Request) -> Response:
    shelf = _shelves.get(request.path_params["secret"])
    make = shelf.makers.get(request.path_params["name"]) if shelf else None
    if shelf is None or make is None:
        return PlainTextResponse(GONE, status_code=404)
    try:
        with shelf.one_at_a_time:
            content = memoryview(make())
    except InputError as refusal:
        return PlainTextResponse(str(refusal), status_code=422)
    pieces = (content[start : start + PIECE] for start in range(0, len(content), PIECE))
    headers = HEADERS | {"Content-Length": str(len(content))}
    return StreamingResponse(pieces, headers=headers, media_type="application/octet-stream")


ROUTES = [Route("/download/{secret}/{name}", _serve)]

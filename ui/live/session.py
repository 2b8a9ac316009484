"""One user's time on the server: what they hold, and the answer to each of their inputs."""

import logging
import secrets
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .. import scene
from ..events import parse_events
from ..figures.serial import to_json
from ..view import Memory, Page, View

FAULT = "Logit Lab could not draw this view. Your settings are kept: change one, or press Reset."


@dataclass
class Session:
    streamlit_id: str
    pages: Mapping[str, Page]
    token: str = field(default_factory=secrets.token_urlsafe)  # Known only to this user's window.
    memory: Memory = field(default_factory=Memory)
    last_seen: float = field(default_factory=time.monotonic)
    _drawings: int = 0
    _turn: threading.Lock = field(default_factory=threading.Lock)

    def answer(self, path: str, message: Mapping[str, Any] | None) -> tuple[View, bytes]:
        """Draw a page as it was left or, given a message, after the input in it.

        A message carries the settings that it applies to, so it can safely be sent twice.
        """
        page = self.pages[path]
        with self._turn:
            values, events = self.memory.settings.get(path, {}), []
            if message is not None:
                values = {str(key): str(text) for key, text in message["settings"].items()}
                events = parse_events(message["events"])
            view = scene.open_view(values, events, self.memory)
            try:
                scene.draw(page, view)
                content = self._pack(page, view, message)
            except Exception:  # The browser awaits an answer, and the user needs the controls.
                logging.getLogger(__name__).exception("Drawing /%s failed", path)
                view.figures, view.playback = [], None
                view.regions["main"] = view.regions["player"] = []
                view.notice(FAULT, warning=True)
                content = self._pack(page, view, message)
            self.memory.settings[path] = view.settings.values
        return view, content

    def _pack(self, page: Page, view: View, message: Mapping[str, Any] | None) -> bytes:
        self._drawings += 1
        envelope = {
            "token": self.token,
            "serial": self._drawings,
            "answers": message and message["id"],
        }
        return to_json(scene.scene(page, view) | envelope).encode()


SESSIONS: dict[str, Session] = {}  # By token.

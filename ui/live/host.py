"""The link to Streamlit: its navigation, each user's memory, and the fragment that redraws."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from .. import scene
from ..events import Event, parse_events
from ..figures.serial import to_json
from ..lessons import course, guide
from ..view import Memory, Page, View
from . import upkeep
from .assets import ADDRESS

LOADER = f"""
const {{ default: show }} = await import(location.origin + "{ADDRESS}/stage.js");
export default show;
"""
FAULT = "Logit Lab could not draw this view. Your settings are kept: change one, or press Reset."


def run(pages: Sequence[Page]) -> None:
    """Show the navigation, and the page that the address names."""
    component = st.components.v2.component("stage", js=LOADER, isolate_styles=False)
    entries: dict[str, Any] = {}
    for page in pages:
        entries[page.path] = st.Page(
            partial(_arrive, page, component, entries),
            title=page.title if page.path else "Home",
            url_path=page.path or "home",
            default=not page.path,
        )
    st.navigation(list(entries.values()), position="top").run()


def memory() -> Memory:
    """This user's memory."""
    if "memory" not in st.session_state:
        st.session_state.memory = Memory()
        upkeep.watch(st.session_state.memory)
    found: Memory = st.session_state.memory
    return found


def _arrive(page: Page, component: Any, entries: dict[str, Any]) -> None:
    """Take the settings from the URL if it has any, and else from the last visit to the page."""
    query, saved = st.query_params.to_dict(), memory().settings
    last_path, last_query = st.session_state.get("arrival", (None, None))
    if (page.path, query) != (last_path, last_query):
        st.session_state.arrival = (page.path, query)
        if query:
            saved[page.path] = _settings_from(query)
        elif last_path is not None:
            presenting = saved.get(last_path, {}).get("present", "0")
            saved[page.path] = saved.get(page.path, {}) | {"present": presenting}
    _redraw(page, component, entries)


def _settings_from(query: dict[str, str]) -> dict[str, str]:
    """A link that names only an experiment gets that experiment's scene."""
    lesson = course().get(query.get("lesson", ""))
    if lesson and set(query) <= {"lesson", "present"}:
        return guide.scene_of(lesson) | query
    return query


@st.fragment
def _redraw(page: Page, component: Any, entries: dict[str, Any]) -> None:
    key = f"stage-{page.path}"
    message = st.session_state.get(key, {}).get("input")
    values, events = _take(message, page)
    view = _draw(page, values, events)
    memory().settings[page.path] = view.settings.values
    st.session_state.answered = message and message["id"]
    if view.destination in entries:
        st.switch_page(entries[view.destination])
    content = scene.scene(page, view) | {"answers": st.session_state.answered}
    component(key=key, data=to_json(content).encode(), on_input_change=lambda: None)
    if view.natives:
        with st.container(key="native"):
            for draw_native in view.natives:
                draw_native()


def _take(message: dict[str, Any] | None, page: Page) -> tuple[dict[str, str], list[Event]]:
    """The settings to draw with, and the input not yet acted on.

    A message carries the settings that it applies to, so a restarted server loses nothing.
    """
    if message is None or message["id"] == st.session_state.get("answered"):
        return memory().settings.get(page.path, {}), []
    values = {str(key): str(text) for key, text in message["settings"].items()}
    return values, parse_events(message["events"])


def _draw(page: Page, values: dict[str, str], events: list[Event]) -> View:
    view = scene.open_view(values, events, memory())
    try:
        scene.draw(page, view)
    except Exception:  # The browser waits for an answer, and the user needs the controls back.
        logging.getLogger(__name__).exception("Drawing /%s failed", page.path)
        view.notice(FAULT, warning=True)
    return view

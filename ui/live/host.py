"""The link to Streamlit: its navigation, its session, and the fragment that holds the stage."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..lessons import course, guide
from ..settings import PRIVATE
from ..view import Page
from .assets import ADDRESS
from .session import SESSIONS, Session
from .uploads import draw_uploader

LOADER = f"""
const {{ default: show }} = await import(location.origin + "{ADDRESS}/stage.js");
export default show;
"""


def run(pages: Sequence[Page]) -> None:
    """Show the navigation, and the page that the address names."""
    if "session" not in st.session_state:
        context = get_script_run_ctx()
        session = Session(context.session_id if context else "", {p.path: p for p in pages})
        st.session_state.session = SESSIONS[session.token] = session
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


def _arrive(page: Page, component: Any, entries: dict[str, Any]) -> None:
    """Take the settings from the URL if it has any, and else from the last visit to the page."""
    query, saved = st.query_params.to_dict(), st.session_state.session.memory.settings
    last_path, last_query = st.session_state.get("arrival", (None, None))
    if (page.path, query) != (last_path, last_query):
        st.session_state.arrival = (page.path, query)
        if query:
            # What describes an upload is never in the URL, so it outlasts going back or forward.
            private = {k: v for k, v in saved.get(page.path, {}).items() if k.startswith(PRIVATE)}
            saved[page.path] = _settings_from(query) | private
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
    is_new = message is not None and message["id"] != st.session_state.get(f"answered-{key}")
    if is_new:
        st.session_state[f"answered-{key}"] = message["id"]
    view, content = st.session_state.session.answer(page.path, message if is_new else None)
    if view.destination in entries:
        st.switch_page(entries[view.destination])
    component(key=key, data=content, on_input_change=lambda: None)
    if view.uploaders:
        with st.container(key="native"):
            for name, label in view.uploaders.items():
                draw_uploader(name, label)

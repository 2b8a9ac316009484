"""Taking a user's file from the browser, with no copy on disk or left behind in Streamlit."""

from collections.abc import Callable
from functools import partial
from weakref import WeakMethod

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from ..markup import tag
from ..view import View

Receiver = Callable[[str, bytes], None]  # A method, given the file's name and content.

# Starlette moves any upload over 1 MB to a temporary file. A limit of 0 means never.
MultiPartParser.spool_max_size = 0


def uploader(view: View, name: str, label: str, receive: Receiver) -> str:
    """The markup of a place for Streamlit's uploader, which the style sheet lays over it."""
    # Streamlit can keep a widget's callback long after its user has left, and so the file too.
    view.natives.append(partial(_draw, name, label, WeakMethod(receive)))
    return tag("div", tag("b", label), tag("div", id=f"slot-{name}"), class_="upload")


def _draw(name: str, label: str, receiver: WeakMethod[Receiver]) -> None:
    key = f"{name}-{st.session_state.get(f'{name} taken', 0)}"
    with st.container(key=f"upload-{name}"):
        on_change = partial(_take, name, key, receiver)
        st.file_uploader(label, key=key, on_change=on_change, label_visibility="collapsed")


def _take(name: str, key: str, receiver: WeakMethod[Receiver]) -> None:
    """Hand the file over, and start an empty uploader in place of the one that holds it."""
    file, context, receive = st.session_state.get(key), get_script_run_ctx(), receiver()
    if not isinstance(file, UploadedFile) or context is None or receive is None:
        return
    receive(file.name, file.getvalue())
    file.close()
    if isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.session_state[f"{name} taken"] = st.session_state.get(f"{name} taken", 0) + 1

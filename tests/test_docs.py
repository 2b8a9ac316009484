"""The manual's examples print what it says, its limits are the code's, and its links resolve."""

import doctest
import re
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import pytest

from core.imbalance import METHODS
from core.solvers import SOLVERS
from core.thresholds import GOALS

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
LIBRARY, MATHEMATICS = (PAGES[ROOT / "docs" / name] for name in ("library.md", "mathematics.md"))
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def examples(text):
    """Each Python block, with the number of lines before it."""
    return [
        (dedent(block[2]), text.count("\n", 0, block.start(2)))
        for block in FENCED.finditer(text)
        if block[1] in ("python", "py", "pycon")
    ]


def run_examples(path, text):
    """Run a page's blocks in order, in one namespace. Gives the number of wrong outputs."""
    names = {"__name__": "example"}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    for source, line in examples(text):
        if source.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(source, {}, path.name, str(path), line)
            session.globs = names
            runner.run(session, clear_globs=False)
        else:
            # A block that opens with its file's path can import relative to that folder.
            folder = re.match(r"# ([\w/]+)/\w+\.py", source)
            names["__package__"] = folder[1].replace("/", ".") if folder else None
            exec(compile("\n" * line + source, path, "exec"), names)
    return runner.failures


def anchors(text):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(path, text):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text))
    for link in re.findall(r'(?:\]\(|src="|href=")([^\s)"]+)', prose):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
        anchor = unquote(parts.fragment)
        if not target.exists() or (anchor and anchor not in anchors(PAGES.get(target, ""))):
            yield link


@pytest.mark.parametrize("path", [p for p in PAGES if examples(PAGES[p])], ids=lambda p: p.name)
def test_examples_run_and_print_what_the_page_says(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with patch.dict(SOLVERS), patch.dict(METHODS):  # Examples add to the registries.
        assert run_examples(path, PAGES[path]) == 0


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_relative_links_resolve(path):
    assert list(broken_links(path, PAGES[path])) == []


def test_a_wrong_output_or_link_would_be_caught():
    path = ROOT / "docs" / "library.md"
    assert run_examples(path, "```python\nx = 1\n```\n```pycon\n>>> x\n1\n>>> x\n2\n```") == 1
    links = "[a](#fit) [b](#unfit) [c](nowhere.md) [d](../LICENSE)"
    assert list(broken_links(path, links)) == ["#unfit", "nowhere.md"]


def test_the_stated_limits_are_those_of_the_code():
    limits = re.findall(r"\| ([\d,]+) \| `(core\.[\w.]+)` \|", LIBRARY)
    assert limits
    assert limits == [(f"{resolve_name(name):,}", name) for _, name in limits]


def test_every_solver_goal_and_method_is_documented():
    assert [name for name in SOLVERS if f"`{name}`" not in LIBRARY] == []
    assert [name for name in GOALS if f'`"{name}"`' not in LIBRARY] == []
    assert [name for name in METHODS if f"| `{name}` |" not in MATHEMATICS] == []

"""What `logit-lab site` refuses, each time in one line."""

import os

import pytest

from ui.site import command, packages


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        command.main([str(argument) for argument in arguments])
    line = stopped.value.code  # Python prints it, and exits with status 1.
    assert line.startswith("logit-lab site: ") and "\n" not in line
    return line


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (folder := tmp_path / "cache").mkdir()
    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: folder)
    return folder


@pytest.mark.parametrize("name", ["index.html", "lab-files"])
def test_what_no_build_wrote_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert f"{name} is in the way" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


def test_a_bad_course_is_named_before_anything_is_written(tmp_path):
    course = tmp_path / "course.toml"
    assert "cannot be read" in refusal(tmp_path / "site", "--course", course)
    course.write_text('format = 1\n[[step]]\ntitle = "A"\npage = "nowhere"')
    assert "Step 1" in refusal(tmp_path / "site", "--course", course)
    assert not (tmp_path / "site").exists()


def test_with_no_network(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    assert "Pyodide could not be fetched" in refusal(tmp_path / "site")
    monkeypatch.setattr(packages, "pyodide", lambda: None)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    assert "The wheels could not be fetched" in refusal(tmp_path / "site")
    assert list(cache.iterdir()) == [] and not (tmp_path / "site").exists()


def test_with_no_node(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install Node.js" in refusal(tmp_path / "site")


def test_a_damaged_copy_is_fetched_again_and_another_file_is_refused(tmp_path, cache, monkeypatch):
    def pack_another(title, package, folder):
        (cache / folder / "pyodide.tgz").write_text("another")

    (cache / packages.PYODIDE_SHA256).write_text("damaged")
    monkeypatch.setattr(packages, "_npm_pack", pack_another)
    assert "pyodide.tgz is not the pinned file" in refusal(tmp_path / "site")

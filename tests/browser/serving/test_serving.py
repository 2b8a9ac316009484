"""Installing the command, and whom the server answers. Everything here stays on loopback."""

import gzip
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import sysconfig
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import brotli
import psutil
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

import launch
from tests.browser.driver import ROOT, serve
from tests.browser.serving.network import relay
from ui.server import assets

needs_uv = pytest.mark.skipif(not shutil.which("uv"), reason="installs with uv")


def opens(server, host, origin=None, route="_stcore/stream"):
    """Whether the server takes a socket that arrives on loopback under this host name."""
    address = f"{host}:{server.port}"
    try:
        with connect(
            f"ws://{address}/{route}",
            sock=socket.create_connection(("127.0.0.1", server.port)),
            origin=origin or f"http://{address}",
            open_timeout=60,
        ):
            return True
    except InvalidStatus:
        return False


def test_by_default_only_this_machine_and_its_own_pages_are_served(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    for route in ("_stcore/stream", "_lab/input"):
        assert opens(server, "localhost", route=route)
        assert not opens(server, "other.invalid", route=route)
        assert not opens(server, "localhost", "http://localhost:1", route)
    for refused in ("other.invalid", "localhost:1'"):
        lines = [line for line in server.log.read_text().splitlines() if refused in line]
        assert len(lines) == 1 and "--public-url" in lines[0]


def test_a_first_visit_transfers_at_most_two_and_a_half_megabytes(new_lab, server):
    with relay(server.port) as network:
        new_lab(network.url).open("/boundary").page.evaluate("document.fonts.ready")
        assert 1e6 < network.bytes_down <= 2.5e6


@pytest.mark.parametrize("accepted", ["br, gzip", "gzip", "identity"])
def test_a_script_arrives_whole_in_an_encoding_that_the_browser_takes(server, accepted):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        headers = {"Accept-Encoding": accepted}
        connection.request("GET", f"/{assets.ADDRESS}/plotly.min.js", headers=headers)
        response = connection.getresponse()
        encoding, content = response.getheader("Content-Encoding", "identity"), response.read()
    assert accepted.startswith(encoding)
    decode = {"br": brotli.decompress, "gzip": gzip.decompress, "identity": bytes}[encoding]
    assert decode(content) == assets.FILES["plotly.min.js"].read_bytes()


def test_lan_says_what_it_exposes_and_answers_to_this_machines_name():
    with serve((sys.executable, "launch.py", "--lan", "127.0.0.1", "--port")) as server:
        assert opens(server, socket.gethostname())
        assert not opens(server, "other.invalid")
        assert "no password" in server.log.read_text()


def test_lan_alone_means_every_interface(monkeypatch):
    from streamlit.web import cli

    commands = []
    monkeypatch.setattr(cli, "main", commands.append)
    monkeypatch.setattr(sys, "argv", ["logit-lab", "--lan"])
    launch.main()
    assert "--server.address=0.0.0.0" in commands[0]
    assert {f"--server.allowedHosts={each}" for each in launch.own_addresses()} <= set(commands[0])


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def wheel(folder):
    run("uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One for both sources, so that the libraries are compiled once."""
    folder = tmp_path_factory.mktemp("environment")
    run("uv", "venv", "--quiet", "--python", sys.executable, folder)
    return folder


@needs_uv
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_runs_from_any_folder(source, environment, tmp_path, new_lab):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    options = "--quiet", "--python", environment, "--reinstall-package", "logit-lab"
    run("uv", "pip", "install", *options, source(tmp_path))
    scripts = environment / Path(sysconfig.get_path("scripts")).name
    with serve((scripts / "logit-lab", "--port"), folder=elsewhere) as server:
        assert "31 °F" in new_lab(server.url).open("/sigmoid?tab=fit").text()  # Of a sample.
        assert not opens(server, "other.invalid")  # The installed configuration was found.
    library = "import logit_lab.core as core; assert core.fit([[1], [2], [3]], [0, 1, 0]).converged"
    run(scripts / "python", "-c", library, cwd=elsewhere, env=os.environ | {"PYTHONPATH": ""})
    table, command = ROOT / "sample_data" / "orings.csv", scripts / "logit-lab"
    run(command, "compare", table, "--target", "damage", "--out", "study", cwd=elsewhere)
    scoring = [command, "score", "study/model.json", table]
    scored = subprocess.check_output(scoring, cwd=elsewhere, text=True).splitlines()
    assert (scored[0], len(scored)) == ('"temperature","damage","probability","predicted"', 24)


def test_the_websocket_answers_only_a_window_that_holds_a_token(server):
    with connect(f"ws://127.0.0.1:{server.port}/_lab/input", proxy=None) as websocket:
        websocket.send('{"token": "", "id": 1, "path": "sigmoid"}')
        with pytest.raises(ConnectionClosedError):
            websocket.recv(timeout=30)


def test_an_upload_needs_a_page_that_asked_and_is_refused_unread_when_too_large(server):
    def post(path, body=b"", **headers):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("POST", f"/_lab/{path}", body, {"X-Token": token} | headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    token = secrets.token_hex(16)
    assert post("upload/table", b"x")[0] == 409
    assert post("input", b"[]")[0] == 400
    opening = {"token": token, "id": 1, "path": "your-data", "query": {"data": "upload"}}
    assert post("input", json.dumps(opening))[0] == 200
    assert post("upload/unasked", b"x")[0] == 409
    assert post("upload/table", b"x", Origin="http://localhost:1")[0] == 403
    status, text = post("upload/table", **{"Content-Length": str(201 * 2**20)})
    assert status == 422 and "over the limit of 200 MB" in text
    assert post("upload/table", b"x")[0] == 204


@pytest.mark.parametrize(
    "url", ["example.edu", "ftp://example.edu", "https://a.edu/?b", "http://a:x"]
)
def test_a_public_url_must_be_a_plain_web_address(url, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["logit-lab", "--public-url", url])
    with pytest.raises(SystemExit):
        launch.main()
    assert "argument --public-url" in capsys.readouterr().err

"""The real `dos-edu`: its refusals, who may reach it, and how it stops."""

import json
import os
import signal
import socket
from urllib.error import HTTPError
from urllib.request import Request

import psutil
import pytest

from dos_edu.cli import main
from dos_edu.hosts.jupyter.settings import lesson_settings
from tests.browser import harness


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started by a user whose own Jupyter settings ask for no token and another address."""
    config = tmp_path_factory.mktemp("config")
    own = {"IdentityProvider": {"token": ""}, "ServerApp": {"ip": "127.0.0.2", "base_url": "/own/"}}
    (config / "jupyter_server_config.json").write_text(json.dumps(own))
    with harness.running_server(env={"JUPYTER_CONFIG_DIR": str(config)}) as server:
        yield server


def test_a_busy_port_is_named_with_the_fix(tmp_path, capsys):
    with socket.create_server((harness.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--dir", str(tmp_path), "--port", str(port)]) == 1
    message = capsys.readouterr().err
    assert f"Port {port} is busy" in message
    assert "--port" in message
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("port", ["0", "-1", "65536"])
def test_an_impossible_port_is_refused(tmp_path, capsys, port):
    assert main(["--dir", str(tmp_path), "--port", port]) == 1
    assert "1 to 65535" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_named_with_the_fix(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--dir", str(tmp_path / "file"), "--port", str(harness.free_port())]) == 1
    assert "another folder with --dir" in capsys.readouterr().err


@pytest.mark.parametrize("query", ["", "?token=wrong"])
def test_the_token_is_required(server, query):
    assert "start.ipynb" in [item["name"] for item in server.api("contents")["content"]]
    for request in (
        Request(f"{server.url}api/contents{query}"),
        Request(f"{server.url}api/kernels{query}", method="POST"),
    ):
        with pytest.raises(HTTPError, match="403"):
            harness.fetch(request)
    for path in ("voila/render/start.ipynb", "lab"):
        with harness.fetch(f"{server.url}{path}{query}") as reply:
            assert reply.url.startswith(f"{server.url}login")
    assert server.api("kernels") == []


def test_the_first_thing_printed_is_the_working_folder(server):
    assert server.log.read_text().startswith(f"Your lessons are in {server.folder.resolve()}.")


def test_it_listens_on_loopback_only(server):
    launcher = psutil.Process(server.process.pid)
    sockets = [s for p in [launcher, *launcher.children(True)] for s in p.net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {harness.LOOPBACK}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_no_kernel_behind():
    with harness.running_server() as server:
        for _ in range(2):
            with harness.fetch(server.address("start.ipynb")) as page:
                page.read()
        kernels = psutil.Process(server.process.pid).children(recursive=True)
        assert len(kernels) >= 2
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(harness.TIMEOUT) == 0
        assert [kernel for kernel in kernels if kernel.is_running()] == []
        assert "Traceback" not in server.log.read_text()


def test_idle_kernels_are_culled_but_outlast_a_double_period(tmp_path, monkeypatch):
    from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

    monkeypatch.setattr(os, "environ", os.environ.copy())
    kernels = AsyncMappingKernelManager(config=lesson_settings(tmp_path))
    assert 90 * 60 < kernels.cull_idle_timeout <= 4 * 60 * 60
    assert kernels.cull_connected  # A forgotten tab does not keep its kernel forever.
    assert not kernels.cull_busy

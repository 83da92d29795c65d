"""The GPT tool's downloads, from a server of the test's own."""

import hashlib
import http.server
import os
import pty
import signal
import threading

import pytest
from checkout import succeeds
from gpt_tool import refusal

COMMIT = "0123456789" * 4
FETCH = "sample --model toy --download"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        fault = hub.fault if name == "model.safetensors" else None
        whole = (hub.folder / name).read_bytes()
        whole = {"zeros": bytes(len(whole)), "web page": b"<html>Log in</html>"}.get(fault, whole)
        wanted = self.headers.get("Range", "bytes=0-")
        start = int(wanted[6:-1]) if hub.resumes else 0
        hub.asked.append((self.path, start))
        self.send_response(404 if fault == "missing" else 206 if start else 200)
        self.send_header("Content-Length", str(len(whole) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        self.end_headers()
        self.wfile.write(whole[start : len(whole) * 9 // 10 if fault in ("cut", "stall") else None])
        if fault == "stall":
            hub.stalled.set()
            self.rfile.read(1)  # until the other end hangs up


@pytest.fixture
def hub(gpt2, tmp_path, environment):
    """Serves tiny/ as the model `toy`. Its `fault` says what goes wrong with the weights."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.folder, server.resumes = tmp_path / "tiny", True
    server.asked, server.fault, server.stalled = [], None, threading.Event()
    with (tmp_path / "models.txt").open("w") as models:
        for path in sorted(server.folder.iterdir(), key=lambda path: path.suffix == ".safetensors"):
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            print("toy", "us/toy", COMMIT, path.name, path.stat().st_size, digest, file=models)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    environment["HF_ENDPOINT"] = f"http://127.0.0.1:{server.server_port}/"
    environment["GRADUS_MODELS"] = str(tmp_path / "models.txt")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def cached(tmp_path):
    return tmp_path / "cache" / "gradus" / "toy"


def test_it_downloads_only_when_told_to_and_only_once(tool, hub):
    assert "Add --download" in refusal(tool("sample --model toy"))
    assert hub.asked == []
    expected = succeeds(tool("sample --model tiny"))
    assert succeeds(tool(FETCH)).endswith(expected)
    assert succeeds(tool("sample --model toy")) == expected
    assert [path.rpartition("/")[0] for path, _ in hub.asked] == [f"/us/toy/resolve/{COMMIT}"] * 4


@pytest.mark.parametrize(("answer", "status", "requests"), [(b"y\n", 0, 4), (b"\n", 2, 0)])
def test_on_a_terminal_it_asks(start, hub, answer, status, requests):
    keyboard, terminal = pty.openpty()
    with start("sample --model toy", stdin=terminal, stderr=terminal) as process:
        assert b"Download 0 MB" in os.read(keyboard, 1000)
        os.write(keyboard, answer)
        assert process.wait(60) == status
    os.close(keyboard)
    os.close(terminal)
    assert len(hub.asked) == requests


@pytest.mark.parametrize(
    ("name", "size", "path"),
    [
        ("gpt2", 549, "/openai-community/gpt2/resolve/607a30d783dfa663caf39e06633721c8d4cfcd7e/"),
        (
            "distilgpt2",
            354,
            "/distilbert/distilgpt2/resolve/2290a62682d06624634c1f46a6ad5be0f47f38aa/",
        ),
    ],
)
def test_another_model_cannot_pass_for_a_published_one(tool, hub, environment, name, size, path):
    del environment["GRADUS_MODELS"]
    assert f"fetch {size} MB" in refusal(tool(f"sample --model {name}"))
    assert "is not the published file" in refusal(tool(f"sample --model {name} --download"))
    assert hub.asked == [(path + "config.json", 0)]


@pytest.mark.parametrize(
    ("fault", "cause"), [("missing", "curl"), ("zeros", "SHA-256"), ("web page", "SHA-256")]
)
def test_a_wrong_file_is_not_kept(tool, hub, cached, fault, cause):
    hub.fault = fault
    assert cause in refusal(tool(FETCH))
    assert not list(cached.parent.rglob("model.safetensors"))
    hub.fault = None
    succeeds(tool(FETCH))


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_goes_on_where_it_broke_if_the_server_can(tool, hub, cached, resumes):
    hub.fault, hub.resumes = "cut", resumes
    assert "Run this again" in refusal(tool(FETCH))
    assert not cached.exists()
    hub.fault, hub.asked = None, []
    succeeds(tool(FETCH))
    weights = (hub.folder / "model.safetensors").read_bytes()
    start = len(weights) * 9 // 10 if resumes else 0
    assert set(hub.asked) == {(f"/us/toy/resolve/{COMMIT}/model.safetensors", start)}
    assert (cached / "model.safetensors").read_bytes() == weights
    assert list(cached.parent.iterdir()) == [cached]


def test_ctrl_c_ends_a_download_with_130_and_one_that_waited_takes_over(start, hub):
    hub.fault = "stall"
    with start(FETCH) as first:
        assert hub.stalled.wait(60)
        hub.fault = None
        with start(FETCH) as second:
            assert "Waiting" in second.stdout.readline()
            first.send_signal(signal.SIGINT)
            assert "interrupted" in first.stdout.read()
            second.stdout.read()
    assert (first.returncode, second.returncode) == (130, 0)


def test_a_folder_that_came_into_the_cache_unchecked_is_checked(tool, hub, cached):
    cached.parent.mkdir(parents=True)
    hub.folder.rename(cached)
    weights = (cached / "model.safetensors").read_bytes()
    (cached / "model.safetensors").write_bytes(weights[:-1000] + bytes([1]) * 1000)
    assert "is not the published file" in refusal(tool(FETCH))
    (cached / "model.safetensors").write_bytes(weights)
    succeeds(tool(FETCH))
    assert hub.asked == []


def test_without_curl_it_says_so(tool, hub, environment, tmp_path):
    environment["PATH"] = str(tmp_path)
    assert "needs curl" in refusal(tool(FETCH))

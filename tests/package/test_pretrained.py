"""Pretrained weights, served by a stand-in for Hugging Face on loopback."""

import hashlib
import logging
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import safetensors.torch
import timm
import torch
from huggingface_hub import constants

from edubook.datasets import pretrained
from edubook.datasets.pretrained import fetch_weights, load_pretrained

TINY = "test_resnet.r160_in1k"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        content = self.server.content
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("X-HF-Warning", "unauthenticated; Please sign up.")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def point_at(monkeypatch, tmp_path):
    def point_at(port):
        address = f"http://127.0.0.1:{port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10**9)
    return point_at


@pytest.fixture
def hub(point_at):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.weights = timm.create_model(TINY).state_dict()
        server.content = safetensors.torch.save(server.weights)
        server.status, server.requests = 200, []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        point_at(server.server_port)
        yield server
        server.shutdown()


def test_the_network_has_the_published_weights_and_nothing_is_logged(
    hub, caplog
):
    with caplog.at_level(logging.WARNING):
        network = load_pretrained(TINY)
    assert not caplog.records
    assert not network.training
    torch.testing.assert_close(network.state_dict(), hub.weights)


def test_options_reach_timm(hub):
    backbone = load_pretrained(TINY, num_classes=0)
    features = backbone(torch.zeros(2, 3, 32, 32))
    assert features.shape == (2, backbone.num_features)


def test_a_cached_copy_is_used_without_asking(hub):
    path = fetch_weights(TINY)
    hub.requests.clear()
    assert fetch_weights(TINY) == path
    load_pretrained(TINY)
    assert hub.requests == []


@pytest.mark.parametrize("status", [403, 404, 503])
def test_a_refusal_is_not_retried(hub, status):
    hub.status = status
    with pytest.raises(ValueError, match=f"(?s)not be downloaded.*{status}"):
        load_pretrained(TINY)
    assert len(hub.requests) == 1


@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
def test_a_dead_network_is_given_up_on(point_at, monkeypatch, listens):
    monkeypatch.setattr(pretrained, "_PATIENCE_SECONDS", 0.1)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        point_at(port.getsockname()[1])
        with pytest.raises(ValueError, match="Connect to the internet"):
            fetch_weights(TINY)


def test_following_the_advice_mends_a_damaged_copy(hub):
    file = fetch_weights(TINY).resolve()
    file.write_bytes(hub.content[:1000])
    with pytest.raises(ValueError, match="damaged") as error:
        load_pretrained(TINY)
    assert f"Delete {file}" in str(error.value)
    file.unlink()
    torch.testing.assert_close(load_pretrained(TINY).state_dict(), hub.weights)


@pytest.mark.parametrize("name", ["resnet18", "resnet19.a1_in1k", ""])
def test_an_unknown_name_is_refused_without_asking(hub, name):
    with pytest.raises(ValueError, match="Give a full name"):
        load_pretrained(name)
    assert hub.requests == []

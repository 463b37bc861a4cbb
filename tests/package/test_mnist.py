"""MNIST's loader, against tiny files on a loopback server."""

import gzip
import hashlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import torch

from edubook.datasets import mnist

IMAGES = np.arange(3 * 28 * 28).reshape(3, 28, 28).astype("u1")
LABELS = np.array([7, 2, 1], "u1")
FIRST = "train-images-idx3-ubyte.gz"


def pack(array):
    header = (
        bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
    )
    return gzip.compress(header + array.tobytes(), mtime=0)


FILES = {
    n: pack(IMAGES if "images" in n else LABELS) for n in mnist._MNIST_FILES
}


class Mirror(BaseHTTPRequestHandler):
    """The first part of the path says how to behave."""

    def do_GET(self):
        _, behaviour, name = self.path.split("/")
        if behaviour.isdigit():
            return self.send_error(int(behaviour))
        if behaviour == "stall":
            return time.sleep(2)
        body = b"<html>Log in</html>" if behaviour == "html" else FILES[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if behaviour != "trickle":
            return self.wfile.write(body[:-9] if behaviour == "cut" else body)
        for byte in body[:30]:
            time.sleep(0.05)
            self.wfile.write(bytes([byte]))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def port():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def mirrors(port, monkeypatch):
    def use(*behaviours):
        addresses = [
            f"{'https' if b == 'tls' else 'http'}://127.0.0.1:{port}/{b}/"
            for b in behaviours
        ]
        monkeypatch.setenv("EDUBOOK_MNIST_MIRRORS", " ".join(addresses))

    return use


@pytest.fixture
def folder(tmp_path, monkeypatch):
    table = {
        n: (len(b), hashlib.sha256(b).hexdigest()) for n, b in FILES.items()
    }
    monkeypatch.setattr(mnist, "_MNIST_FILES", table)
    monkeypatch.setattr(mnist, "_STALL_SECONDS", 1)
    monkeypatch.setattr(mnist, "_DOWNLOAD_SECONDS", 1)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("EDUBOOK_DATA", str(tmp_path / "משתמש חדש"))
    raw = tmp_path / "משתמש חדש" / "MNIST" / "raw"
    raw.mkdir(parents=True)
    return raw


def fill(folder):
    for name, packed in FILES.items():
        (folder / name).write_bytes(packed)


def assert_loads():
    images, labels, _, _ = mnist.load_mnist()
    assert (images.dtype, labels.dtype) == (torch.uint8, torch.int64)
    assert np.array_equal(images.numpy(), IMAGES)
    assert labels.tolist() == [7, 2, 1]


def test_whole_files_load_with_no_network_and_no_writing(folder):
    fill(folder)
    before = folder.stat().st_mtime_ns
    assert_loads()
    assert folder.stat().st_mtime_ns == before


def test_changing_the_tensors_does_not_reach_the_next_load(folder):
    fill(folder)
    mnist.load_mnist()[0].zero_()
    assert_loads()


@pytest.mark.parametrize(
    "fault", ["403", "404", "503", "stall", "trickle", "html", "cut", "tls"]
)
def test_a_bad_mirror_gives_way_to_the_next(folder, mirrors, fault):
    fill(folder)
    (folder / FIRST).unlink()
    mirrors(fault, "good")
    assert_loads()
    assert {path.name for path in folder.iterdir()} == set(FILES)


def test_the_last_error_says_which_files_to_put_where(folder, mirrors):
    mirrors("503", "html")
    with pytest.raises(ValueError) as error:
        mnist.load_mnist()
    assert all(
        part in str(error.value) for part in [*FILES, str(folder), "503"]
    )
    assert not list(folder.iterdir())


def test_files_unpacked_by_hand_are_named(folder):
    (folder / "train-images.idx3-ubyte").write_bytes(b"unpacked")
    with pytest.raises(ValueError, match="now holds: train-images.idx3-ubyte"):
        mnist.load_mnist()


@pytest.mark.parametrize(
    "damaged",
    [FILES[FIRST][:-20], FILES[FIRST][:-1] + b"\x01", pack(255 - IMAGES)],
    ids=["cut short", "flipped bit", "another data set"],
)
def test_a_wrong_file_is_named_then_replaced_and_kept(
    folder, mirrors, damaged
):
    fill(folder)
    (folder / FIRST).write_bytes(damaged)
    with pytest.raises(ValueError, match=f"{FIRST} is damaged"):
        mnist.load_mnist()
    mirrors("good")
    assert_loads()
    assert (folder / FIRST).with_suffix(".rejected").read_bytes() == damaged


def test_two_downloads_at_once_after_a_killed_one(folder, mirrors):
    (folder / "tmpkilled").mkdir()
    (folder / "tmpkilled" / FIRST).write_bytes(FILES[FIRST][:10])
    mirrors("good")
    with ThreadPoolExecutor(2) as pool:
        for download in [pool.submit(assert_loads) for _ in range(2)]:
            download.result()
    mirrors()
    assert_loads()

"""MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges."""

import gzip
import hashlib
import os
import tempfile
import time
from functools import cache
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import torch
from platformdirs import user_cache_path
from tqdm import tqdm

_MNIST_MIRRORS = (
    "https://ossci-datasets.s3.amazonaws.com/mnist/",
    "https://storage.googleapis.com/cvdf-datasets/mnist/",
)
# Each file's size in bytes, and its SHA-256.
_MNIST_FILES = {
    "train-images-idx3-ubyte.gz": (
        9_912_422,
        "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
    ),
    "train-labels-idx1-ubyte.gz": (
        28_881,
        "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
    ),
    "t10k-images-idx3-ubyte.gz": (
        1_648_877,
        "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
    ),
    "t10k-labels-idx1-ubyte.gz": (
        4_542,
        "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
    ),
}
_STALL_SECONDS = 10.0
_DOWNLOAD_SECONDS = 300.0


def load_mnist() -> tuple[
    torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor
]:
    """Return MNIST's handwritten digits, downloading them on first use.

    The files live in ``MNIST/raw`` under ``EDUBOOK_DATA`` (by default, the
    user's cache folder), and are verified by checksum on every load.
    ``EDUBOOK_MNIST_MIRRORS`` replaces the addresses to download from, with
    spaces between them; a blank value forbids downloading.

    Returns
    -------
    train_images, train_labels, test_images, test_labels
        Images are uint8, of shape (N, 28, 28), with 0 for paper and 255 for
        ink. Labels are int64, of shape (N,).

    Raises
    ------
    ValueError
        If a file cannot be had. The message says which files to put where.

    Examples
    --------
    >>> train_images, train_labels, _, _ = load_mnist()  # doctest: +SKIP
    >>> train_images.shape  # doctest: +SKIP
    torch.Size([60000, 28, 28])
    """
    folder = mnist_folder()
    train_images, train_labels, test_images, test_labels = (
        torch.tensor(_decode_idx(_read_mnist_file(folder / name)))
        for name in _MNIST_FILES
    )
    return train_images, train_labels.long(), test_images, test_labels.long()


def mnist_folder() -> Path:
    data = os.environ.get("EDUBOOK_DATA") or user_cache_path("edubook", False)
    return Path(data).expanduser().absolute() / "MNIST" / "raw"


@cache
def _decode_idx(packed: bytes) -> np.ndarray:
    raw = gzip.decompress(packed)
    dimensions = raw[3]
    shape = np.frombuffer(raw, ">u4", count=dimensions, offset=4)
    return np.frombuffer(raw, "u1", offset=4 + 4 * dimensions).reshape(shape)


def _is_mnist_file(name: str, packed: bytes) -> bool:
    return hashlib.sha256(packed).hexdigest() == _MNIST_FILES[name][1]


def _read_mnist_file(path: Path) -> bytes:
    problem = f"{path} is missing."
    if path.exists():
        packed = path.read_bytes()
        if _is_mnist_file(path.name, packed):
            return packed
        problem = f"{path} is damaged, or is not MNIST: its checksum is wrong."
        tqdm.write(f"{path.name} has the wrong checksum; fetching it again.")
    try:
        return _fetch_mnist_file(path)
    except OSError as error:
        found = sorted(file.name for file in path.parent.glob("*"))
        raise ValueError(
            f"{problem} It could not be fetched: {error}\n"
            f"Download these files from {_MNIST_MIRRORS[0]}<name>, and put "
            f"them in {path.parent} without unpacking them:\n  "
            + "\n  ".join(_MNIST_FILES)
            + f"\nThat folder now holds: {', '.join(found) or 'nothing'}."
        ) from None


def _fetch_mnist_file(path: Path) -> bytes:
    mirrors = os.environ.get("EDUBOOK_MNIST_MIRRORS", " ".join(_MNIST_MIRRORS))
    failures = []
    for mirror in mirrors.split():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            packed = _download_mnist_file(mirror, path.name)
        except (OSError, HTTPException) as error:
            failures.append(f"{mirror} ({error})")
            if isinstance(error, HTTPError):
                error.close()  # it holds the connection
            continue
        # The file gets its name only once it is whole.
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            whole = Path(scratch, path.name)
            whole.write_bytes(packed)
            if path.exists() and path.read_bytes() != packed:
                path.replace(path.with_suffix(".rejected"))
            whole.replace(path)
        return packed
    raise OSError("; ".join(failures) or "downloading is switched off.")


def _download_mnist_file(mirror: str, name: str) -> bytes:
    size = _MNIST_FILES[name][0]
    deadline = time.monotonic() + _DOWNLOAD_SECONDS
    url = f"{mirror.rstrip('/')}/{name}"
    packed = bytearray()
    with (
        urlopen(url, timeout=_STALL_SECONDS) as response,
        tqdm(desc=name, total=size, unit="B", unit_scale=True) as progress,
    ):
        while len(packed) <= size and (chunk := response.read1(65536)):
            if time.monotonic() > deadline:
                raise TimeoutError("too slow")
            packed += chunk
            progress.update(len(chunk))
    if not _is_mnist_file(name, bytes(packed)):
        raise OSError("it sent something other than MNIST")
    return bytes(packed)

"""MNIST's files as torchvision's own class wants them: unpacked."""

import gzip
from pathlib import Path

from edubook.datasets.mnist import mnist_folder


def unpack_mnist(root):
    raw = Path(root, "MNIST", "raw")
    raw.mkdir(parents=True)
    for packed in mnist_folder().glob("*.gz"):
        (raw / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))

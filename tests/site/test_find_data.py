"""The lines on the page about data work after the chapter on convolution."""

import gzip
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import torchvision

from tests.sources import EDITIONS, SCRIPTS

DEBIANS_FASHION = Path("/usr/share/datasets/fashion-mnist")
BLOCKS = re.findall(
    r"(?s)```python\n(.*?)```", EDITIONS["en"].read("find_data")
)


@pytest.fixture
def run_block(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(word):
        names = {"X_train": torch.zeros(1, 1, 28, 28)}
        for cell in SCRIPTS["convolution"].cells:
            if cell.name.startswith(("setup", "define_")):
                exec(cell.code, names)
        [block] = [block for block in BLOCKS if word in block]
        exec(block, names)
        return names

    yield run
    torch.set_flush_denormal(False)


@pytest.mark.skipif(
    not DEBIANS_FASHION.exists(), reason="needs Debian's dataset-fashion-mnist"
)
def test_fashion_mnist_reaches_nine_in_ten(run_block, tmp_path):
    raw = tmp_path / "data/FashionMNIST/raw"
    raw.mkdir(parents=True)
    for packed in DEBIANS_FASHION.glob("*.gz"):
        (raw / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    accuracy = run_block("FashionMNIST")["accuracy"]
    assert accuracy >= 0.90


def test_the_cifar_lines_learn_from_arrays_of_its_shape(
    run_block, monkeypatch
):
    def red_or_blue(root, train, download):
        labels = np.arange(64) % 2
        photos = np.random.default_rng(int(train)).integers(
            100, size=(64, 32, 32, 3)
        )
        photos[np.arange(64), :, :, 2 * labels] += 150
        return SimpleNamespace(
            data=photos.astype("u1"), targets=labels.tolist()
        )

    monkeypatch.setattr(torchvision.datasets, "CIFAR10", red_or_blue)
    assert run_block("CIFAR10")["accuracy"] > 0.9

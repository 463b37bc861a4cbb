"""The yardstick: MNIST as the usual tutorial trains it. Prints JSON."""

import json
import tempfile
import time

import torch
from torch import nn
from torch.utils.data import DataLoader
from torchvision import datasets, transforms

import edubook
from tests.unpacked_mnist import unpack_mnist

edubook.load_mnist()  # the files are there, and whole
with tempfile.TemporaryDirectory() as root:
    unpack_mnist(root)
    train = datasets.MNIST(root, transform=transforms.ToTensor())
    test = datasets.MNIST(root, train=False)

torch.manual_seed(0)
model = nn.Sequential(
    nn.Flatten(),
    nn.Linear(784, 200),
    nn.ReLU(),
    nn.Linear(200, 100),
    nn.ReLU(),
    nn.Linear(100, 10),
)
loss_fn = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
started = time.perf_counter()
for _ in range(5):
    for X, y in DataLoader(train, batch_size=50, shuffle=True):
        loss = loss_fn(model(X), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
seconds = time.perf_counter() - started
right = model(test.data / 255).argmax(dim=1) == test.targets
print(
    json.dumps({"seconds": seconds, "accuracy": right.float().mean().item()})
)

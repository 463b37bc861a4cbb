"""Saving a model with all that it needs, loading it, and training on."""

# thumbnail: resume_plot

# %% setup
import subprocess
import sys

import matplotlib.pyplot as plt
import torch
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    output_folder,
    plot_confusion,
    plot_loss,
    plot_points,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()
folder = output_folder("save_and_load")

# %% data
wine = load_wine()
class_names = ["Barolo", "Grignolino", "Barbera"]
X = torch.tensor(wine.data).float()
y = torch.tensor(wine.target).long()
print(X.shape)

# %% data_plot (drawing)
plot_points(
    X[:, [0, 12]],
    y,
    class_names=class_names,
    xlabel=wine.feature_names[0],
    ylabel=wine.feature_names[12],
)
plt.show()

# %% split
raw_train, raw_test, y_train, y_test = train_test_split(
    X, y, test_size=36, stratify=y, random_state=0
)
mean, std = raw_train.mean(dim=0), raw_train.std(dim=0)
X_train = ((raw_train - mean) / std).to(device)
X_test = ((raw_test - mean) / std).to(device)
y_train = y_train.to(device)


# %% train
def make_model(n_hidden: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(13, n_hidden),
        nn.ReLU(),
        nn.Linear(n_hidden, 3),
    ).to(device)


def train(
    model: nn.Module, optimizer: torch.optim.Optimizer, steps: int
) -> list[float]:
    model.train()
    loss_fn = nn.CrossEntropyLoss()
    losses = []
    for _ in range(steps):
        loss = loss_fn(model(X_train), y_train)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


model = make_model(16)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
losses = train(model, optimizer, 30)
print(f"loss {losses[0]:.2f} -> {losses[-1]:.2f}")

# %% state
for name, tensor in model.state_dict().items():
    print(f"{name:9}", tensor.shape)

path = folder / "weights.pt"
torch.save(model.state_dict(), path)
size = path.stat().st_size
print(f"{path.name}: {size:,} bytes")

# %% load
loaded = make_model(16)
weights = torch.load(path, map_location="cpu", weights_only=True)
loaded.load_state_dict(weights)

model.eval()
loaded.eval()
with torch.inference_mode():
    logits = model(X_test).cpu()
    loaded_logits = loaded(X_test).cpu()

same = torch.equal(logits, loaded_logits)
right = (loaded_logits.argmax(dim=1) == y_test).sum().item()
accuracy = right / len(y_test)
print("the same logits:", same)
print(f"{right} of {len(y_test)} right, {accuracy:.2%}")

# %% unscaled
with torch.inference_mode():
    careless = loaded(raw_test.to(device)).argmax(dim=1).cpu()

right = (careless == y_test).sum().item()
accuracy = right / len(y_test)
print(f"{right} of {len(y_test)} right, {accuracy:.2%}")

# %% unscaled_plot (drawing)
fig, ax = plt.subplots()
plot_confusion(y_test, careless, class_names, ax=ax)
plt.show()

# %% checkpoint
checkpoint = {
    "n_hidden": 16,
    "model": model.state_dict(),
    "mean": mean,
    "std": std,
    "feature_names": list(wine.feature_names),
    "class_names": class_names,
    "optimizer": optimizer.state_dict(),
    "step": len(losses),
}
torch.save(checkpoint, folder / "wine.pt")

# %% program
program = """\
import torch
from torch import nn

saved = torch.load("wine.pt", map_location="cpu", weights_only=True)
model = nn.Sequential(
    nn.Linear(13, saved["n_hidden"]),
    nn.ReLU(),
    nn.Linear(saved["n_hidden"], 3),
)
model.load_state_dict(saved["model"])
model.eval()

raw = torch.load("bottles.pt", map_location="cpu")
with torch.inference_mode():
    logits = model((raw - saved["mean"]) / saved["std"])
torch.save(logits, "answers.pt")

for row in logits[:4].softmax(dim=1):
    name = saved["class_names"][row.argmax()]
    print(f"{name:10} {row.max():.2%}")
"""
(folder / "predict.py").write_text(program, encoding="utf-8")
torch.save(raw_test, folder / "bottles.pt")

# %% process
result = subprocess.run(
    [sys.executable, "predict.py"],
    cwd=folder,
    capture_output=True,
    text=True,
    check=True,
)
print(result.stdout)

answers = torch.load(folder / "answers.pt", map_location="cpu")
agree = torch.allclose(answers, logits, atol=1e-4)
print("agrees on every bottle:", agree)

# %% resume
saved = torch.load(folder / "wine.pt", map_location="cpu")

resumed = make_model(saved["n_hidden"])
resumed.load_state_dict(saved["model"])
resumed_optimizer = torch.optim.Adam(resumed.parameters())
resumed_optimizer.load_state_dict(saved["optimizer"])

partial = make_model(saved["n_hidden"])
partial.load_state_dict(saved["model"])
new_optimizer = torch.optim.Adam(partial.parameters(), lr=0.01)

curves = {
    "Never stopped": train(model, optimizer, 20),
    "Weights and optimizer": train(resumed, resumed_optimizer, 20),
    "Weights only": train(partial, new_optimizer, 20),
}

# %% resume_plot (drawing)
plot_loss(curves, start=saved["step"])
plt.show()

# %% for_checks
lesson = snapshot(model=loaded, mean=mean, std=std, names=class_names)

# %% bottle_starter
analysis = 13.2, 3.4, 2.4, 21, 99, 1.7, 0.8, 0.45, 1.1, 7.5, 0.68, 1.7, 630
bottle = torch.tensor(analysis)
kind = None  # the name of the wine

# %% bottle_solution
stored = torch.load(folder / "wine.pt", map_location="cpu")
taster = make_model(stored["n_hidden"])
taster.load_state_dict(stored["model"])
taster.eval()

scaled = (bottle - stored["mean"]) / stored["std"]
with torch.inference_mode():
    scores = taster(scaled.reshape(1, -1).to(device))
kind = stored["class_names"][scores.argmax()]
print(kind)

# %% bottle_check
check_answer(
    kind,
    (lambda: kind in lesson.names, "Give one of the three wines' names."),
    (
        lambda: (
            lesson.names.index(kind)
            == lesson.model.cpu()(
                (torch.tensor(analysis) - lesson.mean) / lesson.std
            ).argmax()
        ),
        "The saved model says otherwise. Check the weights and the scaling.",
    ),
    expected="the name of a wine",
)

# %% mystery_starter
mystery_path = folder / "mystery.pt"
forgotten = int(torch.randint(20, 60, (1,)))
torch.save(make_model(forgotten).state_dict(), mystery_path)
del forgotten
rebuilt = None  # a model with the weights of mystery.pt

# %% mystery_solution
mystery = torch.load(mystery_path, map_location="cpu")
n_hidden = len(mystery["0.bias"])
rebuilt = make_model(n_hidden)
rebuilt.load_state_dict(mystery)
print("hidden units:", n_hidden)

# %% mystery_check
check_answer(
    rebuilt,
    (
        lambda: all(
            rebuilt.state_dict()[name].shape == tensor.shape
            for name, tensor in torch.load(
                mystery_path, map_location="cpu"
            ).items()
        ),
        "The sizes of your layers differ from those in the file.",
    ),
    (
        lambda: all(
            torch.equal(rebuilt.state_dict()[name].cpu(), tensor)
            for name, tensor in torch.load(
                mystery_path, map_location="cpu"
            ).items()
        ),
        "The sizes are right. Now load the weights into the model.",
    ),
    expected="a model from make_model",
)

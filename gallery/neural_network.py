"""Straight pieces that follow a wave: a first neural network."""

# thumbnail: compare_plot

# %% setup
import matplotlib.pyplot as plt
import torch
from sklearn.model_selection import train_test_split
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    plot_fit,
    plot_slider,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
hours = torch.linspace(0, 12.4, 200).reshape(-1, 1)
wave = torch.sin(2 * torch.pi * hours / 12.4)
height = wave + 0.1 * torch.randn(200, 1)

# %% data_plot (drawing)
fig, ax = plt.subplots()
ax.scatter(hours, height, s=16, alpha=0.6)
ax.set(xlabel="Hours since midnight", ylabel="Height (m)")
plt.show()

# %% split
parts = train_test_split(hours, height, test_size=0.25, random_state=0)
X_train, X_test, y_train, y_test = [part.to(device) for part in parts]

mean, std = X_train.mean(), X_train.std()
X_train = (X_train - mean) / std
X_test = (X_test - mean) / std

# %% line
loss_fn = nn.MSELoss()


def train(model: nn.Module, steps: int = 250) -> float:
    model.to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
    for _ in range(steps):
        loss = loss_fn(model(X_train), y_train)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return loss.item()


line = nn.Linear(1, 1)
line_loss = train(line, steps=100)
baseline = ((y_train - y_train.mean()) ** 2).mean().item()
print(f"the line: {line_loss:.3f}")
print(f"the mean: {baseline:.3f}")

# %% relu (drawing)
z = torch.linspace(-3, 3, 61)

fig, ax = plt.subplots(figsize=(5.2, 2.6))
ax.plot(z, torch.relu(z))
ax.set(xlabel="z", ylabel="ReLU(z)")
plt.show()

# %% hill
x = torch.linspace(-1, 3, 41)
h1 = torch.relu(x)
h2 = torch.relu(x - 1)
h3 = torch.relu(x - 2)
hill = h1 - 2 * h2 + h3

# %% hill_plot (drawing)
fig, ax = plt.subplots()
ax.plot(x, h1, "--", label="h1")
ax.plot(x, -2 * h2, "-.", label="-2 h2")
ax.plot(x, h3, ":", label="h3")
ax.plot(x, hill, color="black", label="Their sum")
ax.set(xlabel="x", ylabel="y")
ax.legend()
plt.show()


# %% network
def make_network(n_hidden: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(1, n_hidden),
        nn.ReLU(),
        nn.Linear(n_hidden, 1),
    )


model = make_network(16)
network_loss = train(model)
print(f"the network: {network_loss:.3f}")

# %% compare
with torch.no_grad():
    line_test = loss_fn(line(X_test), y_test).item()
    network_test = loss_fn(model(X_test), y_test).item()

print(f"line's test loss:    {line_test:.3f}")
print(f"network's test loss: {network_test:.3f}")

# %% compare_plot (drawing)
xlabel, ylabel = "Time (z-score)", "Height (m)"
ax = plot_fit({"Network": model, "Line": line}, X_train, y_train)
ax.set(xlabel=xlabel, ylabel=ylabel)
plt.show()

# %% pieces
last: nn.Linear = model[2]
grid = torch.linspace(-1.7, 1.7, 100).reshape(-1, 1)
with torch.no_grad():
    hidden = model[:2](grid.to(device))
    pieces = (hidden * last.weight).cpu()
total = pieces.sum(dim=1) + last.bias.item()

# %% pieces_plot (drawing)
fig, ax = plt.subplots(figsize=(5.2, 4.2))
ax.plot(grid, pieces, color="C0", linewidth=1)
ax.plot(grid, total, color="black", label="Sum, with the bias")
ax.set(xlabel=xlabel, ylabel=ylabel, ylim=(-2.5, 2.5))
ax.legend()
plt.show()

# %% widths
networks = {H: make_network(H) for H in [1, 2, 4, 8, 32]}
final_loss = {H: train(networks[H]) for H in networks}
networks[16], final_loss[16] = model, network_loss


# %% widths_plot (drawing)
def draw(ax: plt.Axes, H: int) -> None:
    plot_fit(networks[H], X_train, y_train, ax=ax)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.set(ylim=(-1.5, 1.5), title=f"H = {H}, loss {final_loss[H]:.3f}")
    ax.legend(loc="lower left")


plot_slider(draw, sorted(networks), still=4)
plt.show()

# %% count
for name, parameter in model.named_parameters():
    print(f"{name:9} {list(parameter.shape)}")

n_parameters = sum(p.numel() for p in model.parameters())
print("parameters:", n_parameters)

# %% for_checks
lesson = snapshot(X_train=X_train, y_train=y_train)

# %% deep_starter
deep = None  # a 3-8-4-1 network
by_hand = None  # its number of parameters

# %% deep_solution
deep = nn.Sequential(
    nn.Linear(3, 8),
    nn.ReLU(),
    nn.Linear(8, 4),
    nn.ReLU(),
    nn.Linear(4, 1),
)
by_hand = (3 * 8 + 8) + (8 * 4 + 4) + (4 * 1 + 1)
counted = sum(p.numel() for p in deep.parameters())
print(by_hand, counted)

# %% deep_check
check_answer(
    deep,
    (
        lambda: (
            [p.shape for p in deep.parameters() if p.dim() == 2]
            == [(8, 3), (4, 8), (1, 4)]
        ),
        "The linear layers do not make 3-8-4-1. Check their sizes.",
    ),
    (
        lambda: (
            [type(layer) for layer in deep]
            == [nn.Linear, nn.ReLU, nn.Linear, nn.ReLU, nn.Linear]
        ),
        "Put a ReLU after each hidden layer, and nothing at the end.",
    ),
    (lambda: by_hand is not None, "The network is right. Now set by_hand."),
    (
        lambda: int(by_hand) == sum(p.numel() for p in deep.parameters()),
        "Count again. Each unit has a weight for each input, and a bias.",
    ),
    expected="an nn.Sequential in deep, and a number in by_hand",
)

# %% smooth_starter
smooth = None  # a trained network with nn.Tanh

# %% smooth_solution
smooth = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 1))
smooth_loss = train(smooth)
print(f"loss {smooth_loss:.3f}")

later = torch.linspace(0, 24.8, 100, device=device).reshape(-1, 1)
tide = torch.sin(2 * torch.pi * later / 12.4)
X_later = (later - mean) / std
later_losses = [loss_fn(m(X_later), tide).item() for m in (model, smooth)]
print(f"two tides, ReLU: {later_losses[0]:.3f}")
print(f"two tides, tanh: {later_losses[1]:.3f}")

ax = plot_fit({"ReLU": model, "Tanh": smooth}, X_later, tide)
ax.axvline(X_train.max().item(), color="gray", linewidth=1)
ax.set(xlabel="Time (z-score)", ylabel="Height (m)", ylim=(-3, 3))
ax.legend(loc="lower left")
plt.show()

# %% smooth_check
check_answer(
    smooth,
    (
        lambda: (
            [type(layer) for layer in smooth]
            == [nn.Linear, nn.Tanh, nn.Linear]
        ),
        "Use two linear layers, with nn.Tanh() between them.",
    ),
    (
        lambda: [p.numel() for p in smooth.parameters()] == [16, 16, 16, 1],
        "The linear layers do not make 1-16-1. Check their sizes.",
    ),
    (
        lambda: nn.MSELoss()(smooth(lesson.X_train), lesson.y_train) < 0.1,
        "The loss on the first tide is still high. Train the network on it.",
    ),
    expected="a trained nn.Sequential",
)

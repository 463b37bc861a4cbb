"""Walking downhill: gradient descent, and the size of its steps."""

# thumbnail: contours

# %% setup
from collections.abc import Callable

import matplotlib.pyplot as plt
import torch
from matplotlib.axes import Axes

from edubook import (
    check_answer,
    plot_loss,
    plot_slider,
    snapshot,
    use_book_style,
)

use_book_style()


# %% valley
def parabola(w: torch.Tensor) -> torch.Tensor:
    return (w - 3) ** 2


# %% valley_plot (drawing)
grid = torch.linspace(-3, 9, 200)

fig, ax = plt.subplots()
ax.plot(grid, parabola(grid))
ax.plot(0, 9, "C1o", label="We start here")
ax.set(xlabel="w", ylabel="Loss")
ax.legend()
plt.show()

# %% steps
w = torch.tensor(0.0, requires_grad=True)
learning_rate = 0.1

for step in range(6):
    loss = parabola(w)
    loss.backward()
    print(f"{step}: w {w:.2f}  loss {loss:.2f}  slope {w.grad:.2f}")
    with torch.no_grad():
        w -= learning_rate * w.grad
    w.grad.zero_()


# %% descend
def descend(
    loss_fn: Callable,
    start: float | list[float],
    learning_rate: float,
    steps: int,
) -> torch.Tensor:
    w = torch.tensor(start, requires_grad=True)
    path = [w.detach().clone()]
    for _ in range(steps):
        loss_fn(w).backward()
        with torch.no_grad():
            w -= learning_rate * w.grad
        w.grad.zero_()
        path.append(w.detach().clone())
    return torch.stack(path)


path = descend(parabola, 0.0, 0.1, steps=40)
print(f"after 40 steps: w = {path[-1]:.4f}")


# %% slider (drawing)
def draw(ax: Axes, rate: float) -> None:
    path = descend(parabola, 0.0, rate, steps=8)
    ax.plot(grid, parabola(grid))
    ax.plot(path, parabola(path), "o-", linewidth=1)
    ax.plot(path[-1], parabola(path[-1]), "ks")
    ax.set(xlabel="w", ylabel="Loss")
    ax.set(xlim=(-3, 9), ylim=(-1, 36))
    ax.set(title=f"Rate {rate}: ends at w = {path[-1]:.2f}")


choices = [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0, 1.04]
plot_slider(draw, choices, still=0.1)
plt.show()

# %% curves
curves = {}
for rate in [0.01, 0.1, 0.2, 1.1]:
    path = descend(parabola, 0.0, rate, steps=15)
    curves[f"Rate {rate}"] = parabola(path)

for name, losses in curves.items():
    print(f"{name:9}  last loss {losses[-1]:11.6f}")

plot_loss(curves, log=True)
plt.show()


# %% bowl
def bowl(w: torch.Tensor) -> torch.Tensor:
    return (w[0] - 2) ** 2 + 5 * (w[1] - 1) ** 2


start = [-2.0, 3.0]
rates = [0.05, 0.18]
paths = [descend(bowl, start, r, 15) for r in rates]

for rate, path in zip(rates, paths):
    w1, w2 = path[-1]
    print(f"rate {rate}: ends at ({w1:.2f}, {w2:.2f})")

# %% contours (drawing)
across = torch.linspace(-3, 5, 60)
up = torch.linspace(-1, 3.5, 60)
W1, W2 = torch.meshgrid(across, up, indexing="xy")
heights = bowl(torch.stack([W1, W2]))
levels = [1, 4, 9, 16, 25, 36]

fig, axes = plt.subplots(2, 1, figsize=(5.2, 6))
for i, ax in enumerate(axes):
    lines = ax.contour(W1, W2, heights, levels, colors="gray")
    ax.clabel(lines)
    ax.plot(paths[i][:, 0], paths[i][:, 1], "C1o-")
    ax.plot(2, 1, "k+", markersize=14)
    ax.set(xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
    ax.set(title=f"Rate {rates[i]}")
plt.show()


# %% dips
def two_dips(w: torch.Tensor) -> torch.Tensor:
    return w**4 - 4 * w**2 + w + 6


left = descend(two_dips, -2.2, 0.01, steps=50)
right = descend(two_dips, 2.2, 0.01, steps=50)
left_loss = two_dips(left[-1])
right_loss = two_dips(right[-1])
print(f"from the left:  loss {left_loss:.2f}")
print(f"from the right: loss {right_loss:.2f}")

# %% dips_plot (drawing)
ws = torch.linspace(-2.3, 2.3, 200)
fig, ax = plt.subplots()
ax.plot(ws, two_dips(ws))
ax.plot(left, two_dips(left), "o", label="From -2.2")
ax.plot(right, two_dips(right), "^", label="From 2.2")
ax.set(xlabel="w", ylabel="Loss")
ax.legend()
plt.show()

# %% for_checks
lesson = snapshot(descend=descend, parabola=parabola, bowl=bowl, start=start)

# %% two_steps_starter
after_two = None  # a number

# %% two_steps_solution
walk = descend(parabola, 7.0, 0.25, steps=2)
after_two = walk[-1].item()
print(walk)

# %% two_steps_check
check_answer(
    after_two,
    (
        lambda: after_two < 7,
        "At 7 the slope is positive, so the weight has to go down.",
    ),
    (
        lambda: (
            abs(after_two - lesson.descend(lesson.parabola, 7.0, 0.25, 2)[-1])
            < 0.01
        ),
        "Take two steps, and work out the slope afresh for the second.",
    ),
    expected="one number",
    shape=(),
)

# %% race_starter
fast_rate = None  # a learning rate

# %% race_solution
for rate in [0.12, 0.14, 0.16, 0.18, 0.2, 0.22]:
    end = descend(bowl, start, rate, 15)[-1]
    print(f"rate {rate:.2f}  loss {bowl(end):9.4f}")

fast_rate = 0.16

# %% race_check
check_answer(
    fast_rate,
    (
        lambda: fast_rate < 0.2,
        "Too large: the path never settles in the steep direction.",
    ),
    (
        lambda: (
            lesson.bowl(
                lesson.descend(lesson.bowl, lesson.start, fast_rate, 15)[-1]
            )
            < 0.001
        ),
        "The loss is still above 0.001. Try between the lesson's rates.",
    ),
    expected="one number",
    shape=(),
)

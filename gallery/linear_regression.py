"""A line through the origin, its squared error and the training loop."""

# thumbnail: residuals

# %% setup
import matplotlib.pyplot as plt
import torch
from matplotlib.axes import Axes

from edubook import (
    check_answer,
    plot_animation,
    plot_fit,
    plot_loss,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% rides
X = 1 + 9 * torch.rand(30, 1)
y = 4 * X + 1.5 * torch.randn(30, 1)
print("X:", X.shape, " y:", y.shape)

# %% rides_plot (drawing)
fig, ax = plt.subplots()
ax.scatter(X, y)
ax.set(xlabel="Distance (km)", ylabel="Battery used (%)")
ax.set(xlim=(0, 10.5), ylim=(0, 45))
plt.show()

# %% residuals (drawing)
fig, ax = plt.subplots()
ax.vlines(X, 3 * X, y, "C1", label="Residuals")
ax.plot([0, 10], [0, 30], "k", label="w = 3")
ax.scatter(X, y, label="Rides", zorder=3)
ax.set(xlabel="Distance (km)", ylabel="Battery used (%)")
ax.legend()
plt.show()


# %% mse
def mse(y_pred: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    return ((y_pred - y) ** 2).mean()


guess_loss = mse(3 * X, y)
print(f"loss for w = 3: {guess_loss:.2f}")

# %% parabola
weights = torch.linspace(0, 8, 81)
scan = [mse(w * X, y).item() for w in weights]

# %% parabola_plot (drawing)
fig, ax = plt.subplots()
ax.plot(weights, scan)
ax.plot(3, guess_loss, "C1o", label="Our guess")
ax.set(xlabel="w", ylabel="Loss")
ax.legend()
plt.show()

# %% slope
w = torch.tensor(3.0, requires_grad=True)
mse(w * X, y).backward()

by_autograd = w.grad.item()
by_formula = (2 * (3 * X - y) * X).mean().item()
print(f"autograd: {by_autograd:.2f}")
print(f"formula:  {by_formula:.2f}")

# %% by_hand
w = torch.tensor(0.0, requires_grad=True)
learning_rate = 0.002

for _ in range(60):
    loss = mse(w * X, y)
    loss.backward()
    with torch.no_grad():
        w -= learning_rate * w.grad
    w.grad.zero_()

print(f"w = {w.item():.4f}")

# %% train
w = torch.tensor(0.0, requires_grad=True)
optimizer = torch.optim.SGD([w], lr=0.002)
losses = []
path = [w.item()]

for _ in range(60):
    y_pred = w * X  # 1. predict
    loss = mse(y_pred, y)  # 2. measure
    optimizer.zero_grad()  # 3. clear
    loss.backward()  # 4. differentiate
    optimizer.step()  # 5. update
    losses.append(loss.item())
    path.append(w.item())

print(f"w = {w.item():.4f}")


# %% together (drawing)
def draw(axes: list[Axes], step: int) -> None:
    rides, valley = axes
    now = path[step]
    height = mse(now * X, y)
    rides.vlines(X, now * X, y, "C1", linewidth=1)
    rides.plot([0, 10], [0, 10 * now], "k")
    rides.scatter(X, y, s=16, zorder=3)
    rides.set(xlabel="Distance (km)", ylabel="Battery used (%)")
    rides.set(xlim=(0, 10.5), ylim=(-1, 45))
    rides.set(title=f"Step {step}: w = {now:.2f}, loss {height:.1f}")
    valley.plot(weights, scan)
    valley.plot(now, height, "ko", markersize=9)
    valley.set(xlabel="w", ylabel="Loss")


steps = [0, 1, 2, 4, 6, 10, 15, 25, 60]
plot_animation(draw, steps, still=6, nrows=2, figsize=(4.6, 5))
plt.show()

# %% loss_curve
plot_loss(losses)
plt.show()


# %% fit
def model(x: torch.Tensor) -> torch.Tensor:
    return w * x


plot_fit(model, X, y, xlabel="Distance (km)", ylabel="Battery used (%)")
plt.show()

# %% miss
typical_miss = losses[-1] ** 0.5
print(f"root of the loss: {typical_miss:.2f}")

# %% predict
X_new = torch.tensor([[7.0], [40.0]])
with torch.no_grad():
    needed = model(X_new)

for km, percent in zip(X_new, needed):
    print(f"{km.item():2.0f} km: {percent.item():5.1f}%")

# %% for_checks
lesson = snapshot(X=X, y=y, w=w.item(), mse=mse)

# %% small_starter
X_small = torch.tensor([[1.0], [2.0], [5.0]])
y_small = torch.tensor([[5.0], [7.0], [22.0]])
small_loss = None  # the loss for w = 5

# %% small_solution
small_loss = mse(5 * X_small, y_small).item()
print(f"loss for w = 5: {small_loss:.2f}")

# %% small_check
check_answer(
    small_loss,
    (
        lambda: abs(small_loss - 3 * lesson.mse(5 * X_small, y_small)) > 0.01,
        "That is the sum of the squares. The loss is their mean.",
    ),
    (
        lambda: abs(small_loss - lesson.mse(5 * X_small, y_small)) < 0.01,
        "Predict with w = 5, subtract the labels, square, and average.",
    ),
    expected="one number",
    shape=(),
)

# %% typo_starter
X_typo = torch.cat([X, torch.tensor([[9.0]])])
y_typo = torch.cat([y, torch.tensor([[360.0]])])
w_typo = None  # a weight trained on these

# %% typo_solution
w_typo = torch.tensor(0.0, requires_grad=True)
optimizer = torch.optim.SGD([w_typo], lr=0.002)

for _ in range(60):
    loss = mse(w_typo * X_typo, y_typo)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

print(f"without the typo: w = {w.item():.2f}")
print(f"with the typo:    w = {w_typo.item():.2f}")

# %% typo_check
check_answer(
    w_typo,
    (
        lambda: w_typo != 0,
        "The weight is still 0. Give w_typo to a new optimizer.",
    ),
    (
        lambda: abs(w_typo) < 1000,
        "The weight is huge, or is nan. Keep the lesson's learning rate.",
    ),
    (
        lambda: abs(w_typo - lesson.w) > 0.02,
        "That is the weight without the typo. Train on X_typo and y_typo.",
    ),
    (
        lambda: abs(((w_typo * X_typo - y_typo) * X_typo).mean()) < 2,
        "The loss is not at its minimum. Check the five lines of the loop, "
        "and the number of steps.",
    ),
    expected="one number",
    shape=(),
)

# %% exact_starter
w_exact = None  # from X and y, with no loop

# %% exact_solution
w_exact = ((X * y).sum() / (X * X).sum()).item()
print(f"by the formula: {w_exact:.4f}")
print(f"by training:    {w.item():.4f}")

# %% exact_check
check_answer(
    w_exact,
    (
        lambda: abs(((w_exact * lesson.X - lesson.y) * lesson.X).mean()) < 0.2,
        "The derivative is not zero there. Split its sum into two sums.",
    ),
    expected="one number",
    shape=(),
)

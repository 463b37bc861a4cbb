"""A line through the origin, its squared error and the training loop."""

# thumbnail: residuals

# %% setup
import matplotlib.pyplot as plt
import torch

from edubook import check_answer, plot_fit, plot_loss, use_book_style

use_book_style()
torch.manual_seed(0)

# %% rides
X = 1 + 9 * torch.rand(30, 1)
y = 4 * X + 1.5 * torch.randn(30, 1)
print("X:", X.shape, " y:", y.shape)

fig, ax = plt.subplots()
ax.scatter(X, y)
ax.set(xlabel="Distance (km)", ylabel="Battery used (%)")
ax.set(xlim=(0, 10.5), ylim=(0, 45))
plt.show()

# %% residuals
y_guess = 3 * X

fig, ax = plt.subplots()
ax.vlines(X, y_guess, y, "C1", label="Residuals")
ax.plot([0, 10], [0, 30], "k", label="w = 3")
ax.scatter(X, y, label="Rides", zorder=3)
ax.set(xlabel="Distance (km)", ylabel="Battery used (%)")
ax.legend()
plt.show()


# %% mse
def mse(y_pred: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    return ((y_pred - y) ** 2).mean()


guess_loss = mse(y_guess, y)
print(f"loss for w = 3: {guess_loss:.2f}")

# %% parabola
weights = torch.linspace(0, 8, 81)
scan = [mse(w * X, y).item() for w in weights]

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

for _ in range(61):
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

for step in range(61):
    y_pred = w * X  # 1. predict
    loss = mse(y_pred, y)  # 2. measure
    optimizer.zero_grad()  # 3. clear
    loss.backward()  # 4. differentiate
    optimizer.step()  # 5. update
    losses.append(loss.item())
    if step % 10 == 0:
        print(f"step {step:2d}  loss {loss.item():6.2f}")

print(f"w = {w.item():.4f}")

# %% loss_curve
plot_loss(losses)
plt.show()


# %% fit
def model(x: torch.Tensor) -> torch.Tensor:
    return w * x


ax = plot_fit(model, X, y)
ax.set(xlabel="Distance (km)", ylabel="Battery used (%)")
plt.show()

typical_miss = losses[-1] ** 0.5
print(f"root of the loss: {typical_miss:.2f}")

# %% predict
X_new = torch.tensor([[7.0], [40.0]])
with torch.no_grad():
    needed = model(X_new)

for km, percent in zip(X_new, needed):
    print(f"{km.item():2.0f} km: {percent.item():5.1f}%")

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
        lambda: abs(small_loss - 3 * mse(5 * X_small, y_small)) > 0.01,
        "That is the sum of the squares. The loss is their mean.",
    ),
    (
        lambda: abs(small_loss - mse(5 * X_small, y_small)) < 0.01,
        "Predict with w = 5, subtract the labels, square, and average.",
    ),
)

# %% typo_starter
X_typo = torch.cat([X, torch.tensor([[9.0]])])
y_typo = torch.cat([y, torch.tensor([[360.0]])])
w_typo = None  # a weight trained on these

# %% typo_solution
w_typo = torch.tensor(0.0, requires_grad=True)
optimizer = torch.optim.SGD([w_typo], lr=0.002)

for _ in range(61):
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
        "The weight has not moved. Give w_typo to a new optimizer.",
    ),
    (
        lambda: abs(w_typo - w) > 0.1,
        "That is the old weight. Train on X_typo and y_typo.",
    ),
    (
        lambda: abs(((w_typo * X_typo - y_typo) * X_typo).mean()) < 2,
        "The loss is not at its minimum. Check all five lines of the loop.",
    ),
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
        lambda: abs(((w_exact * X - y) * X).mean()) < 0.01,
        "The derivative is not zero there. Split its sum into two sums.",
    ),
)

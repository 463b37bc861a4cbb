"""Derivatives by a small nudge, by the chain rule and by autograd."""

# thumbnail: tangent

# %% setup
import matplotlib.pyplot as plt
import torch

from edubook import check_answer, use_book_style

use_book_style()


# %% nudge
def area(r: torch.Tensor) -> torch.Tensor:
    return torch.pi * r**2


r = torch.tensor(15.0)
rates = []
for nudge in [1.0, 0.1, 0.01]:
    rate = (area(r + nudge) - area(r)) / nudge
    rates.append(rate.item())
    print(f"nudge {nudge:4.2f}  rate {rate:.2f}")

# %% backward
r = torch.tensor(15.0, requires_grad=True)
dough = area(r)
dough.backward()

slope = r.grad.item()
print(f"area       {dough:.2f}")
print(f"derivative {slope:.2f}")

# %% tangent (drawing)
radii = torch.linspace(5, 25, 100)
tangent = dough.item() + slope * (radii - 15)

fig, ax = plt.subplots()
ax.plot(radii, area(radii), label="Area")
ax.plot(radii, tangent, "--", label="Tangent")
ax.plot(15, dough.item(), "ko")
ax.set(xlabel="Radius (cm)", ylabel="Area (cm²)")
ax.legend()
plt.show()

# %% chain
w = torch.tensor(3.0, requires_grad=True)
y_pred = w * 5
u = y_pred - 8
loss = u**2
loss.backward()

chain_slope = w.grad.item()
print("loss:", loss.item(), " dL/dw:", chain_slope)
print("y_pred:", y_pred.grad_fn.name())
print("u:     ", u.grad_fn.name())
print("loss:  ", loss.grad_fn.name())

# %% partial
size = torch.tensor([15.0, 0.5], requires_grad=True)
volume = area(size[0]) * size[1]
volume.backward()

gradient = size.grad.tolist()
print(f"by radius: {gradient[0]:6.2f}")
print(f"by height: {gradient[1]:6.2f}")

# %% add_up
r = torch.tensor(15.0, requires_grad=True)
found = []
for _ in range(3):
    area(r).backward()
    found.append(r.grad.item())
    print(f"r.grad: {r.grad:6.2f}")

r.grad.zero_()
area(r).backward()
fresh = r.grad.item()
print(f"cleared first: {fresh:.2f}")

# %% no_graph
recorded = area(r)
detached = recorded.detach()
with torch.no_grad():
    unrecorded = area(r)

print("recorded:  ", recorded.requires_grad)
print("detached:  ", detached.requires_grad)
print("unrecorded:", unrecorded.requires_grad)


# %% compare
def wave(x: torch.Tensor) -> torch.Tensor:
    return torch.sin(x**2) / (1 + x)


x = torch.linspace(0, 3, 40, requires_grad=True)
wave(x).sum().backward()
exact = x.grad

x = x.detach()
estimate = (wave(x + 0.001) - wave(x)) / 0.001
gap = (exact - estimate).abs().max()
print(f"largest gap: {gap:.4f}")

# %% compare_plot (drawing)
fig, ax = plt.subplots()
ax.plot(x, exact, label="Autograd")
ax.plot(x, estimate, "o", label="Finite difference")
ax.set(xlabel="x", ylabel="Derivative of wave")
ax.legend()
plt.show()

# %% too_small
r = torch.tensor(15.0)
nudge = 0.0000001
lost = (area(r + nudge) - area(r)) / nudge
print("r + nudge:", (r + nudge).item())
print("rate:     ", lost.item())

# %% by_hand_starter
slope_at_two = None  # a number

# %% by_hand_solution
t = torch.tensor(2.0, requires_grad=True)
((3 * t + 1) ** 2).backward()
slope_at_two = t.grad.item()
print("autograd:", slope_at_two)

# %% by_hand_check
check_answer(
    slope_at_two,
    (
        lambda: abs(slope_at_two - 14) > 0.01,
        "That is the outer link alone. The inner link has a rate too.",
    ),
    (
        lambda: abs(slope_at_two - (7.003**2 - 7**2) / 0.001) < 0.05,
        "Find u = 3t + 1 first. Then multiply dL/du by du/dt.",
    ),
    expected="one number",
    shape=(),
)

# %% cheapest_starter
best_radius = None  # in centimetres

# %% cheapest_solution
sizes = torch.linspace(5, 30, 251, requires_grad=True)
cost = 12 + 0.005 * sizes**3
(cost / area(sizes)).sum().backward()

falling = sizes.detach()[sizes.grad < 0]
best_radius = falling.max().item()
print(f"best radius: {best_radius:.1f} cm")

# %% cheapest_check
check_answer(
    best_radius,
    (
        lambda: 5 < best_radius < 30,
        "The best radius lies between 5 and 30, at neither end. "
        "Are you looking at the cost divided by the area?",
    ),
    (
        lambda: abs(best_radius - 4800 ** (1 / 3)) <= 0.2,
        "Find where the derivative turns from negative to positive, "
        "to within 0.2 cm.",
    ),
    expected="one number",
    shape=(),
)

"""A first model: learning miles to kilometres from road signs."""

# thumbnail: guesses

# %% setup
import matplotlib.pyplot as plt
import torch

from edubook import check_answer, snapshot, use_book_style

use_book_style()

# %% signs
miles = [3.0, 5.0, 10.0, 14.0, 20.0]
km = [5.0, 8.0, 16.0, 23.0, 32.0]

# %% signs_plot (drawing)
fig, ax = plt.subplots()
ax.scatter(miles, km)
ax.set(xlabel="Miles", ylabel="Kilometres")
plt.show()

# %% guesses (drawing)
fig, ax = plt.subplots()
ax.scatter(miles, km, label="Signs")
ax.plot([0, 20], [0, 1 * 20], "C1--", label="w = 1")
ax.plot([0, 20], [0, 2 * 20], "C2-", label="w = 2")
ax.set(xlabel="Miles", ylabel="Kilometres")
ax.legend()
plt.show()

# %% loss
X = torch.tensor(miles)
y = torch.tensor(km)

for guess in [1.0, 1.5, 2.0]:
    y_pred = guess * X
    loss = ((y_pred - y) ** 2).mean()
    print(f"w = {guess}  loss {loss:5.2f}")

# %% train
w = torch.tensor(0.0, requires_grad=True)
optimizer = torch.optim.SGD([w], lr=0.001)

for step in range(31):
    y_pred = w * X
    loss = ((y_pred - y) ** 2).mean()
    if step % 5 == 0:
        print(f"w = {w:.3f}  loss {loss:6.2f}")
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

# %% result
learned = w.item()
marathon = learned * 26.2
print(f"1 mile:     {learned:.3f} km")
print(f"26.2 miles: {marathon:.1f} km")

# %% result_plot (drawing)
fig, ax = plt.subplots()
ax.scatter(X, y, label="Signs")
ax.plot([0, 26.2], [0, marathon], "C1-", label="Model")
ax.plot(26.2, marathon, "C2s", label="Marathon")
ax.set(xlabel="Miles", ylabel="Kilometres")
ax.legend()
plt.show()

# %% animals
torch.manual_seed(0)
cat_ears = 6 + torch.randn(25)
cat_tails = 26 + 3 * torch.randn(25)
rabbit_ears = 10 + torch.randn(25)
rabbit_tails = 7 + 1.5 * torch.randn(25)

# %% animals_plot (drawing)
fig, ax = plt.subplots()
ax.plot(cat_ears, cat_tails, "o", label="Cat")
ax.plot(rabbit_ears, rabbit_tails, "^", label="Rabbit")
ax.set(xlabel="Ear (cm)", ylabel="Tail (cm)")
ax.legend()
plt.show()

# %% unlabelled (drawing)
fig, ax = plt.subplots()
ax.scatter(cat_ears, cat_tails, color="gray")
ax.scatter(rabbit_ears, rabbit_tails, color="gray")
ax.set(xlabel="Ear (cm)", ylabel="Tail (cm)")
plt.show()

# %% for_checks
lesson = snapshot(learned=learned)

# %% trip_starter
trip_km = None  # use learned

# %% trip_solution
trip_km = learned * 250
print(f"250 miles: {trip_km:.1f} km")

# %% trip_check
check_answer(
    trip_km,
    (
        lambda: trip_km > 250,
        "A mile is longer than a kilometre, so expect more than 250.",
    ),
    (
        lambda: abs(trip_km / lesson.learned - 250) < 0.4,
        "That is not this model's answer. Use the weight that it learned.",
    ),
    expected="one number",
    shape=(),
)

# %% reverse_starter
w_back = None  # a weight that you have trained

# %% reverse_solution
X_back = torch.tensor(km)
y_back = torch.tensor(miles)
w_back = torch.tensor(0.0, requires_grad=True)
optimizer = torch.optim.SGD([w_back], lr=0.001)

for _ in range(31):
    y_pred = w_back * X_back
    loss = ((y_pred - y_back) ** 2).mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

product = w_back.item() * learned
print(f"1 km: {w_back:.3f} miles")
print(f"the weights multiplied: {product:.3f}")

# %% reverse_check
check_answer(
    w_back,
    (
        lambda: w_back != 0,
        "The weight is still 0. Give w_back to a new optimizer.",
    ),
    (
        lambda: abs(w_back) < 10,
        "The weight is huge, or is nan. Keep the lesson's lr.",
    ),
    (
        lambda: abs(w_back - lesson.learned) > 0.05,
        "That weight turns miles into km. Which list is the feature now?",
    ),
    (
        lambda: abs(w_back * lesson.learned - 1) < 0.01,
        "That weight does not turn km into miles yet. Predict with w_back, "
        "and run the loop for about 30 steps.",
    ),
    expected="one number",
    shape=(),
)

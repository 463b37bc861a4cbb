"""Reading all ten digits, with softmax, cross-entropy and nn.Module."""

# thumbnail: grid

# %% setup
from collections import Counter

import matplotlib.pyplot as plt
import torch
import torch.nn.functional as F
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    plot_confusion,
    plot_images,
    plot_loss,
    snapshot,
    use_book_style,
)

torch.set_flush_denormal(True)  # faster on some CPUs
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, y_train, test_images, y_test = load_mnist()
X_train = train_images.unsqueeze(1) / 255
X_test = test_images.unsqueeze(1) / 255
print("X_train:", X_train.shape)
print("y_train:", y_train.shape, y_train.dtype)

# %% look (drawing)
first_labels = y_test[:6].tolist()
plot_images(X_test[:6], first_labels)
plt.show()


# %% softmax
def softmax(scores: torch.Tensor) -> torch.Tensor:
    raised = torch.exp(scores)
    return raised / raised.sum()


scores = torch.tensor([5.0, 2.5, 0.5])
by_hand = softmax(scores)
built_in = torch.softmax(scores, dim=0)
print("by hand: ", by_hand)
print("built in:", built_in)

# %% softmax_plot (drawing)
names = ["A", "B", "C"]
fig, (left, right) = plt.subplots(1, 2, figsize=(5.2, 2.6))
left.bar(names, scores.tolist())
left.set(xlabel="Class", ylabel="Score")
right.bar(names, built_in.tolist(), color="C1")
right.set(xlabel="Class", ylabel="Probability", ylim=(0, 1))
plt.show()

# %% cross_entropy
p_true = torch.tensor([0.775, 0.116, 0.99])
penalties = -torch.log(p_true)
print(penalties)

# %% cross_entropy_plot (drawing)
p = torch.linspace(0.01, 1, 200)
fig, ax = plt.subplots()
ax.plot(p, -torch.log(p), label="-ln p")
ax.plot(p_true, penalties, "o", markersize=9, label="Our three cases")
ax.set(xlabel="Probability given to the true class", ylabel="Loss")
ax.legend()
plt.show()


# %% define_network
class DigitNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden1 = nn.Linear(784, 200)
        self.hidden2 = nn.Linear(200, 100)
        self.output = nn.Linear(100, 10)

    def forward(self, X: torch.Tensor) -> torch.Tensor:
        X = X.flatten(start_dim=1)
        X = F.relu(self.hidden1(X))
        X = F.relu(self.hidden2(X))
        return self.output(X)  # no softmax here


loss_fn = nn.CrossEntropyLoss()

# %% twice
perfect = torch.tensor([[100.0, 0, 0, 0, 0, 0, 0, 0, 0, 0]])
label = torch.tensor([0])
once = loss_fn(perfect, label).item()
twice = loss_fn(torch.softmax(perfect, dim=1), label).item()
print(f"raw scores: {once:.2f}, after softmax: {twice:.2f}")

# %% sequential
torch.manual_seed(0)
as_class = DigitNetwork()

torch.manual_seed(0)
as_sequence = nn.Sequential(
    nn.Flatten(),
    nn.Linear(784, 200),
    nn.ReLU(),
    nn.Linear(200, 100),
    nn.ReLU(),
    nn.Linear(100, 10),
)

X_batch, y_batch = X_train[:50], y_train[:50]
same_scores = torch.equal(as_class(X_batch), as_sequence(X_batch))
n_parameters = sum(p.numel() for p in as_class.parameters())
print("same scores:", same_scores)
print("parameters: ", n_parameters)

# %% first_loss
first_loss = loss_fn(as_class(X_batch), y_batch).item()
print(f"loss before training: {first_loss:.4f}")

# %% train
torch.manual_seed(0)
model = DigitNetwork().to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01, fused=True)
losses = []

model.train()
for epoch in range(1, 6):
    total = 0.0
    for batch in torch.randperm(len(X_train)).split(50):
        X_batch, y_batch = X_train[batch], y_train[batch]
        logits = model(X_batch.to(device))
        loss = loss_fn(logits, y_batch.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item() * len(X_batch)
    losses.append(total / len(X_train))
    print(f"epoch {epoch}  mean loss {losses[-1]:.4f}")

# %% loss_curve (drawing)
plot_loss(losses, xlabel="Epoch", ylabel="Mean loss", start=1)
plt.show()

# %% scores
model.eval()
with torch.no_grad():
    logits = model(X_test[:1].to(device)).cpu()
probabilities = torch.softmax(logits, dim=1)
top_score, top_digit = torch.max(logits, dim=1)
print("prediction:", top_digit.item())

# %% scores_plot (drawing)
fig, (top, bottom) = plt.subplots(2, sharex=True, figsize=(5.2, 3.8))
top.bar(range(10), logits[0].tolist())
top.set(ylabel="Score")
bottom.bar(range(10), probabilities[0].tolist(), color="C1")
bottom.set(xlabel="Digit", ylabel="Probability", xticks=range(10))
plt.show()

# %% evaluate
model.eval()
with torch.no_grad():
    logits = model(X_test.to(device)).cpu()
probabilities = torch.softmax(logits, dim=1)
confidence, y_pred = torch.max(probabilities, dim=1)

wrong = y_pred != y_test
n_right, n_test = (y_pred == y_test).sum().item(), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

# %% grid (drawing)
plot_images(X_test[:25], y_pred[:25].tolist(), columns=5, wrong=wrong[:25])
plt.show()

# %% confusion
mix_ups = Counter(zip(y_test[wrong].tolist(), y_pred[wrong].tolist()))
(true_digit, read_as), times = mix_ups.most_common()[0]
print(f"{true_digit} was read as {read_as}, {times} times")

plot_confusion(y_test, y_pred)
plt.show()

# %% mistakes
mistakes = wrong.nonzero().flatten()
order = confidence[mistakes].argsort(descending=True)
worst = mistakes[order[:10]]
lowest = confidence[worst].min().item()

# %% mistakes_plot (drawing)
titles = [f"{y_test[i]} as {y_pred[i]}" for i in worst]
plot_images(X_test[worst], titles, columns=5)
plt.show()

# %% for_checks
lesson = snapshot(
    p=softmax(torch.tensor([1.0, 3.0, -2.0, 2.0]))[3],
    right=~wrong,
    sure=confidence >= 0.99,
)

# %% own_loss_starter
four_scores = torch.tensor([1.0, 3.0, -2.0, 2.0])
true_class = 3
own_loss = None  # use torch.exp and torch.log

# %% own_loss_solution
raised = torch.exp(four_scores)
p = raised[true_class] / raised.sum()
own_loss = -torch.log(p)
torch_loss = loss_fn(four_scores.unsqueeze(0), torch.tensor([true_class]))
print(f"by hand: {own_loss:.4f}")
print(f"loss_fn: {torch_loss:.4f}")

# %% own_loss_check
check_answer(
    own_loss,
    (lambda: own_loss >= 0, "A loss is never negative. Mind the minus sign."),
    (
        lambda: abs(own_loss - lesson.p) > 0.01,
        "That is the probability of the true class. One step is left.",
    ),
    (
        lambda: abs(own_loss + lesson.p.log()) < 0.015,
        "Take -ln of the probability of class 3. Classes count from 0.",
    ),
    expected="one number",
    shape=(),
)

# %% ask_a_person_starter
sure_accuracy = None  # use confidence, y_pred and y_test

# %% ask_a_person_solution
sure = confidence >= 0.99
n_sure = sure.sum().item()
n_sure_right = (y_pred[sure] == y_test[sure]).sum().item()
sure_accuracy = n_sure_right / n_sure
passed_on = 1 - n_sure / n_test
print(f"machine: {sure_accuracy:.2%} ({n_sure_right} of {n_sure})")
print(f"passed to a person: {passed_on:.2%}")

# %% ask_a_person_check
check_answer(
    sure_accuracy,
    (lambda: 0 <= sure_accuracy <= 1, "Give a fraction, from 0 to 1."),
    (
        lambda: (
            abs(sure_accuracy - lesson.right[lesson.sure].float().mean())
            < 0.0006
        ),
        "Count the right answers among the sure images, out of those alone.",
    ),
    expected="one number",
    shape=(),
)

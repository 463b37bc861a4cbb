"""Reading all ten digits, with softmax, cross-entropy and nn.Module."""

# thumbnail: grid

# %% setup
import matplotlib.pyplot as plt
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, Dataset, TensorDataset

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    plot_confusion,
    plot_images,
    plot_loss,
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

# %% look
first_labels = y_test[:6].tolist()
plot_images(X_test[:6], first_labels)
plt.show()


# %% own_dataset
class Digits(Dataset):
    def __init__(self, images: torch.Tensor, labels: torch.Tensor) -> None:
        self.images = images
        self.labels = labels

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: int) -> tuple[torch.Tensor, int]:
        image = self.images[index].unsqueeze(0) / 255
        return image, int(self.labels[index])


# %% first_batch
digits = Digits(train_images, y_train)
X_batch, y_batch = next(iter(DataLoader(digits, batch_size=50)))

same_images = torch.equal(X_batch, X_train[:50])
same_labels = torch.equal(y_batch, y_train[:50])
print("batch:", X_batch.shape)
print("same images:", same_images)
print("same labels:", same_labels)

# %% softmax
scores = torch.tensor([5.0, 2.5, 0.5])
raised = torch.exp(scores)
by_hand = raised / raised.sum()
built_in = torch.softmax(scores, dim=0)
print("by hand: ", by_hand)
print("built in:", built_in)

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
for p, penalty in zip(p_true, penalties):
    print(f"p = {p:.3f}  ->  loss {penalty:.3f}")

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
train_set = TensorDataset(X_train, y_train)
train_loader = DataLoader(train_set, batch_size=50, shuffle=True)
losses = []

model.train()
for epoch in range(1, 6):
    total = 0.0
    for X_batch, y_batch in train_loader:
        logits = model(X_batch.to(device))
        loss = loss_fn(logits, y_batch.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item() * len(X_batch)
    losses.append(total / len(train_set))
    print(f"epoch {epoch}  mean loss {losses[-1]:.4f}")

# %% loss_curve
plot_loss(losses, xlabel="Epoch", ylabel="Mean loss", start=1)
plt.show()

# %% scores
model.eval()
with torch.no_grad():
    logits = model(X_test[:1].to(device)).cpu()
probabilities = torch.softmax(logits, dim=1)

print("digit    score  probability")
for k in range(10):
    print(f"{k:5} {logits[0, k]:8.2f} {probabilities[0, k]:12.4f}")

top_score, top_digit = torch.max(logits, dim=1)
print("prediction:", top_digit.item())

# %% evaluate
model.eval()
with torch.no_grad():
    logits = model(X_test.to(device)).cpu()
probabilities = torch.softmax(logits, dim=1)
confidence, y_pred = torch.max(probabilities, dim=1)

n_right, n_test = (y_pred == y_test).sum().item(), len(y_test)
accuracy = n_right / n_test
print(f"Test accuracy: {accuracy:.2%} ({n_right} of {n_test})")

# %% grid
wrong = y_pred != y_test
plot_images(X_test[:25], y_pred[:25].tolist(), columns=5, wrong=wrong[:25])
plt.show()

# %% confusion
from sklearn.metrics import confusion_matrix

mix_ups = torch.tensor(confusion_matrix(y_test, y_pred))
mix_ups.fill_diagonal_(0)  # keep only the mistakes
true_digit, read_as = divmod(int(mix_ups.argmax()), 10)
times = mix_ups[true_digit, read_as].item()
print(f"{true_digit} was read as {read_as}, {times} times")

plot_confusion(y_test, y_pred)
plt.show()

# %% mistakes
mistakes = wrong.nonzero().flatten()
order = confidence[mistakes].argsort(descending=True)
worst = mistakes[order[:10]]
lowest = confidence[worst].min().item()
print(f"all ten have a confidence of {lowest:.2%} or more")

titles = [f"{y_test[i]} as {y_pred[i]}" for i in worst]
plot_images(X_test[worst], titles, columns=5)
plt.show()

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
    (lambda: own_loss > 0, "A loss is positive. Mind the minus sign."),
    (
        lambda: abs(own_loss - loss_fn(four_scores, torch.tensor(3))) < 0.01,
        "Take -ln of the probability of class 3. Classes count from 0.",
    ),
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
    (lambda: sure_accuracy <= 1, "Give a fraction, from 0 to 1."),
    (
        lambda: (
            abs(1 - sure_accuracy - wrong[confidence >= 0.99].float().mean())
            < 0.0002
        ),
        "Keep only the sure images, and divide by how many those are.",
    ),
)

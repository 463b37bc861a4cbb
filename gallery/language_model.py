"""Predicting the next letter, and inventing names with it."""

# thumbnail: next_letter

# %% setup
import random
from collections import Counter, defaultdict

import matplotlib.pyplot as plt
import pandas as pd
import torch
import torch.nn.functional as F
from babel import Locale
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR

from edubook import (
    check_answer,
    choose_device,
    figure_text,
    output_folder,
    plot_slider,
    read_lines,
    show,
    snapshot,
    use_book_style,
)

use_book_style()
random.seed(0)
torch.manual_seed(0)
device = choose_device()

# %% places
hebrew, english = Locale("he"), Locale("en")
places = [*hebrew.territories.values(), *english.territories.values()]
for code, zone in hebrew.time_zones.items():  # such as "Europe/Paris"
    if "city" in zone:
        places += [zone["city"], code.split("/")[-1].replace("_", " ")]

sample = output_folder("language_model/sample") / "places.txt"
sample.write_text("\n".join(places), encoding="utf-8")

# %% read
path = sample  # <-- YOUR FILE

lines = sorted(set(read_lines(path)))
if len(lines) < 50:
    raise ValueError(f"Need 50 different lines, and found {len(lines)}.")
random.shuffle(lines)
n = len(lines) // 8
test_lines, val_lines = lines[:n], lines[n : 2 * n]
train_lines = lines[2 * n :]
n_train = len(train_lines)
print(f"training {n_train}, validation {n}, test {n}")
show(pd.Series(train_lines[:6], name="line"))

# %% encode
CONTEXT = 4
common = Counter("".join(train_lines).replace("?", "")).most_common(200)
letters = ["\n", "?", *(letter for letter, _ in common)]
number = {letter: index for index, letter in enumerate(letters)}
V = len(letters)


def examples(lines: list[str]) -> tuple[torch.Tensor, torch.Tensor]:
    rows = []
    for line in lines:
        codes = [0] * CONTEXT + [number.get(c, 1) for c in line] + [0]
        rows += [codes[i : i + CONTEXT + 1] for i in range(len(line) + 1)]
    table = torch.tensor(rows)
    return table[:, :-1], table[:, -1]


X_train, y_train = examples(train_lines)
X_val, y_val = examples(val_lines)
X_test, y_test = examples(test_lines)
n_examples = len(X_train)
print(f"{V} tokens, {n_examples} training examples")

# %% pairs
pair_counts = torch.zeros(V, V)
pairs = Counter(zip(X_train[:, -1].tolist(), y_train.tolist()))
for (before, after), count in pairs.items():
    pair_counts[before, after] = count


def by_pairs(X: torch.Tensor, extra: float) -> torch.Tensor:
    counts = pair_counts[X[:, -1]] + extra
    return counts / counts.sum(dim=1, keepdim=True)


# %% pairs_plot (drawing)
shown = sorted([0, *range(2, min(V, 18))], key=lambda index: letters[index])
marks = [figure_text({"\n": "¶", " ": "␣"}.get(c, c)) for c in letters]
fig, ax = plt.subplots(figsize=(5.2, 4.4))
chances = F.normalize(pair_counts, p=1).numpy()
picture = ax.imshow(chances[shown][:, shown], vmax=0.3)
fig.colorbar(picture, label="Probability", extend="max")
ax.set_xticks(range(len(shown)), [marks[index] for index in shown])
ax.set_yticks(range(len(shown)), [marks[index] for index in shown])
ax.set(xlabel="Next letter", ylabel="This letter")
ax.grid(False)
plt.show()


# %% score
def surprise(p: torch.Tensor, y: torch.Tensor) -> float:
    return -p[range(len(y)), y].log().mean().item()


extras = [0.003, 0.01, 0.03, 0.1, 0.3, 1]
extra = min(extras, key=lambda e: surprise(by_pairs(X_val, e), y_val))
val_loss = surprise(by_pairs(X_val, extra), y_val)
print(f"extra {extra}: validation loss {val_loss:.2f}")

# %% longer
followers: dict[tuple, Counter] = defaultdict(Counter)
for context, after in zip(X_train.tolist(), y_train.tolist()):
    for start in range(CONTEXT + 1):  # the last 4, 3, 2, 1 and 0 letters
        followers[tuple(context[start:])][after] += 1

met = sum(tuple(context) in followers for context in X_val.tolist())
unmet = 1 - met / len(X_val)
print(f"contexts never met in training: {unmet:.0%}")


# %% mixture
def chance(context: tuple, letter: int, doubt: float) -> float:
    shorter = chance(context[1:], letter, doubt) if context else 1 / V
    seen = followers[context]
    if not seen:
        return shorter
    extra = doubt * len(seen)
    return (seen[letter] + extra * shorter) / (seen.total() + extra)


def longer_loss(X: torch.Tensor, y: torch.Tensor, doubt: float) -> float:
    p = [chance(tuple(c), a, doubt) for c, a in zip(X.tolist(), y.tolist())]
    return -torch.tensor(p).log().mean().item()


doubt = min([1, 2, 3, 5, 8], key=lambda d: longer_loss(X_val, y_val, d))
val_loss = longer_loss(X_val, y_val, doubt)
print(f"doubt {doubt}: validation loss {val_loss:.2f}")

# %% network
embedding = nn.Embedding(V, 16)
nn.init.normal_(embedding.weight, std=0.1)  # start from small numbers
model = nn.Sequential(
    embedding,
    nn.Flatten(),
    nn.Linear(CONTEXT * 16, 128),
    nn.ReLU(),
    nn.Dropout(0.4),
    nn.Linear(128, V),
).to(device)

# %% train
STEPS = 1000
optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.3, fused=True)
scheduler = OneCycleLR(optimizer, max_lr=0.01, total_steps=STEPS)
for _ in range(STEPS):
    batch = torch.randint(len(X_train), (256,))
    logits = model(X_train[batch].to(device))
    loss = F.cross_entropy(logits, y_train[batch].to(device))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    scheduler.step()
model.eval()


@torch.no_grad()
def by_network(X: torch.Tensor, temperature: float = 1) -> torch.Tensor:
    return (model(X.to(device)).cpu() / temperature).softmax(dim=1)


val_loss = surprise(by_network(X_val), y_val)
print(f"validation loss {val_loss:.2f}")

# %% compare
losses = {
    "blind guess": surprise(torch.ones(len(y_test), V) / V, y_test),
    "pairs": surprise(by_pairs(X_test, extra), y_test),
    "longer counts": longer_loss(X_test, y_test, doubt),
    "network": surprise(by_network(X_test), y_test),
}
show(pd.Series(losses, name="test loss").round(2))

# %% letter_map (drawing)
vectors = embedding.weight.detach().cpu()[2:42]
vectors = vectors - vectors.mean(dim=0)
widest = torch.linalg.svd(vectors).Vh[:2]
points = vectors @ widest.T
fig, ax = plt.subplots(figsize=(5.2, 4.2))
ax.scatter(points[:, 0].numpy(), points[:, 1].numpy(), s=260, alpha=0.15)
for (across, up), mark in zip(points.tolist(), marks[2:]):
    ax.text(across, up, mark, ha="center", va="center", fontsize=13)
ax.set(xlabel="Widest direction", ylabel="Second widest direction")
ax.locator_params(nbins=5)
plt.show()


# %% invent
def invent(count: int, temperature: float = 1) -> list[str]:
    codes = torch.zeros(count, CONTEXT, dtype=torch.long)
    for _ in range(60):
        p = by_network(codes[:, -CONTEXT:], temperature)
        codes = torch.cat([codes, torch.multinomial(p, 1)], dim=1)
    texts = ["".join(letters[c] for c in row) for row in codes.tolist()]
    return [text[CONTEXT:].split("\n")[0] for text in texts]


invented = invent(200)
show(pd.Series(invented[:10], name="invented"))
known = set(train_lines)
new = sum(line not in known for line in invented) / len(invented)
print(f"not in the training set: {new:.0%}")

# %% next_letter (drawing)
begun = train_lines[1][:2]
so_far = examples([begun])[0][-1:]
likely = by_network(so_far)[0].argsort(descending=True)[:12].tolist()


def draw(ax: plt.Axes, temperature: float) -> None:
    heights = by_network(so_far, temperature)[0, likely].tolist()
    ax.bar(range(len(likely)), heights)
    ax.set_xticks(range(len(likely)), [marks[index] for index in likely])
    ax.set(xlabel="Next letter", ylabel="Probability", ylim=(0, 1))
    ax.set_title(figure_text(f"The line so far: {begun}"))


plot_slider(draw, [0.1, 0.25, 0.5, 1, 2], still=1)
plt.show()

# %% temperatures
cold, hot = invent(200, temperature=0.2), invent(200, temperature=2)
show(pd.Series(cold[:6], name="cold"))
show(pd.Series(hot[:6], name="hot"))
different = len(set(cold)), len(set(hot))
print("different lines among 200:", *different)

# %% for_checks
X_word, y_word = examples(["Eilat"])
lesson = snapshot(chances=by_network(X_word)[range(6), y_word].double())

# %% whole_starter
word = "Eilat"
whole = None  # the probability of this line, and no other

# %% whole_solution
X_word, y_word = examples([word])
each = by_network(X_word)[range(len(y_word)), y_word]
whole = each.double().prod().item()
print(each.round(decimals=3))
print(f"one line in {1 / whole:,.0f}")

# %% whole_check
check_answer(
    whole,
    (
        lambda: abs(whole / lesson.chances[:-1].prod() - 1) > 0.001,
        "That is the chance that a line begins so. It must also end there.",
    ),
    (
        lambda: abs(whole / lesson.chances.prod() - 1) < 0.05,
        "Every step must go right. Combine the steps' probabilities.",
    ),
    expected="one number",
    shape=(),
)

# %% top_starter
p = torch.tensor([0.05, 0.4, 0.1, 0.25, 0.15, 0.05])
top = None  # six probabilities, of which three are 0

# %% top_solution
third = p.sort(descending=True).values[2]
kept = p * (p >= third)
top = kept / kept.sum()
print(top)

# %% top_check
check_answer(
    top,
    (
        lambda: [i for i in range(6) if top[i] != 0] == [1, 3, 4],
        "Keep the three largest, each in its own place, and zero the rest.",
    ),
    (
        lambda: abs(sum(top) - 1) < 0.015,
        "Probabilities must add up to 1.",
    ),
    (
        lambda: abs(top[1] - 0.5) + abs(top[3] - 0.3125) < 0.015,
        "The three that stay must keep their proportions.",
    ),
    expected="six probabilities",
    shape=(6,),
)

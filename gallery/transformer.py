"""Attention, and a tiny GPT that rewrites dates."""

# thumbnail: attention_map

# %% setup
import math
import random
from datetime import date, timedelta

import matplotlib.pyplot as plt
import torch
import torch.nn.functional as F
from torch import nn
from torch.optim.lr_scheduler import OneCycleLR

from edubook import (
    check_answer,
    choose_device,
    plot_animation,
    plot_loss,
    snapshot,
    use_book_style,
)

use_book_style()
random.seed(0)
torch.manual_seed(0)
device = choose_device()

# %% dates
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
MONTHS += ["Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
PROMPT, ANSWER = 13, 10  # lengths, in characters


def example(day: date) -> str:
    d, m, y = day.day, day.month, day.year
    name = MONTHS[m - 1]
    forms = [f"{d} {name} {y}", f"{name} {d}, {y}", f"{d}.{m}.{y}"]
    return f"{random.choice(forms)}=".rjust(PROMPT) + day.isoformat()


days = [date(1950, 1, 1) + timedelta(n) for n in range(36525)]  # 100 years
random.shuffle(days)
texts = [example(day) for day in days]
test_texts, train_texts = texts[:1000], texts[1000:]
print(*train_texts[:5], sep="\n")

# %% encode
tokens = sorted(set("".join(train_texts)))
number = {token: index for index, token in enumerate(tokens)}


def encode(texts: list[str]) -> torch.Tensor:
    return torch.tensor([[number[c] for c in text] for text in texts])


train = encode(train_texts)
print(len(tokens), "tokens")
print("training set:", train.shape)


# %% attention
def attention(
    Q: torch.Tensor, K: torch.Tensor, V: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    n, size = Q.shape[-2:]
    scores = Q @ K.transpose(-2, -1) / math.sqrt(size)
    mask = torch.full((n, n), -torch.inf, device=Q.device).triu(1)
    weights = (scores + mask).softmax(dim=-1)
    return weights @ V, weights


Q = torch.tensor([[1.0, 1.0], [1.0, 0.0], [0.0, 1.0]])
K = torch.tensor([[2.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
V = torch.tensor([[10.0], [20.0], [30.0]])
mixed, weights = attention(Q, K, V)
print(weights.round(decimals=2), mixed.round(decimals=1), sep="\n")

# %% against_torch
Q, K, V = torch.randn(3, 5, 4, 22, 12)  # each: 5 texts, 4 heads, 22 tokens
ours, _ = attention(Q, K, V)
theirs = F.scaled_dot_product_attention(Q, K, V, is_causal=True)
gap = (ours - theirs).abs().max().item()
print(f"largest difference: {gap:.7f}")

# %% heads
WIDTH, HEADS = 48, 4


class SelfAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.out = nn.Linear(WIDTH, WIDTH)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        batch, n, _ = x.shape
        parts = self.qkv(x).reshape(batch, n, 3 * HEADS, -1).transpose(1, 2)
        Q, K, V = parts.chunk(3, dim=1)  # each (batch, HEADS, n, 12)
        mixed, weights = attention(Q, K, V)
        self.weights = weights.detach()  # kept for our pictures
        return self.out(mixed.transpose(1, 2).reshape(batch, n, WIDTH))


# %% block
class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.attend = SelfAttention()
        self.dense = nn.Sequential(
            nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = x + self.attend(self.norm1(x))
        return x + self.dense(self.norm2(x))


# %% gpt
class TinyGPT(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.what = nn.Embedding(len(tokens), WIDTH)
        self.where = nn.Embedding(PROMPT + ANSWER, WIDTH)
        self.first, self.second = Block(), Block()
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, len(tokens))

    def forward(self, X: torch.Tensor) -> torch.Tensor:
        positions = torch.arange(X.shape[1], device=X.device)
        x = self.what(X) + self.where(positions)
        return self.head(self.norm(self.second(self.first(x))))


model = TinyGPT().to(device)
n_parameters = sum(p.numel() for p in model.parameters())
print(f"{n_parameters:,} parameters")

# %% train
STEPS = 800
optimizer = torch.optim.AdamW(model.parameters(), fused=True)
scheduler = OneCycleLR(optimizer, max_lr=0.01, total_steps=STEPS)
losses = []
for _ in range(STEPS):
    batch = train[torch.randint(len(train), (32,))].to(device)
    logits = model(batch[:, :-1])[:, -ANSWER:]
    loss = F.cross_entropy(logits.flatten(0, 1), batch[:, -ANSWER:].flatten())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    scheduler.step()
    losses.append(loss.item())

plot_loss(losses, log=True)
plt.show()


# %% generate
@torch.no_grad()
def rewrite(dates: list[str]) -> list[str]:
    for text in dates:
        if len(text) >= PROMPT or not set(text) <= set(tokens):
            raise ValueError(f"{text!r} is too long, or has an unknown token.")
    X = encode([f"{text}=".rjust(PROMPT) for text in dates])
    for _ in range(ANSWER):
        logits = model(X.to(device))[:, -1].cpu()
        X = torch.cat([X, logits.argmax(dim=1, keepdim=True)], dim=1)
    return ["".join(tokens[i] for i in row[PROMPT:]) for row in X.tolist()]


questions, truths = zip(*(text.split("=") for text in test_texts))
answers = rewrite(list(questions))
for question, answer in zip(questions[:4], answers):
    print(question, "->", answer)
right = sum(answer == truth for answer, truth in zip(answers, truths))
print(f"exactly right: {right} of {len(truths)}")

# %% look
question = "Mar 25, 1987"
text = f"{question}=".rjust(PROMPT) + rewrite([question])[0]
with torch.no_grad():
    p = model(encode([text[:-1]]).to(device))[0, -ANSWER:].cpu().softmax(dim=1)
blocks = model.first, model.second
maps = [b.attend.weights.cpu()[0].mean(dim=0)[-ANSWER:] for b in blocks]
print(text)

# %% attention_map (drawing)
fig, axes = plt.subplots(2, figsize=(5.2, 5.4))
for index, ax in enumerate(axes):
    ax.imshow(maps[index].numpy(), vmin=0, vmax=0.6, aspect="auto")
    ax.set_xticks(range(len(text) - 1), list(text[:-1]))
    ax.set_yticks(range(ANSWER), list(text[PROMPT:]))
    ax.set(title=f"Block {index + 1}", ylabel="Token being written")
    ax.grid(False)
ax.set(xlabel="Token attended to")
plt.show()


# %% steps (drawing)
def draw(ax: plt.Axes, step: int) -> None:
    seen = PROMPT + step - 1
    first, second = (weights[step - 1, :seen].tolist() for weights in maps)
    ax.bar(range(seen), first, label="Block 1")
    ax.bar(range(seen), second, bottom=first, hatch="//", label="Block 2")
    ax.set_xticks(range(seen), list(text[:seen]))
    ax.set(xlabel="The text so far", xlim=(-1, len(text) - 1))
    tallest = (maps[0] + maps[1]).max().item()
    ax.set(ylabel="Attention", ylim=(0, 1.1 * tallest))
    ax.set_title(f"Writes “{text[seen]}”, {p[step - 1].max():.1%} sure")
    ax.legend(loc="upper right")
    ax.grid(False)


plot_animation(draw, range(1, ANSWER + 1), still=4, per_second=1)
plt.show()

# %% impossible
odd = ["30 Feb 2023", "31.4.2010", "14 Jul 1789", "Jan Feb Mar"]
replies = rewrite(odd)
with torch.no_grad():
    X = encode([f"{q}=".rjust(PROMPT) + a for q, a in zip(odd, replies)])
    p = model(X[:, :-1].to(device))[:, -ANSWER:].cpu().softmax(dim=2)
sure = p.amax(dim=2).prod(dim=1)
for question, reply, chance in zip(odd, replies, sure):
    print(f"{question:>12} -> {reply} {chance:5.0%} sure")

# %% for_checks
replies = rewrite([f"5 May {year}" for year in range(1800, 2200)])
lesson = snapshot(replies=dict(zip(range(1800, 2200), replies)))

# %% unmasked_starter
query = torch.tensor([1.0, 0.0])  # of the second token
keys = torch.tensor([[2.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
values = torch.tensor([10.0, 20.0, 30.0])
unmasked = None  # one number

# %% unmasked_solution
shares = (keys @ query / math.sqrt(2)).softmax(dim=0)
unmasked = (shares @ values).item()
print(shares.round(decimals=2), f"{unmasked:.1f}")

# %% unmasked_check
check_answer(
    unmasked,
    (
        lambda: abs(unmasked - 11.96) > 0.06,
        "That is the result with the mask. Let the third token count too.",
    ),
    (
        lambda: abs(unmasked - 15.79) > 0.06,
        "Divide the scores by the square root of the key's size.",
    ),
    (
        lambda: abs(unmasked - 17.08) < 0.15,
        "Turn the three scores into weights, and mix the values by them.",
    ),
    expected="one number",
    shape=(),
)

# %% years_starter
years = range(1800, 2200)
failed = None  # a list of the years that come out wrong

# %% years_solution
replies = rewrite([f"5 May {year}" for year in years])
failed = [y for y, reply in zip(years, replies) if reply != f"{y}-05-05"]
for start in range(1800, 2200, 100):
    wrong = sum(start <= year < start + 100 for year in failed)
    print(f"{start} to {start + 99}: {wrong} wrong")

# %% years_check
check_answer(
    failed,
    (
        lambda: all(int(year) in lesson.replies for year in failed),
        "List only years, from 1800 to 2199.",
    ),
    (
        lambda: all(
            lesson.replies[y] != f"{y}-05-05" for y in map(int, failed)
        ),
        "Your list has a year that the model gets right.",
    ),
    (
        lambda: (
            len(set(map(int, failed)))
            == sum(r != f"{y}-05-05" for y, r in lesson.replies.items())
        ),
        "The model also fails on a year that is not in your list.",
    ),
    expected="a list of years",
)

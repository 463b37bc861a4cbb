"""Autoencoders: squeezing digits, removing noise, and making new samples."""

# thumbnail: atlas

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import torch
from sklearn.datasets import make_moons
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    plot_animation,
    plot_images,
    snapshot,
    use_book_style,
)

torch.set_flush_denormal(True)  # faster on some CPUs
use_book_style()
torch.manual_seed(0)
device = choose_device()

# %% data
train_images, _, test_images, test_labels = load_mnist()
X_train = train_images[:10_000].flatten(start_dim=1) / 255
X_test = test_images[:1000].flatten(start_dim=1) / 255
y_test = test_labels[:1000]  # never used in training
print("X_train:", X_train.shape)

loss_fn = nn.MSELoss()
mean_picture = X_train.mean(dim=0)
baseline = loss_fn(mean_picture.expand_as(X_test), X_test).item()
print(f"error of the mean picture: {baseline:.4f}")

# %% look (drawing)
pictures = torch.cat([X_test[:5], mean_picture[None]]).reshape(-1, 28, 28)
plot_images(pictures, [""] * 5 + ["Mean"])
plt.show()


# %% network
class Autoencoder(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            nn.Linear(784, 64),
            nn.ReLU(),
            nn.Linear(64, size),
            nn.BatchNorm1d(size),
            nn.Tanh(),
        )
        self.decoder = nn.Sequential(
            nn.Linear(size, 64), nn.ReLU(), nn.Linear(64, 784), nn.Sigmoid()
        )

    def forward(self, X: torch.Tensor) -> torch.Tensor:
        return self.decoder(self.encoder(X))


def run(network: nn.Module, X: torch.Tensor) -> torch.Tensor:
    with torch.no_grad():
        return network(X.to(device)).cpu()


# %% train
def train(size: int, noise: float = 0) -> Autoencoder:
    model = Autoencoder(size).to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02, fused=True)
    for _ in range(700):
        clean = X_train[torch.randint(len(X_train), (64,))]
        given = clean + noise * torch.randn_like(clean) if noise else clean
        loss = loss_fn(model(given.to(device)), clean.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return model.eval()


narrow, wide = train(size=2), train(size=16)
narrow_copies, wide_copies = run(narrow, X_test), run(wide, X_test)
narrow_error = loss_fn(narrow_copies, X_test).item()
wide_error = loss_fn(wide_copies, X_test).item()
print(f"error with  2 numbers: {narrow_error:.4f}")
print(f"error with 16 numbers: {wide_error:.4f}")


# %% copies (drawing)
def plot_rows(rows: dict[str, torch.Tensor]) -> None:
    fig, axes = plt.subplots(len(rows), figsize=(5.2, len(rows)))
    for ax, (name, X) in zip(axes, rows.items()):
        strip = torch.hstack(list(X[:8].reshape(-1, 28, 28)))
        ax.imshow(strip.numpy(), cmap="gray", vmin=0, vmax=1)
        ax.set_title(name)
        ax.set_axis_off()


plot_rows(
    {
        "Original": X_test,
        "From 16 numbers": wide_copies,
        "From 2 numbers": narrow_copies,
    }
)
plt.show()

# %% codes
codes = run(narrow.encoder, X_test)
print("codes:", codes.shape)
print("the first picture:", codes[0])

# %% map (drawing)
colors = plt.get_cmap("tab10")(range(10))
fig, ax = plt.subplots(figsize=(5.2, 5))
for digit in range(10):
    across, up = codes[y_test == digit][:50].T.numpy()
    ax.scatter(
        across, up, 55, marker=f"${digit}$", color=colors[digit], lw=0.4
    )
ax.set(xlabel="First number", ylabel="Second number", aspect="equal")
plt.show()

# %% grid
ticks = torch.linspace(-1, 1, 12).tolist()
places = torch.tensor([[across, up] for up in ticks[::-1] for across in ticks])
decoded = run(narrow.decoder, places)

# %% atlas (drawing)
sheet = decoded.reshape(12, 12, 28, 28).transpose(1, 2).reshape(336, 336)
fig, ax = plt.subplots(figsize=(5.2, 5))
ax.imshow(sheet.numpy(), cmap="gray", extent=(-12 / 11, 12 / 11) * 2)
ax.set(xlabel="First number", ylabel="Second number")
ax.grid(False)
plt.show()

# %% walk
start, end = codes[y_test == 0].mean(dim=0), codes[y_test == 1].mean(dim=0)
parts = torch.linspace(0, 1, 6).reshape(-1, 1)
stops = start + parts * (end - start)
between = run(narrow.decoder, stops)


# %% walk_plot (drawing)
def draw_stop(axes: np.ndarray, percent: int) -> None:
    left, right = axes
    left.plot(*codes.T, ".", color="0.75", markersize=2)
    left.plot(*stops.T, color="C0")
    left.plot(*stops[percent // 20], "o", color="C1", markersize=10)
    left.set(title="The code", xlabel="First number", ylabel="Second number")
    picture = between[percent // 20].reshape(28, 28).numpy()
    right.imshow(picture, cmap="gray", vmin=0, vmax=1)
    right.set_title("Its picture")
    right.set_axis_off()


percents = range(0, 101, 20)
plot_animation(draw_stop, percents, still=40, ncols=2, figsize=(5.2, 2.8))
plt.show()

# %% denoise
denoiser = train(size=16, noise=0.5)

noisy = X_test + 0.5 * torch.randn_like(X_test)
versions = {
    "Noisy": noisy.clamp(0, 1),  # a screen shows only 0 to 1
    "Trained on clean pictures": run(wide, noisy),
    "Trained on noisy pictures": run(denoiser, noisy),
}
errors = [loss_fn(X, X_test).item() for X in versions.values()]
for name, error in zip(versions, errors):
    print(f"{name:25} {error:.4f}")

# %% denoise_plot (drawing)
plot_rows(versions | {"Original": X_test})
plt.show()

# %% moons
points = torch.tensor(make_moons(3000, noise=0.05, random_state=0)[0]).float()
points = 1.4 * (points - torch.tensor([0.5, 0.25]))  # centered on zero
moons, unseen = points[:2000], points[2000:]


# %% noised (drawing)
def plot_cloud(ax: plt.Axes, cloud: torch.Tensor, title: str) -> None:
    ax.plot(*cloud.T, ".", markersize=2.5)
    ax.set(title=title, xlim=(-4.5, 4.5), ylim=(-3, 3), aspect="equal")


fig, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(5.2, 4))
for ax, amount in zip(axes.flat, [0, 0.2, 0.6, 2]):
    cloud = unseen + amount * torch.randn_like(unseen)
    plot_cloud(ax, cloud, f"Noise level {amount}")
plt.show()

# %% finder
finder = nn.Sequential(
    nn.Linear(3, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 2)
).to(device)
optimizer = torch.optim.Adam(finder.parameters(), fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, 1200)

for _ in range(1200):
    clean = moons[torch.randint(len(moons), (256,))]
    level = 2 * 0.02 ** torch.rand(256, 1)  # from 2 down to 0.04
    noise = torch.randn_like(clean)
    given = torch.hstack([clean + level * noise, level.log()])
    loss = loss_fn(finder(given.to(device)), noise.to(device))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    schedule.step()


# %% generate
def generate(steps: int) -> list[torch.Tensor]:
    """Return 1,000 points of pure noise, and where each step takes them."""
    levels = 2 * 0.02 ** torch.linspace(0, 1, steps)
    clouds = [2 * torch.randn(1000, 2)]
    for level, next_level in zip(levels, [*levels[1:], 0]):
        given = torch.hstack([clouds[-1], level.log().expand(1000, 1)])
        noise = run(finder, given)
        clouds.append(clouds[-1] - (level - next_level) * noise)
    return clouds


clouds = generate(steps=30)
made, one_jump = clouds[-1], generate(steps=1)[-1]


# %% forming (drawing)
def draw_step(ax: plt.Axes, step: int) -> None:
    plot_cloud(ax, clouds[step], f"After {step} steps")


plot_animation(draw_step, [0, 4, 8, 12, 18, 30], still=30, per_second=1.5)
plt.show()


# %% judge
def share_on_moons(cloud: torch.Tensor) -> float:
    nearest = torch.cdist(cloud, moons).min(dim=1).values
    return (nearest < 0.1).float().mean().item()


samples = {
    "pure noise": clouds[0],
    "one jump": one_jump,
    "30 steps": made,
    "real points": unseen,
}
shares = [share_on_moons(cloud) for cloud in samples.values()]
for name, share in zip(samples, shares):
    print(f"{name:11} {share:4.0%}")

# %% jump_plot (drawing)
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.2))
for ax, name in zip(axes, ["one jump", "30 steps"]):
    ax.plot(*moons.T, ".", color="0.85")
    plot_cloud(ax, samples[name], name.capitalize())
    ax.set(xlim=(-2.7, 2.7), ylim=(-1.8, 1.8))
plt.show()

# %% for_checks
lesson = snapshot(
    wide=wide, run=run, codes=run(wide.encoder, X_test[y_test == 3])
)

# %% odd_starter
mixed = X_test[:20].clone()
mixed[13] = mixed[13].roll(14)  # spoil one picture
mixed_errors = None  # the error of `wide` on each of the 20 pictures

# %% odd_solution
mixed_errors = ((run(wide, mixed) - mixed) ** 2).mean(dim=1)
oddest = int(mixed_errors.argmax())
print(f"picture {oddest} has the largest error, {mixed_errors.max():.3f}")
print(f"the median error is {mixed_errors.median():.3f}")

# %% odd_check
check_answer(
    mixed_errors,
    (
        lambda: all(
            abs(float(error) - ((copy - X) ** 2).mean()) < 0.001
            for error, X, copy in zip(
                torch.as_tensor(mixed_errors).detach(),
                mixed,
                lesson.run(lesson.wide, mixed),
            )
        ),
        "Compare each picture with wide's copy of it: square, then average.",
    ),
    expected="20 numbers, one for each picture",
    shape=(20,),
)

# %% typical_starter
typical = None  # 784 pixels: what `wide` draws for the threes' mean code

# %% typical_solution
threes = X_test[y_test == 3]
mean_code = run(wide.encoder, threes).mean(dim=0)
typical = run(wide.decoder, mean_code)

both = torch.stack([threes.mean(dim=0), typical]).reshape(2, 28, 28)
plot_images(both, ["Mean of the pixels", "From the mean code"])
plt.show()

# %% typical_check
check_answer(
    typical,
    (
        lambda: torch.allclose(
            torch.as_tensor(typical).cpu().reshape(784),
            lesson.run(lesson.wide.decoder, lesson.codes.mean(dim=0)),
            atol=0.001,
        ),
        "Take the mean of the threes' codes, between encoding and decoding.",
    ),
    expected="one picture: a tensor of 784 pixels",
)

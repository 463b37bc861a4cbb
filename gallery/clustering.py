"""Learning with no labels: k-means, a photo in eight colours, and PCA."""

# thumbnail: steps
# mypy: disable-error-code=misc

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from skimage.data import coffee
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, make_moons
from sklearn.decomposition import PCA

from edubook import (
    check_answer,
    plot_animation,
    plot_frames,
    plot_images,
    plot_points,
    snapshot,
    use_book_style,
)

use_book_style()
rng = np.random.default_rng(0)

# %% data
villages = np.array([[2, 2], [8, 3], [6, 8]])
X = np.repeat(villages, 60, axis=0) + rng.normal(0, 0.9, (180, 2))
print(X.shape)

# %% data_plot (drawing)
fig, ax = plt.subplots()
ax.scatter(*X.T, color="gray", s=18)
ax.set(xlabel="East (km)", ylabel="North (km)", aspect="equal")
plt.show()


# %% by_hand
def assign(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    squares = [((X - center) ** 2).sum(axis=1) for center in centers]
    return np.argmin(squares, axis=0)


start = np.array([[1.0, 4.0], [3.0, 1.0], [3.0, 6.0]])
centers = start
history = [centers]

while True:
    groups = assign(X, centers)
    moved = np.array([X[groups == j].mean(axis=0) for j in range(3)])
    if np.array_equal(moved, centers):
        break
    centers = moved
    history.append(centers)

moves = len(history) - 1
print(f"after {moves} moves:")
print(centers.round(2))


# %% steps (drawing)
def draw(ax: plt.Axes, move: int) -> None:
    plot_points(X, assign(X, history[move]), legend=False, ax=ax)
    for trail in np.stack(history[: move + 1], axis=1):
        ax.plot(*trail.T, "k.-", linewidth=1)
    ax.scatter(*history[move].T, marker="X", s=150, c="black", ec="white")
    ax.set(xlabel="East (km)", ylabel="North (km)", aspect="equal")


plot_animation(draw, range(moves + 1), still=moves, per_second=1)
plt.show()

# %% library
model = KMeans(n_clusters=3, init=start, tol=0).fit(X)
same = np.allclose(model.cluster_centers_, centers)
our_inertia = ((X - centers[groups]) ** 2).sum()
their_inertia = model.inertia_

print("the same centres:", same)
print(f"inertia: ours {our_inertia:.1f}, scikit-learn {their_inertia:.1f}")

# %% elbow
ks = range(1, 8)
inertias = [KMeans(k, n_init=5, random_state=0).fit(X).inertia_ for k in ks]

# %% elbow_plot (drawing)
fig, ax = plt.subplots()
ax.plot(ks, inertias, marker="o")
ax.set(xlabel="k", ylabel="Inertia", ylim=(0, None))
plt.show()

# %% photo
photo = coffee()[::2, ::2]
pixels = photo.reshape(-1, 3).astype(float)
colors = len(np.unique(pixels, axis=0))
print("photo:", photo.shape, " pixels:", pixels.shape)
print("different colours:", colors)

# %% repaint
sample = rng.choice(pixels, 3000)
pictures = []
for k in 2, 4, 8, 16:
    model = KMeans(k, random_state=0).fit(sample)
    palette = model.cluster_centers_.round().astype(np.uint8)
    pictures.append(palette[model.predict(pixels)].reshape(photo.shape))

plot_frames([*pictures, photo], [2, 4, 8, 16, colors], still=2, per_second=1)
plt.show()

# %% failures
X_moons, moon = make_moons(300, noise=0.06, random_state=0)
moon_groups = KMeans(2, n_init=5, random_state=0).fit_predict(X_moons)

X_even = rng.uniform(0, 1, (300, 2))
even_groups = KMeans(3, n_init=5, random_state=0).fit_predict(X_even)

# %% failures_plot (drawing)
fig, (left, right) = plt.subplots(1, 2, figsize=(6, 3))
plot_points(X_moons, moon_groups, legend=False, ax=left)
plot_points(X_even, even_groups, legend=False, ax=right)
left.set_title("Two moons")
right.set_title("No groups at all")
plt.show()

# %% direction
cloud = rng.normal(size=(200, 1)) * [2, 1] + rng.normal(0, 0.5, (200, 2))
cloud = cloud - cloud.mean(axis=0)

angles = np.radians(np.arange(180))
directions = np.column_stack([np.cos(angles), np.sin(angles)])
shadows = cloud @ directions.T  # a column for each direction
ours = directions[shadows.var(axis=0).argmax()]

theirs = PCA(n_components=1).fit(cloud).components_[0]
print("ours:        ", ours.round(2))
print("scikit-learn:", theirs.round(2))

# %% digits
digits, labels = load_digits(return_X_y=True)
pca = PCA(n_components=2)
flat = pca.fit_transform(digits)
kept = pca.explained_variance_ratio_.sum()
print(digits.shape, "->", flat.shape, f" variance kept: {kept:.1%}")

# %% digits_plot (drawing)
fig, ax = plt.subplots(figsize=(5.2, 4.8))
for digit in range(10):
    spots = flat[labels == digit][:45]
    color = plt.get_cmap("tab10")(digit)
    ax.scatter(*spots.T, marker=f"${digit}$", s=60, lw=0.3, color=color)
ax.set(xlabel="First component", ylabel="Second component")
plt.show()

# %% rebuild
images, titles, errors = [], [], []
for count in 2, 8, 20:
    pca = PCA(n_components=count).fit(digits)
    rebuilt = pca.inverse_transform(pca.transform(digits))
    errors.append(((rebuilt - digits) ** 2).mean())
    images += list(rebuilt[2:8].clip(0, 16).reshape(6, 8, 8))
    titles += [count] * 6

plot_images([*images, *digits[2:8].reshape(6, 8, 8)], titles + [64] * 6)
plt.show()

# %% for_checks
lesson = snapshot(digits=digits)

# %% one_round_starter
houses = np.array([1, 2, 4, 7, 11, 12])
new_centers = None  # a list of two numbers, after one round from 0 and 5

# %% one_round_solution
to_second = np.abs(houses - 5) < np.abs(houses - 0)
new_centers = [houses[~to_second].mean(), houses[to_second].mean()]
print(f"{new_centers[0]} and {new_centers[1]}")

# %% one_round_check
check_answer(
    new_centers,
    (
        lambda: not np.allclose(sorted(new_centers), [7 / 3, 10], atol=0.05),
        "That is where the centres end up. Stop after one round.",
    ),
    (
        lambda: np.allclose(sorted(new_centers), [1.5, 8.5], atol=0.05),
        "Give each house to the nearer of 0 and 5, then average each group.",
    ),
    expected="a list of two numbers",
    shape=(2,),
)

# %% ninety_starter
needed = None  # the fewest components that keep 90% of the variance

# %% ninety_solution
ratios = PCA().fit(digits).explained_variance_ratio_
needed = int((ratios.cumsum() < 0.9).sum()) + 1
print(needed, "of", digits.shape[1])

# %% ninety_check
check_answer(
    needed,
    (lambda: needed in range(1, 65), "Give a whole number, from 1 to 64."),
    (
        lambda: needed >= PCA(0.9).fit(lesson.digits).n_components_,
        "That many keep less than 90%. Remember that indices start at 0.",
    ),
    (
        lambda: needed == PCA(0.9).fit(lesson.digits).n_components_,
        "Fewer components are enough.",
    ),
    expected="one whole number",
    shape=(),
)

"""NumPy's arrays, a photo as an array, and how matplotlib draws."""

# thumbnail: splash_plot

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from skimage import data

from edubook import check_answer, output_folder, snapshot, use_book_style

use_book_style()

# %% arrays
as_list = [10, 20, 30]
as_array = np.array(as_list)
print(as_list * 2)
print(as_array * 2)
print(as_array + np.array([1, 2, 3]))
print(np.zeros(3), np.arange(4), np.linspace(0, 1, 3))

# %% table
tiny = np.array(
    [
        [0, 50, 100, 150],
        [50, 250, 200, 100],
        [10, 0, 150, 50],
    ],
    dtype=np.uint8,
)
print(tiny.shape, tiny.dtype)
print("one number:", tiny[1, 2])
print("a row:     ", tiny[1])
print("a column:  ", tiny[:, 2])
print(tiny[:2, 1:3])

# %% tiny_picture
fig, ax = plt.subplots(figsize=(4, 2.6))
ax.imshow(tiny, cmap="gray", vmin=0, vmax=255)
ax.set(xlabel="Column", ylabel="Row", xticks=range(4), yticks=range(3))
ax.grid(False)
plt.show()

# %% axis
column_max = tiny.max(axis=0)
row_max = tiny.max(axis=1)
print("all:    ", tiny.max())
print("columns:", column_max)
print("rows:   ", row_max)

# %% masks
bright = tiny > 120
n_bright = bright.sum()
print(bright)
print(tiny[bright], n_bright)
print(tiny[(tiny > 0) & (tiny < 100)])
print(np.where(bright, 255, 0))

# %% photo
photo = data.astronaut()[::2, ::2]
n_numbers = photo.size
print(photo.shape, photo.dtype, n_numbers)
print("on the suit:", photo[160, 50])

red, green, blue = photo[:, :, 0], photo[:, :, 1], photo[:, :, 2]

# %% channels (drawing)
fig, axes = plt.subplots(2, 2, figsize=(4.4, 4.6))
panels = {"Photo": photo, "Red": red, "Green": green, "Blue": blue}
for ax, (title, panel) in zip(axes.flat, panels.items()):
    ax.imshow(panel, "gray", vmin=0, vmax=255, interpolation="nearest")
    ax.set_title(title)
    ax.axis("off")
plt.show()

# %% crop
detail = photo[:130, 60:240]
mirrored = detail[:, ::-1]

fig, axes = plt.subplots(1, 2, figsize=(4.4, 1.9))
for ax, picture in zip(axes, [detail, mirrored]):
    ax.imshow(picture)
    ax.axis("off")
axes[0].set_title("Cropped")
axes[1].set_title("Mirrored")
plt.show()

# %% views
row = np.array([1, 2, 3, 4])
view = row[:2]
separate = row[:2].copy()
view[0] = 99
separate[1] = -1
print(row)

# %% overflow
wrapped = photo + 80
brighter = (photo.astype(float) + 80).clip(0, 255).astype(np.uint8)
before, wrong, right = photo[160, 50], wrapped[160, 50], brighter[160, 50]
print("before: ", before)
print("wrapped:", wrong)
print("clipped:", right)

# %% overflow_plot (drawing)
fig, axes = plt.subplots(1, 2, figsize=(4.4, 2.4))
for ax, picture, title in zip(axes, [wrapped, brighter], ["uint8", "float"]):
    ax.imshow(picture, interpolation="nearest")
    ax.set_title(f"Added as {title}")
    ax.axis("off")
plt.show()

# %% histogram
redness = red.astype(float) - green

fig, ax = plt.subplots(figsize=(5.2, 3))
ax.hist(redness.flatten(), bins=40, label="Pixels")
ax.axvline(60, color="C1", linestyle="--", label="Our limit")
ax.set(xlabel="Red minus green", ylabel="Number of pixels")
ax.legend()
plt.show()

# %% splash
is_orange = redness > 60
share = is_orange.mean()

gray = photo.mean(axis=2).astype(np.uint8)
splash = np.stack([gray, gray, gray], axis=2)
splash[is_orange] = photo[is_orange]
print(is_orange.shape, f"{share:.0%} keep their colour")

# %% splash_plot (drawing)
fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.8))
for ax, picture, title in zip(axes, [is_orange, splash], ["Mask", "Result"]):
    ax.imshow(picture, "gray", interpolation="nearest")
    ax.set_title(title)
    ax.axis("off")
plt.show()

# %% files
path = output_folder("numpy_images") / "splash.png"
Image.fromarray(splash).save(path)

with Image.open(path) as image:
    loaded = np.array(image.convert("RGB"))
same = np.array_equal(loaded, splash)
print(loaded.shape, same)

# %% for_checks
lesson = snapshot(photo=photo)

# %% negative_starter
negative = None  # an array of the photo's shape

# %% negative_solution
negative = 255 - photo
print(photo[160, 50], negative[160, 50])

# %% negative_check
check_answer(
    negative,
    (
        lambda: (np.asarray(negative)[lesson.photo == 0] == 255).all(),
        "Wherever the photo has 0, the negative should have 255.",
    ),
    (
        lambda: np.allclose(lesson.photo.astype(float) + negative, 255),
        "Black is right. But 1 should become 254, 2 become 253, and so on.",
    ),
    expected="an array of the photo's shape",
    shape=lesson.photo.shape,
)

# %% colour_starter
mean_colour = None  # three numbers: red, green and blue

# %% colour_solution
is_lit = photo.max(axis=2) > 50
mean_colour = photo[is_lit].mean(axis=0)
print(photo[is_lit].shape, mean_colour.round())

# %% colour_check
check_answer(
    mean_colour,
    (
        lambda: not np.allclose(mean_colour, lesson.photo.mean((0, 1)), 0, 1),
        "That is the mean of all the pixels. Leave out the dark ones.",
    ),
    (
        lambda: np.allclose(
            mean_colour, lesson.photo[lesson.photo.max(2) > 50].mean(0), 0, 1
        ),
        "Keep a whole pixel when the largest of its numbers is above 50.",
    ),
    expected="three numbers",
    shape=(3,),
)

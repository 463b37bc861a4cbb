"""The model of zeros and ones again, written in Keras."""

# thumbnail: answers

# %% setup
import os
import warnings

import matplotlib.pyplot as plt
import torch
from torch import nn

from edubook import (
    check_answer,
    choose_device,
    load_mnist,
    output_folder,
    plot_images,
    plot_loss,
    snapshot,
    use_book_style,
)

use_book_style()
device = choose_device()
folder = output_folder("keras_zero_one")

# Keras sets off this harmless notice inside NumPy 2.
warnings.filterwarnings("ignore", "__array__ implementation doesn't accept")

# %% back_end
os.environ["KERAS_BACKEND"] = "torch"
os.environ["KERAS_TORCH_DEVICE"] = str(device)
os.environ["KERAS_HOME"] = str(folder)

import keras

if keras.backend.backend() != "torch":
    raise RuntimeError(
        "Keras is already loaded with another back end. "
        "Restart Python, and run this lesson first."
    )

keras.utils.set_random_seed(0)
print("back end:", keras.backend.backend())


# %% data
def prepare(
    images: torch.Tensor, labels: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    keep = (labels == 0) | (labels == 1)
    X = images[keep].flatten(1) / 255
    y = labels[keep].float().reshape(-1, 1)
    return X, y


train_images, train_labels, test_images, test_labels = load_mnist()
X_train, y_train = prepare(train_images, train_labels)
X_test, y_test = prepare(test_images, test_labels)
n_train, n_test = len(X_train), len(X_test)

# %% six (drawing)
plot_images(X_train[:6].reshape(-1, 28, 28), y_train[:6, 0].long())
plt.show()

# %% model
model = keras.Sequential(
    [
        keras.Input(shape=(784,)),
        keras.layers.Dense(1, activation="sigmoid", name="unit"),
    ],
    name="zero_one",
)


# %% summary
def print_plain(text: str) -> None:
    plain = text.encode("ascii", "ignore").decode()
    print("\n".join(line for line in plain.splitlines() if line))


model.summary(line_length=46, print_fn=print_plain)

# %% compile
model.compile(
    optimizer=keras.optimizers.SGD(learning_rate=0.01),
    loss="binary_crossentropy",
)

# %% fit
history = model.fit(X_train, y_train, batch_size=16, epochs=5, verbose=0)

losses = history.history["loss"]
plot_loss(losses, xlabel="Epoch", start=1)
plt.show()

# %% evaluate
test_loss = model.evaluate(X_test, y_test, batch_size=n_test, verbose=0)
print(f"test loss: {test_loss:.4f}")

# %% predict
probabilities = model.predict(X_test, batch_size=n_test, verbose=0)
print(type(probabilities), probabilities.shape)

y_pred = probabilities >= 0.5
correct = (y_pred == y_test.numpy()).sum()
accuracy = correct / n_test
print(f"right: {correct} of {n_test}, {accuracy:.2%}")

# %% answers (drawing)
titles = [f"says {int(p >= 0.5)}\np = {p:.3f}" for p in probabilities[:10, 0]]
plot_images(X_test[:10].reshape(-1, 28, 28), titles, columns=5)
plt.show()

# %% weights
weights, bias = model.get_weights()
print("weights:", weights.shape)
print("bias:   ", bias.shape)

# %% weight_picture (drawing)
limit = abs(weights).max()
fig, ax = plt.subplots()
picture = ax.imshow(
    weights.reshape(28, 28), cmap="RdBu_r", vmin=-limit, vmax=limit
)
fig.colorbar(picture, label="Weight")
ax.set(xlabel="Column", ylabel="Row")
ax.grid(False)
plt.show()

# %% save
model.save(folder / "zero_one.keras")
loaded = keras.models.load_model(folder / "zero_one.keras")

again = loaded.predict(X_test, batch_size=n_test, verbose=0)
same = (again == probabilities).all()
print("same probabilities:", same)

# %% for_checks
lesson = snapshot(X=X_test[:200], p=torch.tensor(probabilities[:200]))

# %% adam_starter
X_few, y_few = X_train[:320], y_train[:320]
quick = None  # a compiled and trained Keras model

# %% adam_solution
quick = keras.Sequential(
    [
        keras.Input(shape=(784,)),
        keras.layers.Dense(1, activation="sigmoid"),
    ]
)
quick.compile(
    optimizer=keras.optimizers.Adam(learning_rate=0.01),
    loss="binary_crossentropy",
    metrics=["accuracy"],
)
quick.fit(X_few, y_few, batch_size=32, epochs=2, verbose=0)

quick_loss, quick_accuracy = quick.evaluate(
    X_test, y_test, batch_size=n_test, verbose=0
)
quick_correct = round(quick_accuracy * n_test)
print(f"{quick_correct} of {n_test}, {quick_accuracy:.2%}")

# %% adam_check
check_answer(
    quick,
    (
        lambda: not isinstance(quick, keras.callbacks.History),
        "That is the history, which fit returns. Keep the model itself.",
    ),
    (
        lambda: isinstance(quick.optimizer, keras.optimizers.Adam),
        "Its optimizer is not Keras's Adam.",
    ),
    (
        lambda: isinstance(quick.evaluate(X_few, y_few, verbose=0), list),
        "Ask for the accuracy too, in compile.",
    ),
    (
        lambda: quick.evaluate(X_few, y_few, verbose=0)[0] < 0.1,
        "Its loss is high. Look at the sigmoid, the learning rate and fit.",
    ),
    expected="a compiled Keras model that takes 784 pixels",
)

# %% twin_starter
twin = None  # a PyTorch model with the Keras weights

# %% twin_solution
twin = nn.Sequential(nn.Linear(784, 1), nn.Sigmoid())
twin.load_state_dict(
    {
        "0.weight": torch.tensor(weights).T,
        "0.bias": torch.tensor(bias),
    }
)

with torch.no_grad():
    gaps = twin(X_test) - torch.tensor(probabilities)

largest_gap = gaps.abs().max().item()
print(f"largest difference: {largest_gap:.8f}")

# %% twin_check
check_answer(
    twin,
    (
        lambda: not isinstance(twin, keras.Model),
        "That is a Keras model. Build one from PyTorch's own layers.",
    ),
    (
        lambda: torch.allclose(twin(lesson.X), lesson.p, atol=1e-4),
        "Its answers differ from those of Keras. It needs the weights, "
        "the bias and a sigmoid.",
    ),
    expected="a PyTorch model that takes 784 pixels",
)

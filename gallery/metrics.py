"""Beyond accuracy: judging a fraud alarm, and choosing its threshold."""

# thumbnail: slider

# %% setup
import matplotlib.pyplot as plt
import torch
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from torch import nn

from edubook import (
    check_answer,
    plot_confusion,
    plot_points,
    plot_slider,
    snapshot,
    use_book_style,
)

use_book_style()
torch.manual_seed(0)

# %% data
features, labels = make_classification(
    n_samples=10_000,
    n_features=2,
    n_redundant=0,
    n_clusters_per_class=1,
    weights=[0.97, 0.03],
    class_sep=0.7,
    flip_y=0,
    random_state=0,
)
class_names = ["Honest", "Fraud"]
print("frauds:", labels.sum(), "of", len(labels))

plot_points(features, labels, class_names=class_names)
plt.show()

# %% split
X_rest, X_test, y_rest, y_test = train_test_split(
    features, labels, test_size=2000, stratify=labels, random_state=0
)
X_train, X_val, y_train, y_val = train_test_split(
    X_rest, y_rest, test_size=2000, stratify=y_rest, random_state=0
)
print("training:  ", y_train.sum(), "of", len(y_train))
print("validation:", y_val.sum(), "of", len(y_val))
print("test:      ", y_test.sum(), "of", len(y_test))

# %% tensors
scaler = StandardScaler().fit(X_train)
X_train = torch.tensor(scaler.transform(X_train)).float()
X_val = torch.tensor(scaler.transform(X_val)).float()
X_test = torch.tensor(scaler.transform(X_test)).float()

y_train = torch.tensor(y_train).float().reshape(-1, 1)
y_val = torch.tensor(y_val).float().reshape(-1, 1)
y_test = torch.tensor(y_test).float().reshape(-1, 1)

# %% train
model = nn.Sequential(nn.Linear(2, 1), nn.Sigmoid())
loss_fn = nn.BCELoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.3)

for _ in range(200):
    loss = loss_fn(model(X_train), y_train)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()

with torch.no_grad():
    p_val = model(X_val)

# %% accuracy
alarm = p_val >= 0.5
fraud = y_val == 1

right = (alarm == fraud).sum().item()
lazy_right = (~fraud).sum().item()
accuracy = right / len(y_val)
lazy_accuracy = lazy_right / len(y_val)
print(f"our model:   {right} right, {accuracy:.2%}")
print(f"never rings: {lazy_right} right, {lazy_accuracy:.2%}")

# %% confusion
tp = (alarm & fraud).sum().item()
fp = (alarm & ~fraud).sum().item()
fn = (~alarm & fraud).sum().item()
tn = (~alarm & ~fraud).sum().item()
print(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")

print(metrics.confusion_matrix(fraud, alarm))
plot_confusion(fraud, alarm, class_names)
plt.show()

# %% scores
precision = tp / (tp + fp)
recall = tp / (tp + fn)
f1 = 2 * precision * recall / (precision + recall)

print(f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")

# %% ready_made
print(f"precision {metrics.precision_score(fraud, alarm):.3f}")
print(f"recall    {metrics.recall_score(fraud, alarm):.3f}")
print(f"F1        {metrics.f1_score(fraud, alarm):.3f}")


# %% count
def count(threshold: float) -> tuple[int, int, int]:
    """Return TP, FP and FN on the validation set."""
    alarm = p_val >= threshold
    tp = int((alarm & fraud).sum())
    fp = int((alarm & ~fraud).sum())
    fn = int((~alarm & fraud).sum())
    return tp, fp, fn


low, high = count(0.02), count(0.9)
print("TP, FP, FN at 0.02:", low)
print("TP, FP, FN at 0.9: ", high)

# %% slider (drawing)
height = torch.rand(p_val.shape)


def draw(ax: plt.Axes, threshold: float) -> None:
    tp, fp, fn = count(threshold)
    ax.plot(p_val[~fraud], height[~fraud], ".")
    ax.plot(p_val[fraud], height[fraud] + 1.3, "^")
    ax.axvline(threshold, color="black")
    ax.axvspan(threshold, 1, color="C1", alpha=0.1)
    ax.set_yticks([0.5, 1.8], class_names)
    ax.set_xlabel("Probability of fraud")
    ax.set_title(
        f"{tp} caught, {fn} missed, {fp} false alarms\n"
        f"precision {tp / (tp + fp):.2f}, recall {tp / (tp + fn):.2f}"
    )


plot_slider(draw, [0.02, 0.05, 0.1, 0.2, 0.5, 0.9], still=0.5)
plt.show()

# %% choose
thresholds = torch.linspace(0.01, 0.9, 90)
counts = torch.tensor([count(t) for t in thresholds.tolist()])
tps, fps, fns = counts.T
precisions = tps / (tps + fps)
recalls = tps / (tps + fns)
f1s = 2 * precisions * recalls / (precisions + recalls)

best = f1s.argmax()
threshold, best_f1 = thresholds[best].item(), f1s[best]
print(f"threshold {threshold:.2f}, F1 {best_f1:.3f}")

# %% trade_off (drawing)
fig, ax = plt.subplots()
ax.plot(thresholds, precisions, "--", label="Precision")
ax.plot(thresholds, recalls, ":", label="Recall")
ax.plot(thresholds, f1s, label="F1")
ax.axvline(threshold, color="black", linewidth=1)
ax.set(xlabel="Threshold", ylabel="Score")
ax.legend()
plt.show()

# %% roc
fpr, tpr, _ = metrics.roc_curve(fraud, p_val)
auc = metrics.roc_auc_score(fraud, p_val)
print(f"AUC {auc:.4f}")

# %% roc_curve (drawing)
fig, ax = plt.subplots(figsize=(4.4, 4))
ax.plot(fpr, tpr, label="Our model")
ax.plot([0, 1], [0, 1], "--", label="Guessing")
our_fpr = fps[best] / (~fraud).sum()
ax.plot(our_fpr, recalls[best], "ko", label="Our threshold")
ax.set(xlabel="False positive rate", ylabel="Recall")
ax.legend()
plt.show()

# %% pairs
# A column against a row: every fraud meets every honest payment.
in_order = p_val[fraud].reshape(-1, 1) > p_val[~fraud]
share = in_order.float().mean()
print(f"share of pairs in order: {share:.4f}")

# %% test
with torch.no_grad():
    p_test = model(X_test)

test_alarm = p_test >= threshold
(tn, fp), (fn, tp) = metrics.confusion_matrix(y_test, test_alarm)
precision, recall = tp / (tp + fp), tp / (tp + fn)
print(f"precision {precision:.2f}, recall {recall:.2f}")

f1_chosen = metrics.f1_score(y_test, test_alarm)
f1_half = metrics.f1_score(y_test, p_test >= 0.5)
print(f"F1 {f1_chosen:.3f}, and {f1_half:.3f} at a threshold of 0.5")

# %% for_checks
lesson = snapshot(y_val=y_val, thresholds=thresholds, fns=fns, fps=fps)

# %% panic_starter
panic_precision = None  # a number from 0 to 1
panic_recall = None

# %% panic_solution
tp, fp, fn = count(0.0)
panic_precision = tp / (tp + fp)
panic_recall = tp / (tp + fn)
print(f"precision {panic_precision:.2f}")
print(f"recall    {panic_recall:.2f}")

# %% panic_check
check_answer(
    panic_precision,
    (lambda: panic_recall is not None, "Fill in panic_recall too."),
    (
        lambda: abs(panic_precision - lesson.y_val.mean()) < 0.001,
        "Precision: what share of all these alarms are frauds?",
    ),
    (
        lambda: abs(panic_recall - 1) < 0.001,
        "The precision is right. Recall: can this alarm miss a fraud?",
    ),
    expected="one number for the precision, and one for the recall",
    shape=(),
)

# %% price_starter
cheapest = None  # one of the thresholds

# %% price_solution
costs = 200 * fns + 10 * fps
cheapest = thresholds[costs.argmin()].item()
lowest_cost, cost_by_f1 = costs.min(), costs[best]
print(f"at {cheapest:.2f} the cost is {lowest_cost}")
print(f"at {threshold:.2f} the cost is {cost_by_f1}")

# %% price_check
check_answer(
    cheapest,
    (lambda: 0 < cheapest < 1, "A threshold is a number between 0 and 1."),
    (
        lambda: any(
            abs(cheapest - t) < 0.005
            and 20 * fn + fp == (20 * lesson.fns + lesson.fps).min()
            for t, fn, fp in zip(lesson.thresholds, lesson.fns, lesson.fps)
        ),
        "That is not the cheapest of our thresholds. Remember that a "
        "missed fraud is a false negative.",
    ),
    expected="one number",
    shape=(),
)

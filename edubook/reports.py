"""What the projects share: test scores, the verdict, and ``report.txt``."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats
from sklearn.metrics import roc_auc_score

from edubook.output import show
from edubook.plots.arrays import to_classes, to_numpy

_LUCK = 0.025  # how often a useless model may get a "yes"
_SHUFFLES = 999


def judge(
    y_true: Any,
    y_pred: Any,
    baseline: float,
    class_names: Sequence[object],
    *,
    scores: Any = None,
    seen: Any = False,
) -> dict[str, Any]:
    """Score a test set's predictions, and say if they beat a constant guess.

    Classes are judged by balanced accuracy, the mean of their recalls, so a
    rare class counts as much as a common one. Numbers are judged by the mean
    absolute error. The verdict is ``yes`` for a gain that luck would give
    at most one time in forty, ``unclear`` for a smaller gain, and ``no`` for
    none. The test examples must be independent: remove copies first.

    Parameters
    ----------
    y_true, y_pred
        One value for each test example. Classes are numbered from 0.
    baseline
        The constant guess, taken from the training set: its most common
        class, or its median.
    class_names
        The name of each class. An empty list means that numbers are predicted.
    scores
        For the AUC of two classes: the probability of class 1, or a column
        for each class. Ignored where there are more classes.
    seen
        True for the test examples that have a near copy in the training set,
        or one True for all. They prove nothing, so ``yes`` becomes
        ``unclear`` unless the other examples earn it alone.

    Returns
    -------
    dict
        ``lines`` for :func:`write_report`; ``verdict``; ``score``, which is
        the accuracy or the error, with its 95% interval from ``low`` to
        ``high``; and the ``baseline``'s score. Classes add ``balanced``,
        ``recalls`` by name and, given ``scores`` for two, ``auc``.

    Examples
    --------
    >>> result = judge([0, 0, 1, 1], [0, 0, 1, 0], 0, ["cat", "dog"])
    >>> result["lines"][1]
    'Test: 3 of 4 right, 75.00%'
    >>> result["verdict"]
    'unclear'
    """
    true, predicted = to_numpy(y_true).ravel(), to_numpy(y_pred).ravel()
    if len(true) != len(predicted) or len(true) < 2:
        raise ValueError(
            "Judging needs at least two test examples, and one prediction "
            f"for each. There are {len(true)}, and {len(predicted)} "
            "predictions."
        )
    guesses = np.full(len(true), to_numpy(baseline).item())
    if len(class_names) == 0:
        result = _judge_numbers(true, predicted, guesses)
    else:
        names = [str(name) for name in class_names]
        classes = [to_classes(y, names) for y in (true, predicted, guesses)]
        result = _judge_classes(classes, names, scores)
    new = ~np.broadcast_to(to_numpy(seen).astype(bool), len(true))
    if result["verdict"] == "yes" and not new.all():
        rest = true[new], predicted[new], baseline, class_names
        if new.sum() < 2 or judge(*rest)["verdict"] != "yes":
            result["verdict"] = "unclear"
            result["lines"].append("The gain may come from memory alone.")
    result["lines"].append(f"Beats the baseline: {result['verdict']}")
    return result


def write_report(folder: Path, lines: Iterable[str]) -> None:
    """Show a project's report, and save it in ``folder`` as ``report.txt``.

    Examples
    --------
    >>> from edubook import output_folder
    >>> write_report(output_folder("example"), ["Rows: 120", "Model: linear"])
    Rows: 120
    Model: linear
    """
    # A line break inside a reader's name must not start a line of its own.
    report = "\n".join(" ".join(line.splitlines()) for line in lines)
    Path(folder, "report.txt").write_text(report + "\n", encoding="utf-8")
    show(report)


def significant(number: float) -> str:
    """Write a number rounded to a whole, or to four significant digits.

    Examples
    --------
    >>> significant(0.000123456), significant(1234567.8)
    ('0.0001235', '1,234,568')
    """
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"


def _verdict(gain: float, beyond_luck: bool) -> str:
    if gain <= 1e-12:
        return "no"
    return "yes" if beyond_luck else "unclear"


def _margin(values: np.ndarray) -> float:
    """Return half the width of the 95% interval of a mean."""
    return float(stats.t.isf(_LUCK, len(values) - 1) * stats.sem(values))


def _judge_numbers(
    true: np.ndarray, predicted: np.ndarray, guesses: np.ndarray
) -> dict[str, Any]:
    errors = np.abs(np.array([predicted, guesses], float) - true.astype(float))
    if not np.isfinite(errors).all():
        raise ValueError("A value or a prediction is missing or infinite.")
    lines, summaries = [], []
    for title, own in zip(("Test", "Baseline"), errors, strict=True):
        mean, margin = float(own.mean()), _margin(own)
        low, high = max(mean - margin, 0.0), mean + margin
        summaries.append({"score": mean, "low": low, "high": high})
        lines += [
            f"{title}: mean absolute error {significant(mean)}",
            f"  95% interval: {significant(low)} to {significant(high)}",
        ]
    gains = (errors[1] - errors[0]) / (errors.max() or 1)
    return summaries[0] | {
        "baseline": summaries[1]["score"],
        "verdict": _verdict(gains.mean(), gains.mean() > _margin(gains)),
        "lines": lines,
    }


def _judge_classes(
    classes: list[np.ndarray], names: list[str], scores: Any
) -> dict[str, Any]:
    true, predicted, guesses = classes
    counts = np.bincount(true, minlength=len(names))
    weights = 1 / (counts[true] * np.count_nonzero(counts))
    model = _measure(true, predicted, names)
    constant = _measure(true, guesses, names)
    if scores is not None and len(names) == 2 and counts.all():
        of_class_1 = to_numpy(scores).reshape(len(true), -1)[:, -1]
        model["auc"] = float(roc_auc_score(true, of_class_1))
        constant["auc"] = 0.5

    # Shuffled predictions know nothing, and score as the baseline on average.
    rng = np.random.default_rng(0)
    as_good = sum(
        weights[rng.permutation(predicted) == true].sum()
        >= model["balanced"] - 1e-12
        for _ in range(_SHUFFLES)
    )
    beyond_luck = (as_good + 1) / (_SHUFFLES + 1) <= _LUCK
    gain = model["balanced"] - constant["balanced"]
    lines = [
        f"Classes: {', '.join(names)}",
        *_describe("Test", model, len(true), len(names)),
        *_describe("Baseline", constant, len(true), len(names)),
        *[
            f"Not in the test set: {names[c]}"
            for c in np.where(counts == 0)[0]
        ],
        "Judged by: balanced accuracy",
    ]
    return model | {
        "baseline": constant["score"],
        "verdict": _verdict(gain, beyond_luck),
        "lines": lines,
    }


def _measure(
    true: np.ndarray, predicted: np.ndarray, names: list[str]
) -> dict[str, Any]:
    right = true == predicted
    trials = stats.binomtest(int(right.sum()), len(right))
    low, high = trials.proportion_ci(method="wilson")
    recalls = {c: float(right[true == c].mean()) for c in np.unique(true)}
    return {
        "right": int(right.sum()),
        "score": float(right.mean()),
        "low": float(low),
        "high": float(high),
        "balanced": float(np.mean(list(recalls.values()))),
        "recalls": {names[c]: recall for c, recall in recalls.items()},
    }


def _describe(
    title: str, found: dict[str, Any], n_examples: int, n_classes: int
) -> list[str]:
    lines = [
        f"{title}: {found['right']} of {n_examples} right, "
        f"{found['score']:.2%}",
        f"  95% interval: {found['low']:.1%} to {found['high']:.1%}",
        f"  balanced accuracy: {found['balanced']:.1%}",
    ]
    if "auc" in found:
        lines.append(f"  AUC: {found['auc']:.3f}")
    if n_classes == 2:
        recalls = found["recalls"].items()
        lines += [f"  recall of {name}: {r:.1%}" for name, r in recalls]
    return lines

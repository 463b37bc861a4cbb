"""Classes: their points, the boundary between them, and mistakes."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure

from edubook.plots.arrays import Model, predict, to_classes, to_numpy
from edubook.plots.text import figure_text

_MARKERS = "o^sDvPX"  # seven, so that they and the six colours pair up anew


def plot_points(
    X: Any,
    y: Any,
    *,
    class_names: Sequence[str] | None = None,
    xlabel: str = "Feature 1",
    ylabel: str = "Feature 2",
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw points with two features, with a colour and a shape per class.

    The classes in ``y`` are numbered from 0.

    Examples
    --------
    >>> ax = plot_points([[0, 0], [1, 1]], [0, 1], class_names=["no", "yes"])
    >>> ax.get_legend_handles_labels()[1]
    ['no', 'yes']
    """
    ax = ax or plt.subplots()[1]
    points, classes = to_numpy(X), to_classes(y, class_names)
    if points.shape != (len(classes), 2):
        raise ValueError(
            f"X must have shape ({len(classes)}, 2), a row for each label "
            f"and two features, but its shape is {points.shape}."
        )
    for label in np.unique(classes):
        ax.scatter(
            points[classes == label, 0],
            points[classes == label, 1],
            s=22 if len(points) < 500 else 9,
            color=f"C{label}",
            marker=_MARKERS[label % len(_MARKERS)],
            alpha=0.8,
            linewidths=0,
            label=f"Class {label}"
            if class_names is None
            else class_names[label],
        )
    ax.set(xlabel=xlabel, ylabel=ylabel)
    if legend:
        ax.legend(loc="best" if len(points) < 500 else "upper right")
    return ax


def plot_boundary(
    model: Model, X: Any, y: Any, *, ax: Axes | None = None, **labels: Any
) -> Axes:
    """Draw two classes over a model's probabilities, and its boundary.

    ``model`` takes rows of two features and returns the probability of
    class 1. ``labels`` are passed on to :func:`plot_points`.

    Examples
    --------
    >>> ax = plot_boundary(
    ...     lambda X: X.sum(dim=1).sigmoid(), [[-1, -1], [1, 1]], [0, 1]
    ... )
    >>> ax.get_xlabel()
    'Feature 1'
    """
    ax = plot_points(X, y, ax=ax, **labels)
    extent = (*ax.get_xlim(), *ax.get_ylim())
    across, up = np.meshgrid(
        np.linspace(*extent[:2], 150), np.linspace(*extent[2:], 150)
    )
    grid = np.column_stack([across.ravel(), up.ravel()])
    probabilities = predict(model, grid, X).reshape(across.shape)
    if probabilities.min() < 0 or probabilities.max() > 1:
        raise ValueError(
            "The model must return probabilities, from 0 to 1. "
            "Pass nn.Sequential(model, nn.Sigmoid())."
        )
    shades = LinearSegmentedColormap.from_list("", ["C0", "white", "C1"], 21)
    ax.imshow(
        probabilities,
        shades,
        vmin=0,
        vmax=1,
        alpha=0.25,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    if probabilities.min() < 0.5 < probabilities.max():
        ax.contour(across, up, probabilities, [0.5], colors="black")
    ax.grid(False)
    return ax


def plot_pairs(
    X: Any, y: Any, feature_names: Sequence[str], class_names: Sequence[str]
) -> Figure:
    """Draw each feature against each other, with histograms on the diagonal.

    Examples
    --------
    >>> fig = plot_pairs([[0, 1], [2, 3]], [0, 1], ["a", "b"], ["no", "yes"])
    >>> len(fig.axes)
    4
    """
    table, classes = to_numpy(X), to_classes(y, class_names)
    count = len(feature_names)
    fig, axes = plt.subplots(
        count, count, figsize=(6.4, 6.4), squeeze=False, layout="none"
    )
    fig.subplots_adjust(0.1, 0.09, 0.99, 0.93, wspace=0.08, hspace=0.08)
    for (row, column), ax in np.ndenumerate(axes):
        if row == column:
            edges = np.histogram_bin_edges(table[:, row], 14)
            for label in np.unique(classes):
                counts = np.histogram(table[classes == label, row], edges)[0]
                ax.stairs(counts, edges, fill=True, alpha=0.6, fc=f"C{label}")
            ax.set_yticks([])
        else:
            pair = table[:, [column, row]]
            plot_points(
                pair, classes, class_names=class_names, legend=False, ax=ax
            )
            ax.locator_params(axis="y", nbins=3)
        ax.locator_params(axis="x", nbins=3)
        ax.set(xlabel=feature_names[column], ylabel=feature_names[row])
        ax.label_outer()
    legend = axes[0, -1].get_legend_handles_labels()
    fig.legend(*legend, loc="upper center", ncols=len(class_names))
    return fig


def plot_confusion(
    y_true: Any,
    y_pred: Any,
    class_names: Sequence[object] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a confusion matrix: a row per true class, a column per prediction.

    Examples
    --------
    >>> ax = plot_confusion([0, 0, 1], [0, 1, 1], ["no", "yes"])
    >>> ax.images[0].get_array().tolist()
    [[1, 1], [0, 1]]
    """
    pairs = np.stack(
        [to_classes(y_true, class_names), to_classes(y_pred, class_names)]
    )
    names = range(int(pairs.max()) + 1) if class_names is None else class_names
    counts = np.zeros((len(names), len(names)), dtype=int)
    np.add.at(counts, tuple(pairs), 1)
    many = len(names) > 5
    ax = ax or plt.subplots(figsize=(5.2, 4.8) if many else (4.4, 3.4))[1]
    # The square root keeps a few mistakes visible beside a large diagonal.
    shade = PowerNorm(0.5, vmin=0, vmax=counts.max())
    ax.imshow(
        counts, "Blues", norm=shade, aspect="auto", interpolation="nearest"
    )
    for (row, column), count in np.ndenumerate(counts):
        ax.text(
            column,
            row,
            str(count),
            ha="center",
            va="center",
            size=9 if many else 13,
            color="white" if count > 0.4 * counts.max() else "black",
            in_layout=False,
        )
    labels = [figure_text(name, limit=24) for name in names]
    ax.set_xticks(range(len(names)), labels)
    ax.set_yticks(range(len(names)), labels)
    if len(names) * max(map(len, labels)) > 36:  # too long to stand in a row
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right")
    ax.set(xlabel="Predicted class", ylabel="True class")
    ax.grid(False)
    return ax

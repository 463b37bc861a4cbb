"""Curves: a loss as it falls, and a model through its data."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from edubook.plots.arrays import Model, predict, to_numpy


def plot_loss(
    losses: Any,
    *,
    xlabel: str = "Step",
    ylabel: str = "Loss",
    start: int = 0,
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw one curve, or several from a dictionary of names and curves.

    ``start`` numbers the first point, and ``log`` makes the vertical axis
    logarithmic.

    Examples
    --------
    >>> ax = plot_loss({"Training": [3, 2, 1], "Validation": [3, 2, 2]})
    >>> len(ax.lines)
    2
    """
    ax = ax or plt.subplots()[1]
    curves = losses if isinstance(losses, Mapping) else {None: losses}
    for index, (name, curve) in enumerate(curves.items()):
        heights = to_numpy(curve).reshape(-1)
        ax.plot(
            np.arange(len(heights)) + start,
            heights,
            linestyle=["-", "--", "-.", ":"][index % 4],
            marker="o" if len(heights) <= 12 else "",
            label=name,
        )
    ax.set(xlabel=xlabel, ylabel=ylabel, yscale="log" if log else "linear")
    ax.xaxis.set_major_locator(
        MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])
    )
    if isinstance(losses, Mapping):
        ax.legend()
    return ax


def plot_fit(
    models: Model | Mapping[str, Model],
    X: Any,
    y: Any,
    *,
    xlabel: str = "x",
    ylabel: str = "y",
    ax: Axes | None = None,
) -> Axes:
    """Draw data with one feature, and the line of each model through it.

    ``models`` is a model, any function of a column of inputs, or a
    dictionary of names and models.

    Examples
    --------
    >>> ax = plot_fit(lambda x: 2 * x, [0.0, 1.0, 2.0], [0.1, 1.9, 4.2])
    >>> float(ax.lines[0].get_ydata()[-1])
    4.0
    """
    ax = ax or plt.subplots()[1]
    inputs = to_numpy(X).reshape(-1)
    ax.scatter(inputs, to_numpy(y).reshape(-1), s=16, alpha=0.6, label="Data")
    grid = np.linspace(inputs.min(), inputs.max(), 300).reshape(-1, 1)
    named = models if isinstance(models, Mapping) else {"Model": models}
    for index, (name, model) in enumerate(named.items()):
        ax.plot(
            grid,
            predict(model, grid, X),
            color=f"C{index + 1}",
            linestyle=["-", "--", "-.", ":"][index % 4],
            label=name,
        )
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.legend()
    return ax

"""The one look that every figure in the book has."""

import matplotlib.pyplot as plt
from matplotlib.rcsetup import cycler

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]


def use_book_style() -> None:
    """Give every later matplotlib figure the book's size and colours.

    The colours ``"C0"`` to ``"C5"`` become blue, orange, green, pink, amber
    and light blue. The text is large enough to read on a phone.

    Examples
    --------
    >>> use_book_style()
    >>> plt.rcParams["axes.grid"]
    True
    """
    plt.rcParams.update(
        {
            "figure.figsize": (5.2, 3.5),
            "figure.dpi": 120,
            "figure.constrained_layout.use": True,
            "font.size": 11,
            "axes.titlesize": 11,
            "axes.titley": 1.0,
            "axes.prop_cycle": cycler(color=_PALETTE),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "grid.color": "#e6e6e6",
            "legend.fontsize": 10,
            "legend.framealpha": 0.9,
            "lines.linewidth": 2,
            "lines.markersize": 5,
            "image.cmap": "cividis",
        }
    )

"""Every kind of output, for the page that shows every element."""

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from edubook import (
    check_answer,
    plot_animation,
    plot_frames,
    plot_slider,
    show,
    snapshot,
    use_book_style,
)

use_book_style()

# %% outputs
change, share = -7 / 2, 3 / 8
print("<b>Markup stays text</b>,", "and a long line scrolls. " * 5)
show(pd.DataFrame({"עיר": ["חיפה", "<i>Akko</i>"], "change": [change, 2]}))
print("Text after a table.")


# %% slider (drawing)
def draw(ax: Axes, slope: int) -> None:
    ax.plot([0, 1], [0, slope])
    ax.set(xlabel="x", ylabel="y", ylim=(-2, 2), title=f"Slope {slope}")


plot_slider(draw, [-1, 0, 1], still=0)
plt.show()


# %% animation (drawing)
def draw_both(axes: list[Axes], slope: int) -> None:
    draw(axes[0], slope)
    axes[1].barh("Slope", slope)
    axes[1].set(xlim=(0, 2))


plot_animation(draw_both, [0, 1, 2], still=2, nrows=2, height_ratios=[4, 1])
plt.show()

# %% frames (drawing)
plot_frames([np.diag(row) for row in np.eye(5)])
plt.show()

# %% for_checks
lesson = snapshot(change=change)

# %% double_starter
doubled = None  # your code here

# %% double_solution
doubled = 2 * change
print(doubled)

# %% double_check
check_answer(
    doubled,
    (lambda: doubled == 2 * lesson.change, "Multiply by 2."),
    expected="one number",
    shape=(),
)

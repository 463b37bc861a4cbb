"""Every kind of output, for the page that shows every element."""

# %% setup
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from edubook import check_answer, plot_slider, show, use_book_style

use_book_style()

# %% outputs
change, share = -7 / 2, 3 / 8
print("<b>Markup stays text</b>,", "and a long line scrolls. " * 5)
show(pd.DataFrame({"עיר": ["חיפה", "<i>Akko</i>"], "change": [change, 2]}))
print("Text after a table.")


# %% slider
def draw(ax: Axes, slope: int) -> None:
    ax.plot([0, 1], [0, slope])
    ax.set(xlabel="x", ylabel="y", ylim=(-2, 2), title=f"Slope {slope}")


plot_slider(draw, [-1, 0, 1], still=0)
plt.show()

# %% double_starter
doubled = None  # your code here

# %% double_solution
doubled = 2 * change
print(doubled)

# %% double_check
check_answer(doubled, (lambda: doubled / change == 2, "Multiply by 2."))

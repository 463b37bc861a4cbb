"""Boards: a grid's values and arrows, a path, and a board as an array."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, to_rgb
from PIL import Image, ImageDraw, ImageFont

Square = tuple[int, int]

_ARROWS = "↑→↓←"
_FLOOR = "#f4f4f4"
_LINES = "#b0b0b0"
_FILLS = {"#": "#555555", "G": "#009E73", "X": "#D55E00"}


def plot_grid(
    layout: Sequence[str],
    values: Mapping[Square, float] | None = None,
    policy: Mapping[Square, int] | None = None,
    *,
    limits: tuple[float, float] | None = None,
    decimals: int | None = 2,
    ax: Axes | None = None,
) -> Axes:
    """Draw a gridworld, with a value and an arrow on any of its squares.

    Parameters
    ----------
    layout
        A string for each row. ``.`` is floor and ``#`` is a wall. Any other
        character is written on its square; ``G`` is green and ``X`` orange.
    values
        Numbers by ``(row, column)``, coloured from brown up to blue. Walls,
        ``G`` and ``X`` show none.
    policy
        Actions by ``(row, column)``: 0 is up, 1 right, 2 down and 3 left.
    limits
        The values that get the extreme colours. By default 0 is white.
    decimals
        How values are rounded. ``None`` leaves only their colours.

    Examples
    --------
    >>> ax = plot_grid([".G"], values={(0, 0): 0.9}, policy={(0, 0): 1})
    >>> [text.get_text().split() for text in ax.texts]
    [['→', '0.90'], ['G']]
    """
    symbols = _by_square(layout)
    values = {} if values is None else values
    policy = {} if policy is None else policy
    _check_grid(symbols, values, policy)
    reach = max(map(abs, values.values()), default=0) or 1
    scale = Normalize(*(limits or (-reach, reach)), clip=True)
    ax = ax or plt.subplots()[1]
    pixels = np.empty((len(layout), len(layout[0]), 3))
    for square, symbol in symbols.items():
        fill = to_rgb(_FILLS.get(symbol, _FLOOR))
        lines = [] if symbol in ".#" else [symbol]
        if symbol not in _FILLS and square in policy:
            lines = [" ".join([*lines, _ARROWS[int(policy[square])]])]
        if symbol not in _FILLS and square in values:
            fill = _shade(float(scale(float(values[square]))))
            if decimals is not None:
                lines.append(f"{values[square]:z.{decimals}f}")
        pixels[square] = fill
        if lines:
            ax.text(
                square[1],
                square[0],
                "\n".join(lines),
                ha="center",
                va="center",
                color=_ink(fill),
                fontsize=min(15, 110 / max(pixels.shape[:2])),
                in_layout=False,
            )
    _draw_squares(ax, pixels)
    return ax


def plot_path(
    path: Sequence[Square],
    *,
    color: str = "C0",
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a path of ``(row, column)`` squares, with a dot where it ends.

    It goes on the latest axes, such as those that :func:`plot_grid` made.

    Examples
    --------
    >>> ax = plot_grid(["..", ".G"])
    >>> plot_path([(0, 0), (0, 1), (1, 1)]).lines[0].get_xdata().tolist()
    [0, 1, 1]
    """
    squares = np.asarray(path)
    if squares.ndim != 2 or squares.shape[1] != 2:
        raise ValueError(
            "A path is a list of (row, column) pairs. For a numbered state, "
            "use divmod(state, columns)."
        )
    ax = ax or plt.gca()
    ax.plot(
        squares[:, 1],
        squares[:, 0],
        color=color,
        label=label,
        linewidth=3,
        marker="o",
        markersize=9,
        markevery=[-1],
    )
    return ax


def board_picture(
    board: Any,
    colors: Mapping[Any, str] | None = None,
    *,
    text: bool = True,
    size: int = 64,
) -> np.ndarray:
    """Turn a board into an array of pixels, for :func:`plot_frames`.

    Parameters
    ----------
    board
        Rows of symbols: strings, lists or a 2-D array.
    colors
        A matplotlib colour for each symbol. The others are light grey.
    text
        Whether to write each symbol, other than ``.``, on its square.
    size
        The side of a square, in pixels.

    Examples
    --------
    >>> picture = board_picture(["X.O", ".X."], {"X": "C0", "O": "C1"})
    >>> picture.shape
    (129, 193, 3)
    """
    symbols = _by_square(board)
    image = Image.new("RGB", (len(board[0]) * size + 1, len(board) * size + 1))
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(0.55 * size)
    for (row, column), symbol in symbols.items():
        fill = to_rgb((colors or {}).get(symbol, _FLOOR))
        x, y = column * size, row * size
        red, green, blue = (round(255 * part) for part in fill)
        pen.rectangle((x, y, x + size, y + size), (red, green, blue), _LINES)
        if text and symbol != ".":
            middle = x + size / 2, y + size / 2
            pen.text(middle, str(symbol), _ink(fill), font, anchor="mm")
    return np.array(image)


def _by_square(board: Any) -> dict[Square, Any]:
    rows = board.tolist() if hasattr(board, "tolist") else board
    widths = {len(row) if hasattr(row, "__len__") else 0 for row in rows}
    if isinstance(rows, str) or len(widths) != 1 or widths == {0}:
        raise ValueError(
            'A board is a list of rows of one length, such as ["S.", ".G"].'
        )
    return {
        (row, column): symbol
        for row, line in enumerate(rows)
        for column, symbol in enumerate(line)
    }


def _check_grid(
    symbols: Mapping[Square, str],
    values: Mapping[Square, float],
    policy: Mapping[Square, int],
) -> None:
    if not isinstance(values, Mapping) or not isinstance(policy, Mapping):
        raise ValueError("Pass dictionaries whose keys are (row, column).")
    for square in [*values, *policy]:
        if square not in symbols:
            raise ValueError(f"{square!r} is not a (row, column) of the grid.")
    for square, value in values.items():
        if not np.isfinite(float(value)):
            raise ValueError(f"The value of {square} is {value}.")
    for square, action in policy.items():
        if action not in range(len(_ARROWS)):
            raise ValueError(
                f"The action of {square} is {action!r}. Use 0 for up, "
                "1 for right, 2 for down or 3 for left."
            )


def _shade(share: float) -> tuple[float, float, float]:
    """Brown at 0, the floor's colour at a half, and blue at 1."""
    end = np.array(to_rgb("#56B4E9" if share > 0.5 else "#C9973F"))
    floor = np.array(to_rgb(_FLOOR))
    red, green, blue = floor + abs(2 * share - 1) * (end - floor)
    return red, green, blue


def _ink(fill: Sequence[float]) -> str:
    brightness = np.dot(fill, [0.299, 0.587, 0.114])
    return "black" if brightness > 0.5 else "white"


def _draw_squares(ax: Axes, pixels: np.ndarray) -> None:
    rows, columns = (np.arange(n + 1) - 0.5 for n in pixels.shape[:2])
    ax.set_axis_off()
    ax.grid(False)
    ax.pcolormesh(columns, rows, pixels, edgecolors=_LINES, linewidth=0.6)
    ax.set(aspect="equal", ylim=(rows[-1], rows[0]))

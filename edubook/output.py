"""Where a lesson's results go: on the screen, and into files."""

import builtins
import re
import sys
from pathlib import Path

import pandas as pd

_CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
)  # a terminal obeys these


def show(result: pd.DataFrame | pd.Series | str) -> None:
    """Show a table, or text that may be in any alphabet.

    A notebook draws a table as a table; a terminal prints it. Unlike
    ``print``, this survives a console that lacks some of the letters.

    Examples
    --------
    >>> show(pd.DataFrame({"km": [2, 5], "fare": [19.5, 31.0]}))
       km  fare
    0   2  19.5
    1   5  31.0
    """
    if isinstance(result, pd.Series):
        result = result.to_frame()
    display = getattr(builtins, "display", None)  # notebooks define it
    if display and not isinstance(result, str):
        # Or else a notebook would read "$5 to $10" as a formula.
        with pd.option_context("display.html.use_mathjax", False):
            display(result)
    else:
        with pd.option_context("display.max_columns", 30):
            text = str(result)
        text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "namereplace").decode(encoding))


def output_folder(chapter: str) -> Path:
    """Make and return ``edubook_output/<chapter>``, for a lesson's files.

    Examples
    --------
    >>> output_folder("iris").as_posix()
    'edubook_output/iris'
    """
    folder = Path("edubook_output", chapter)
    folder.mkdir(parents=True, exist_ok=True)
    return folder

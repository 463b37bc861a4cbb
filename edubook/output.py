"""Where a lesson's results go: on the screen, and into files."""

import builtins
import sys
from pathlib import Path

import pandas as pd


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
        display(result)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(str(result).encode(encoding, "namereplace").decode(encoding))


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

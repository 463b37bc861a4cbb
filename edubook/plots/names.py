"""The reader's own names, made safe for a figure."""

import re
from collections.abc import Iterable


def figure_names(names: Iterable[str]) -> list[str]:
    """Return short names as they are, and the others as their numbers.

    Matplotlib may write Hebrew backwards, lacks many alphabets, and reads
    ``$`` as the start of a formula.

    Examples
    --------
    >>> figure_names(["cat", "כלב", "$5 to $10"])
    ['cat', '#1', '#2']
    """
    return [
        name if re.fullmatch(r"[\w .-]{1,12}", name, re.ASCII) else f"#{label}"
        for label, name in enumerate(names)
    ]

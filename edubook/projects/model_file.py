"""Reading the file that ``your_table`` or ``your_text`` saved."""

from pathlib import Path
from typing import Any

import joblib

from edubook.readers.paths import existing_file

_KEYS = {"model", "target", "columns", "classes"}
_ADVICE = "Name the model.joblib that your_table or your_text saves."


def read_model(path: str | Path) -> dict[str, Any]:
    """Read a ``model.joblib``, for :func:`predict_rows` to use.

    Reading such a file can run code, so read only files that you trust.

    Raises
    ------
    ValueError
        If the file is missing or damaged, or holds something else.

    Examples
    --------
    >>> saved = {"model": None, "target": "y", "columns": {}, "classes": []}
    >>> _ = joblib.dump(saved, "model.joblib")
    >>> read_model("model.joblib")["target"]
    'y'
    """
    file = existing_file(path)
    if file.suffix.lower() != ".joblib":
        raise ValueError(f"{file} is not a .joblib file. {_ADVICE}")
    try:
        saved = joblib.load(file)
    except Exception as error:  # a file of another kind fails in many ways
        raise ValueError(
            f"{file} is damaged, or was saved with other versions of the "
            "libraries. Run its chapter again on this computer."
        ) from error
    if not isinstance(saved, dict) or not saved.keys() >= _KEYS:
        raise ValueError(f"{file} holds something else. {_ADVICE}")
    return saved

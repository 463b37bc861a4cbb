"""The values that a cell leaves behind, for prose and claims to quote."""

import ast
from typing import Any

import numpy as np
import pandas as pd

MAX_ITEMS = 2500


def cell_values(code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Each small, plain value whose name the cell's code mentions."""
    names = {
        n.id for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Name)
    }
    values = {}
    for name in sorted(names & namespace.keys()):
        try:
            values[name] = _plain(namespace[name], MAX_ITEMS)
        except TypeError:
            continue
    return values


def _plain(value: Any, room: int) -> Any:
    """The value as JSON holds it; TypeError if it is too large or exotic."""
    if room < 1:
        raise TypeError("too large")
    is_tensor = hasattr(type(value), "grad_fn")  # torch may not be loaded
    if is_tensor or isinstance(value, np.ndarray | np.generic):
        if np.prod(value.shape) > room or getattr(value, "is_meta", False):
            raise TypeError("too large")
        return _plain(value.tolist(), room)
    if isinstance(value, pd.DataFrame | pd.Series) and value.size <= room:
        return _plain(value.to_dict(), room)
    if isinstance(value, dict):
        return dict(zip(map(str, value), _plain(list(value.values()), room)))
    if isinstance(value, list | tuple):
        return [_plain(item, room // len(value)) for item in value]
    if value is None or isinstance(value, bool | int | float | str):
        return value
    raise TypeError("not a plain value")

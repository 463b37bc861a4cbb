"""Feedback on a student's answer to an exercise."""

import copy
import math
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

TRANSLATIONS: dict[str, str] = {}  # a notebook fills this with its language
_LONGEST_QUOTATION = 70


def check_answer(
    answer: object,
    *conditions: tuple[Callable[[], object], str],
    expected: str = "an answer that the check can read",
    shape: tuple[int, ...] | None = None,
) -> None:
    """Say whether an answer is right and, if not, what to look at.

    It never raises, so a notebook with unsolved exercises runs to its end.

    Parameters
    ----------
    answer
        The student's answer; ``None`` until they have written one.
    conditions
        Pairs of a function that returns true for a right answer, and the
        advice to print when it does not. They are tried in order.
    expected
        What kind of thing the answer is. It is printed beside what came,
        with no advice, if a condition raises or the shape is wrong.
    shape
        The answer's shape. ``()`` is one number, however it is wrapped.

    Examples
    --------
    >>> slope = 5
    >>> check_answer(slope, (lambda: slope == 6, "Put x = 3 into 2x."))
    Not yet. Put x = 3 into 2x.
    >>> check_answer([6, 6], expected="one number", shape=())
    Not yet. Expected one number, but got list: [6, 6]
    >>> slope = 6
    >>> check_answer(slope, (lambda: slope == 6, "Put x = 3 into 2x."))
    Correct!
    """
    if answer is None:
        _say("Not answered yet. Replace None with your code, and run again.")
        return
    problem = None
    try:
        if shape is None or _has_shape(answer, shape):
            for holds, advice in conditions:
                if not holds():
                    _say("Not yet. {advice}", advice=_translated(advice))
                    return
            _say("Correct!")
            return
    except Exception as error:
        problem = f"{type(error).__name__}: {error}".splitlines()[0]
    _say(
        "Not yet. Expected {expected}, but got {found}",
        expected=_translated(expected),
        found=_describe(answer),
    )
    if problem:
        _say("Checking your answer raised {problem}", problem=problem)


def snapshot(**values: Any) -> SimpleNamespace:
    """Keep copies of a lesson's values, for its exercises' checks to use.

    A student may then reuse any name, or train a model further. A function
    keeps the global names that it sees now.

    Examples
    --------
    >>> losses = [3, 2]
    >>> lesson = snapshot(losses=losses)
    >>> losses.append(1)
    >>> lesson.losses
    [3, 2]
    """
    kept = {name: _copied(value) for name, value in values.items()}
    for name, function in values.items():
        if isinstance(function, FunctionType):
            live = function.__globals__
            frozen = live | {
                n: kept[n] for n in kept if live.get(n, kept) is values[n]
            }
            for other, value in live.items():
                if getattr(value, "__globals__", None) is live:
                    frozen[other] = _with_globals(value, frozen)
            kept[name] = _with_globals(function, frozen)
    return SimpleNamespace(**kept)


def _with_globals(function: Any, names: dict[str, Any]) -> Any:
    if not isinstance(function, FunctionType):
        return function
    twin = FunctionType(
        function.__code__,
        names,
        argdefs=function.__defaults__,
        closure=function.__closure__,
    )
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


def _copied(value: Any) -> Any:
    if hasattr(value, "grad_fn"):  # deepcopy refuses a computed tensor
        return value.detach().clone()
    if type(value) in (list, tuple):
        return type(value)(map(_copied, value))
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    return value if isinstance(value, ModuleType) else copy.deepcopy(value)


def _shape_of(answer: Any) -> tuple[int, ...]:
    if isinstance(answer, list | tuple | range):
        return len(answer), *(_shape_of(answer[0]) if answer else ())
    return tuple(getattr(answer, "shape", ()))


def _has_shape(answer: object, shape: tuple[int, ...]) -> bool:
    if isinstance(answer, str | dict | set) or callable(answer):
        return False
    found = _shape_of(answer)
    if shape == () and not isinstance(answer, list | tuple):
        return math.prod(found) == 1
    return found == tuple(shape)


def _describe(answer: object) -> str:
    kind = type(answer).__name__
    if isinstance(getattr(answer, "shape", None), tuple):
        kind += f", shape {_shape_of(answer)}"
    text = " ".join(repr(answer).split())
    is_telling = len(text) <= _LONGEST_QUOTATION and not text.startswith("<")
    return f"{kind}: {text}" if is_telling else kind


def _translated(text: str) -> str:
    return TRANSLATIONS.get(text, text)


def _say(message: str, **parts: str) -> None:
    text = _translated(message).format(**parts)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))

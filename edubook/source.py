"""The code of a class, so that a lesson can write it into a program."""

import inspect


def class_source(cls: type) -> str:
    """Return the code that defined a class, in a script or in a notebook.

    ``inspect.getsource`` cannot find a class that a notebook's cell defined.
    It can find the class's methods, so this starts from one of them.

    Examples
    --------
    >>> class Coin:
    ...     def toss(self):
    ...         return "heads"
    >>> print(class_source(Coin), end="")
    class Coin:
        def toss(self):
            return "heads"
    """
    if not inspect.isclass(cls):
        raise ValueError(f"Pass a class, not a {type(cls).__name__} object.")
    for member in map(inspect.unwrap, vars(cls).values()):
        code = getattr(member, "__code__", None)
        if code and code.co_qualname == f"{cls.__name__}.{code.co_name}":
            lines, start = inspect.findsource(member)
            while not lines[start].startswith("class "):
                start -= 1
            while start and lines[start - 1].startswith("@"):
                start -= 1
            return "".join(inspect.getblock(lines[start:])).rstrip() + "\n"
    raise ValueError(
        f"Cannot find the code of {cls.__name__}. It needs a method of its "
        "own, and must not be inside a function or another class."
    )

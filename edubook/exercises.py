"""Feedback on a student's answer to an exercise."""

from collections.abc import Callable


def check_answer(
    answer: object, *conditions: tuple[Callable[[], object], str]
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

    Examples
    --------
    >>> slope = 5
    >>> check_answer(slope, (lambda: slope == 6, "Put x = 3 into 2x."))
    Not yet. Put x = 3 into 2x.
    >>> slope = 6
    >>> check_answer(slope, (lambda: slope == 6, "Put x = 3 into 2x."))
    Correct!
    """
    if answer is None:
        print("Not answered yet. Replace None with your code, and run again.")
        return
    for holds, advice in conditions:
        try:
            if not holds():
                print("Not yet.", advice)
                return
        except Exception as error:
            print("Not yet.", advice)
            print(f"Checking your answer raised {error!a}")
            return
    print("Correct!")

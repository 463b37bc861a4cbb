"""Say once what stops a table from being read, and what settles it."""

from collections.abc import Callable


class TableError(ValueError):
    """A cause and its fix, still without the file's name."""


class Doubts:
    """What the columns leave in doubt, gathered for a single refusal."""

    def __init__(self, place: Callable[[int], str]) -> None:
        self.place = place  # from a row's index to "line 7"
        self.faults: list[str] = []
        self.words: dict[str, tuple[int, list[str]]] = {}
        self.marks: dict[str, tuple[int, str]] = {}

    def holds(self, name: str, row: int, cells: list[str]) -> str:
        listed = ", ".join(map(repr, cells))
        place = self.place(row) + " and others" * (len(cells) > 1)
        return f"on {place}, column {name!r} holds {listed}"

    def add_fault(
        self, name: str, row: int, cells: list[str], fix: str
    ) -> None:
        self.faults.append(
            f"{self.holds(name, row, cells)}. {fix}, or pass text=[{name!r}]."
        )

    def add_summaries(self, rows: list[int]) -> None:
        places = ", ".join(map(self.place, rows[:20]))
        self.faults.append(
            f"there is a total or an average of other rows on {places}"
            f"{' and more' * (len(rows) > 20)}. It is not data, so delete "
            "each such row. If it is data after all, pass allow_totals=True."
        )

    def refuse(self) -> None:
        """Raise a TableError if there is any doubt."""
        causes = self.faults + self._about_words() + self._about_marks()
        if causes:
            raise TableError("\nAlso, ".join(causes))

    def _about_words(self) -> list[str]:
        if not self.words:
            return []
        found = [self.holds(name, *at) for name, at in self.words.items()]
        words = [word for _, some in self.words.values() for word in some]
        cause = (
            f"{'; '.join(found)} among numbers. Where that means no value, "
            f"pass missing={list(dict.fromkeys(words))}. To keep a column as "
            f"text, pass text={list(self.words)}."
        )
        if any(row == 0 for row, _ in self.words.values()):
            place = self.place(0)
            cause += (
                f" If {place} names the columns, pass "
                f"header={place.split()[1]}. If it gives units, delete it."
            )
        return [cause]

    def _about_marks(self) -> list[str]:
        if not self.marks:
            return []
        found = [self.holds(n, row, [c]) for n, (row, c) in self.marks.items()]
        cause = (
            f"{'; '.join(found)}, which could mean two things. Pass "
            "decimal='.' if 1.250 is one and a quarter and 1,250 is over a "
            "thousand, or decimal=',' for the reverse."
        )
        if len(self.marks) > 1:
            each = dict(zip(self.marks, ".," * len(self.marks)))
            cause += f" Columns may differ, as in decimal={each}."
        return [cause]

"""Holding each translation to the outline and the values of the English."""

import re
from itertools import zip_longest

from sphinx.application import Sphinx

from bookpages.context import context, fault

LANDMARK = re.compile(
    r"^(?P<code>```\w+\n(?s:.*?)\n```$)"
    r"|^(?P<heading>#+) "
    r"|^[`:]{3,}(?P<directive>\{(?:cell|diagram|exercise)\} \w+|\{quiz\})"
    r"|^- (?P<answer>\[[ x]\]) ",
    re.MULTILINE,
)
VALUE = re.compile(r"\{value\}`([^`]+)`")
LABELS = {
    "code": "the code {!r}",
    "heading": "a '{}' heading",
    "directive": "'{}'",
    "answer": "a '{}' answer",
}


def _line(source: str, match: re.Match[str]) -> int:
    return source.count("\n", 0, match.start()) + 1


def _outline(source: str) -> list[tuple[str, int]]:
    return [
        (LABELS[kind].format(match[kind]), _line(source, match))
        for match in LANDMARK.finditer(source)
        if (kind := match.lastgroup)
    ]


def _values(source: str) -> dict[str, int]:
    return {match[1]: _line(source, match) for match in VALUE.finditer(source)}


def _compare(app: Sphinx, page: str, source: list[str]) -> None:
    book = context(app.env)
    if book.edition is book.reference or page == "index":
        return
    path = book.reference.source(page)
    if not book.reference.has(page):
        return fault(f"write {path} too: English is complete.", (page, 1))
    app.env.note_dependency(path)
    ours, theirs = source[0], book.reference.read(page)
    for (here, line), (there, their_line) in zip_longest(
        _outline(ours) + [("its end", ours.count("\n"))],
        _outline(theirs) + [("its end", theirs.count("\n"))],
    ):
        if here != there:
            fault(
                f"this page has {here} where {path}:{their_line} has {there}. "
                "Give both the same headings, code, quizzes and exercises.",
                (page, line),
            )
            break
    our_values, their_values = _values(ours), _values(theirs)
    for value in sorted(our_values.keys() - their_values.keys()):
        fault(
            f"{path} does not quote {value!r}. Quote it in both, or neither.",
            (page, our_values[value]),
        )
    for value in sorted(their_values.keys() - our_values.keys()):
        fault(
            f"{path}:{their_values[value]} quotes {value!r}, and this page "
            "does not. Quote it in both, or neither.",
            (page, 1),
        )


def setup(app: Sphinx) -> None:
    app.connect("source-read", _compare)

"""Finding the runs that must read left to right inside a Hebrew sentence."""

import re
from collections.abc import Callable
from html import escape

SOLID = "\ufffc"  # stands for a piece of code or a formula
RTL = "\u0590-\u08ff\ufb1d-\ufdff"
OPERATOR = re.compile(r"[-+−*/×÷=≈≠<>≤≥→←±·^%&|@]+")

BRACKETED_PHRASE = re.compile(r"\([A-Za-z](?:[\w\s'’/-]|, (?=[A-Za-z]{2}))*\)")

_PLAIN = rf"[^{RTL}()\[\]{{}}]"
_GROUP = rf"[(\[{{]{_PLAIN}*+[)\]}}]"
for _ in range(3):
    _GROUP = rf"[(\[{{](?:{_PLAIN}|{_GROUP})*+[)\]}}]"
# Brackets and quotations with no Hebrew inside are parts of one word. The
# sentence keeps its own punctuation, and the hyphen of a prefix.
WORD = re.compile(
    rf"(?![,:;!?…–—]|\.(?!\w)|(?<=[{RTL}])(?<!־)[-'’/.])"
    rf"(?:{_GROUP}|(?<![{RTL}])[\"“][^{RTL}\"“”]+[\"”]"
    rf"|[^\s{RTL}()\[\]{{}}\"“”])+"
    rf"(?<![.,:;!?…–—])(?!(?<=[-/])[{RTL}])"
)


def left_to_right_runs(text: str) -> list[tuple[int, int]]:
    """The start and end of each run: a number, a formula, a Latin phrase."""
    phrases: list[list[re.Match[str]]] = []
    for word in WORD.finditer(text):
        previous = phrases[-1][-1] if phrases else None
        if previous and _joins(
            previous[0], text[previous.end() : word.start()], word[0]
        ):
            phrases[-1].append(word)
        else:
            phrases.append([word])
    runs = []
    for phrase in phrases:
        words = [
            word for word in phrase if re.search(rf"[\w{SOLID}]", word[0])
        ]
        if words:
            start, end = words[0].start(), words[-1].end()
            # Brackets round a phrase are the sentence's. Inside the run they
            # would face the wrong way when the line breaks between them.
            inset = bool(BRACKETED_PHRASE.fullmatch(text, start, end))
            runs.append((start + inset, end - inset))
    return runs


def _joins(before: str, gap: str, after: str) -> bool:
    if not gap.isspace():
        # 'Hello, world', 'Error: none' and 'R. Fisher' are phrases, but '0, 1'
        # and 'Adam, SGD' are items of a Hebrew list.
        return (before[-1] + after[0]).isalpha() and {
            ",": after[0].islower(),
            ":": True,
            ".": len(before) == 1 and before.isupper(),
        }.get(gap.strip(), False)
    if OPERATOR.fullmatch(before) or OPERATOR.fullmatch(after):
        return True
    return not (after[0] == "(" or SOLID in (before[-1], after[0]))


def wrap_runs(
    text: str, opening: str, closing: str, quote: Callable[[str], str]
) -> str:
    parts, done = [], 0
    for start, end in left_to_right_runs(text):
        parts += [
            quote(text[done:start]),
            opening,
            quote(text[start:end]),
            closing,
        ]
        done = end
    return "".join(parts) + quote(text[done:])


def isolated_html(text: str, direction: str) -> str:
    """Plain text as HTML that keeps its order on a page of this direction."""
    if direction == "ltr":
        return escape(text)
    return wrap_runs(text, '<bdi dir="ltr">', "</bdi>", escape)

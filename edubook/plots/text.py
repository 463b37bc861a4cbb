"""A reader's words in a figure: as plain text, and in the right direction."""

import re
import unicodedata

import matplotlib
from matplotlib import font_manager

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# A letter for each of Unicode's directions; any other is neutral, "N".
_DIRECTIONS = {
    **{"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1"},
    **{"ES": "+", "CS": ".", "ET": "%"},
}


def figure_text(text: object, *, limit: int | None = None) -> str:
    r"""Make any text safe to use as a label or a title in matplotlib.

    Dollar signs do not start a formula. Hebrew reads from right to left, even
    before matplotlib 3.11. A character that the font lacks is drawn as its
    code. ``limit`` shortens a longer text to that many characters. Pass the
    whole label, and pass it only once.

    Examples
    --------
    >>> print(figure_text("$5 to $10"))
    \$5 to \$10
    >>> figure_text("a very long name", limit=7)
    'a very…'
    """
    words = str(text).replace("\t", " ")
    if limit is not None and len(words) > limit:
        words = words[: limit - 1] + "…"
    font = font_manager.get_font(
        font_manager.findfont(font_manager.FontProperties())
    )
    lines = [
        "".join(
            c if font.get_char_index(ord(c)) else f"U+{ord(c):04X}"
            for c in line
        )
        for line in words.splitlines()
    ]
    if matplotlib.__version_info__ < (3, 11):
        lines = [_from_left_to_right(line) for line in lines]
    return "\n".join(lines).replace("$", r"\$")


def _from_left_to_right(line: str) -> str:
    """Order a line as it is seen, by the main rules of Unicode's UAX #9."""
    letters: list[str] = []
    for character in line:  # a vowel mark stays with its letter
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    kinds = "".join(
        _DIRECTIONS.get(unicodedata.bidirectional(letter[0]), "N")
        for letter in letters
    )
    if "R" not in kinds:
        return line
    base = re.findall("[LR]", kinds)[0]

    def fill(pattern: str, kind: str) -> str:
        return re.sub(pattern, lambda found: kind * len(found[0]), kinds)

    kinds = base + kinds + base
    kinds = fill(r"%*1+(?:[+.]1+)*%*", "1")  # 3.5% is one number
    kinds = fill(r"[+.%]", "N")
    kinds = re.sub(r"L[^R]*", lambda run: run[0].replace("1", "L"), kinds)
    marked = list(kinds)
    for pair in re.finditer(r"\([^()]*\)", "".join(c[0] for c in letters)):
        start, end = pair.start() + 1, pair.end()
        inside = set(kinds[start:end].replace("1", "R")) - {"N"}
        before = kinds[:start].replace("1", "R").rstrip("N")[-1]
        if inside:  # both brackets take one direction
            marked[start] = marked[end] = base if base in inside else before
    kinds = "".join(marked)
    kinds = fill(r"(?<=L)N+(?=L)", "L")
    kinds = fill(r"(?<=[R1])N+(?=[R1])", "R")
    kinds = fill("N", base)[1:-1]

    # Each stretch of Hebrew is reversed, but not the numbers within it.
    seen = []
    for stretch in re.finditer("L+|[R1]+" if base == "L" else ".+", kinds):
        runs = []
        for run in re.finditer("R+|[L1]+", stretch[0]):
            start = stretch.start() + run.start()
            part = letters[start : start + len(run[0])]
            if run[0][0] == "R":
                part = [letter.translate(_MIRRORED) for letter in part[::-1]]
            runs.append("".join(part))
        seen += runs[::-1]
    return "".join(seen)

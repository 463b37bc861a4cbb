"""What an author may write, and what the build says when it is wrong."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from bookcore import BookError

ENGLISH, HEBREW, SCRIPT = (
    "docs/en/first.md",
    "docs/he/first.md",
    "gallery/first.py",
)
REBIND = "```{cell} rebind\n```"
EXERCISE_CELLS = """
# %% half_starter
half = None

# %% half_solution
half = total / 2

# %% half_check
from edubook import check_answer

check_answer(half, (lambda: half * 2 == total, "Divide."))
"""
EXERCISE = """
::::{exercise} half: Halve
Halve it.

:::{hint}
Divide.
:::

:::{solution}
```{cell} half_solution
```
:::
::::
"""


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        (
            ENGLISH,
            "} rebind",
            "} nope",
            r"md:8: .*no cell 'nope'.*: add, rebind",
        ),
        (ENGLISH, "add.total", "add.sum", r"md:6: .*'sum'. Known: total"),
        (ENGLISH, "add.total", "sub.total", r"md:6: .*Known: add, rebind"),
        (ENGLISH, ":.2f", "", r"md:11: .*how to round"),
        (ENGLISH, REBIND, "", r"md:3: .*'rebind' is left out"),
        (ENGLISH, REBIND, f"{REBIND}\n{REBIND}", r"md:10: .*one too many"),
        (ENGLISH, "Result {", r"$\frac{1$ {", r"md:6: .*mend this formula"),
        (ENGLISH, "Result {", "[a](gone.md) {", r"md:6: .*no page gone.md"),
        (ENGLISH, "Result {", "{term}`nope` {", r"md:6: .*'nope' is not in"),
        (
            ENGLISH,
            REBIND,
            REBIND + "\n:::{quiz}\nWhy?\n:::",
            r"md:10: .*a quiz is",
        ),
        (HEBREW, "{value}`add.total`", "21", r"he.first.md:1: .*md:6 quotes"),
        (
            HEBREW,
            REBIND,
            f"## עוד\n{REBIND}",
            r"he.first.md:8: .*'##' heading",
        ),
        (SCRIPT, "/ 2", "/ 2; import pylab; pylab.figure()", r"md:8: .*'alt:"),
        (ENGLISH, REBIND, REBIND + "\n```pyton\n1\n```", "md:10: .*'pyton'"),
        ("docs/en/index.md", "first", "One <first>", "only a page's name"),
        (
            SCRIPT,
            "/ 2",
            "/ 2\nif total:\n# %% inner\n    pass",
            "py:8: .*inside",
        ),
        (SCRIPT, "%% rebind", "%% add", r"py:7: .*name of its own"),
        (SCRIPT, "# %% add\n", "", r"py:3: this code is in no cell"),
        (SCRIPT, "/ 2", "/ 2\nfrom edubook import shw", "py:9: .*'shw'"),
        (
            "docs/he/catalogue.toml",
            "copied =",
            "# copied =",
            "translate.*copied",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(mini, docs, file, old, new, message):
    if "/he/" not in file:
        shutil.rmtree(mini.root / "docs/he")
    mini.edit(file, old, new)
    with pytest.raises(BookError, match=message):
        docs()


def test_a_script_needs_a_chapter(mini, docs):
    mini.write("gallery/stray.py", mini.read(SCRIPT))
    with pytest.raises(
        BookError, match="stray.py:1: this script has no chapter"
    ):
        docs()


@pytest.mark.parametrize("name", [SCRIPT, HEBREW])
def test_a_file_in_another_encoding_is_named(mini, docs, name):
    (mini.root / name).write_bytes("# שלום".encode("cp1255"))
    with pytest.raises(
        BookError, match=r"first\.\w+: save this file as UTF-8"
    ):
        docs()


def test_files_saved_on_windows_build(mini, docs):
    for name in SCRIPT, ENGLISH, HEBREW:
        saved = mini.read(name).replace("\n", "\r\n").encode("utf-8-sig")
        (mini.root / name).write_bytes(saved)
    docs()
    assert "<title>Result first" in mini.page("en/first.html")


def test_an_exercise_reaches_the_notebook_unsolved(mini, docs):
    mini.append(SCRIPT, EXERCISE_CELLS)
    for name in ENGLISH, HEBREW:
        mini.append(name, EXERCISE)
    with pytest.raises(BookError, match="first.toml: translate 'Divide.'"):
        docs()
    mini.write("docs/he/feedback/first.toml", '"Divide." = "חלקו."')
    docs()
    notebook = nbformat.reads(mini.page("he/first.ipynb"), 4)
    code = {c.id: c.source for c in notebook.cells if c.cell_type == "code"}
    assert list(code) == [
        "book-helpers",
        "add",
        "rebind",
        "half_starter",
        "half_check",
    ]
    assert "def check_answer" in code["book-helpers"]
    assert "torch" not in code["book-helpers"]
    assert "half = total / 2" in notebook.cells[-1].source
    answered = "\n".join(code.values()).replace("half = None", "half = 1")
    said = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", answered], encoding="utf-8"
    )
    assert re.search("עוד לא.*חלקו", said) and "Divide" not in said
    mini.edit(SCRIPT, "half = total / 2", "half = total / 3")
    with pytest.raises(BookError, match="a check must accept the solution"):
        docs()


def test_the_build_orders_a_quizs_answers_alike_everywhere(mini, docs):
    answers = "- [x] a\n\n  1\n- [ ] b\n\n  2\n- [ ] c\n\n  3"
    quiz = f":::{{quiz}}\nWhy?\n\n{answers}\n:::"
    for name in ENGLISH, HEBREW:
        mini.append(name, "\n\n".join([quiz] * 12))
    docs()
    english, hebrew = (
        re.findall(
            '<details class="(right|wrong)', mini.page(f"{c}/first.html")
        )
        for c in ("en", "he")
    )
    places = {n % 3 for n, kind in enumerate(english) if kind == "right"}
    assert english == hebrew and places == {0, 1, 2}


def test_prices_and_printed_markup_stay_text(mini, docs):
    mini.append(ENGLISH, "It costs $5 or $10.\n\nOr 5$ and 6$.")
    mini.append(SCRIPT, "print('<script>')")
    docs()
    page = mini.page("en/first.html")
    assert "It costs $5 or $10." in page and "Or 5$ and 6$." in page
    assert "&lt;script&gt;</pre>" in page
    assert "$" not in mini.page("en/first.ipynb")


def test_anchors_survive_a_new_heading(mini, docs):
    for before in "", "## ראשון\n\n":
        for name in ENGLISH, HEBREW:
            mini.write(name, mini.read(name).partition("## ")[0])
            mini.append(name, f"{before}## קצב למידה\n\n(mine)=\n## עוד")
        docs()
        assert '<section id="קצב-למידה">' in mini.page("he/first.html")
        assert 'id="mine"' in mini.page("he/first.html")


def test_a_partial_edition_leads_to_english(mini, docs):
    mini.write("gallery/second.py", mini.read(SCRIPT))
    mini.add_edition("en", ["first", "second"])
    mini.add_edition("pl", ["first"])
    mini.append("docs/pl/first.md", "[](second.md)")
    docs()
    page = mini.page("pl/first.html")
    assert "Wynik 10,50." in page
    assert 'href="../en/second.html">Result second</a> (po angielsku)' in page
    assert '<a rel="next" href="../en/second.html">' in page
    assert 'href="../pl/second.html"' in mini.page("en/second.html")
    untranslated = mini.page("pl/second.html")
    assert "nie została przetłumaczona" in untranslated
    assert 'href="../en/second.html"' in untranslated
    assert 'href="../pl/first.html"' in mini.page("en/first.html")


def test_the_colab_button_waits_for_the_publisher(mini, docs, monkeypatch):
    docs()
    assert "colab.research" not in mini.page("he/first.html")
    monkeypatch.setenv("EDUBOOK_COLAB_PATH", "school/book/blob/notebooks")
    with mini.start(
        "docs", "--workers", "1", PYTHONIOENCODING="cp1255"
    ) as build:
        assert "משתמש חדש" in build.communicate()[0]
    [address] = re.findall(
        r'href="(https://colab[^"]+)', mini.page("he/first.html")
    )
    assert address.endswith(
        "/github/school/book/blob/notebooks/he/first.ipynb"
    )

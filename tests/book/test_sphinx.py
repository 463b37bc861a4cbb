"""The book is ordinary Sphinx, and ordinary MyST."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from PIL import Image

from bookcore import BookError
from tests.sources import REPOSITORY

PAGES = "docs/en/first.md", "docs/he/first.md"
ORDINARY = """
A List<int> and a note.[^why]

[^why]: Because.

Apple
: A fruit.

:::{seealso}
Pears.
:::

```{figure} square.png
:alt: A red square.
:width: 20

The caption.
```
"""


def sphinx_build(mini, builder, target):
    settings = "-W", "-c", REPOSITORY / "docs", "-b", builder
    result = subprocess.run(
        [sys.executable, "-m", "sphinx", *settings, "docs/he", target],
        cwd=mini.root,
        capture_output=True,
        errors="replace",
    )
    return result.returncode, result.stderr


def test_sphinx_build_renders_an_edition_from_the_records(mini, docs):
    mini.append("gallery/first.py", "import pylab\npylab.figure()")
    for page in PAGES:
        mini.edit(page, "} rebind\n", "} rebind\nalt: Nothing.\n")
    docs()
    assert sphinx_build(mini, "html", "elsewhere") == (0, "")
    page = mini.read("elsewhere/first.html")
    assert '<html lang="he" dir="rtl">' in page and "total is 21" in page
    assert 'src="_run/first/rebind-1.webp"' in page
    assert (mini.root / "elsewhere/_run/first/rebind-1.webp").exists()
    assert sphinx_build(mini, "linkcheck", "links") == (0, "")
    mini.edit("gallery/first.py", "20 + 1", "30 + 1")
    code, said = sphinx_build(mini, "html", "elsewhere")
    assert code and "has no record of it" in said


def test_ordinary_myst_reaches_page_and_notebook(mini, docs):
    for page in PAGES:
        mini.append(page, ORDINARY)
        folder = (mini.root / page).parent
        Image.new("RGB", (40, 20), "red").save(folder / "square.png")
    docs()
    page = mini.page("en/first.html")
    prose = nbformat.reads(mini.page("en/first.ipynb"), 4).cells[-1].source
    for words in "List&lt;int", "Because.", "A fruit.", "See also", "caption":
        assert words in page and words in prose
    assert 'src="_images/square.png" alt="A red square." width="20"' in page
    assert 'width="20" src="data:image/png;base64,' in prose
    assert "ראו גם" in mini.page("he/first.ipynb")


@pytest.mark.parametrize(
    "text, message",
    [
        ("```{code-block} python\n:linenos:\n1\n```", "linenos"),
        ("```{note}\n:class: dropdown\nHm.\n```", "class"),
        ("```{figure} a.png\n:align: left\n```", "align"),
        ("```{toctree}\n:numbered:\n```", "numbered"),
        ("$$\nx\n$$ (mine)", "no numbers"),
        ("It is {value} `add.total`.", "remove the space"),
    ],
)
def test_what_would_be_dropped_is_an_error(mini, docs, text, message):
    shutil.rmtree(mini.root / "docs/he")
    mini.append(PAGES[0], text)
    with pytest.raises(BookError, match=rf"first\.md:1\d: .*{message}"):
        docs()


def test_a_helpers_entry_lists_its_chapters_and_the_wheel(mini, docs):
    mini.append("gallery/first.py", "from edubook import check_answer")
    mini.write(
        "docs/en/api.md",
        "---\norphan: true\n---\n# API\n\n```{wheel}\n```\n\n```{eval-rst}\n"
        ".. autofunction:: edubook.check_answer\n"
        ".. autofunction:: edubook.snapshot\n```",
    )
    docs()
    article = mini.page("en/api.html").partition("<article>")[2]
    used, _, unused = article.partition('id="edubook.snapshot"')
    assert 'href="first.html">Result first' in used
    assert "Used in" in used and "Used in" not in unused
    [wheel] = mini.site.glob("*.whl")
    assert f'href="../{wheel.name}"' in used

"""Decks, worksheets and keys."""

import pytest
from bs4 import BeautifulSoup

from bookbuild.book import Book
from bookbuild.preview import Preview

LONG_CELL = "\n".join(f"unseen_{n} = {n}" for n in range(21))
SCRIPT = f'''"""A lesson."""

# %% setup
from edubook import check_answer

# %% short
print("brief", 1 + 1)

# %% long
{LONG_CELL}
print("long result")

# %% secret
print("left out")

# %% twice_starter
twice = None

# %% twice_solution
twice = 2 * 21

# %% twice_check
check_answer(twice, (lambda: twice == 42, "Double it."))
'''
STEPS = "\n".join(f"{n}. Step {n}" for n in range(1, 13))
ROWS = "\n".join(f"| Row {n} |" for n in range(12))
CHAPTER = f"""# The lesson

A shop sells pens.

How many will it sell?

Prose that stays on the page.

```{{cell}} setup
```

## Working

{"An early sentence that leads nowhere. " * 10}So *the rule* is:

$$y = wx$$

```{{cell}} short
```

```{{cell}} long
```

% no-slide
```{{cell}} secret
```

{STEPS}

| Head |
|---|
{ROWS}

% no-slide
## An aside

- Left out too

## Practice

:::{{quiz}}
Which is even?

- [x] Four

  It halves.
- [ ] Five

  One remains.
:::

::::{{exercise}} twice: Double
Double 21.

:::{{hint}}
Multiply.
:::

:::{{solution}}
```{{cell}} twice_solution
```
:::
::::
"""


@pytest.fixture
def mini(mini):
    mini.add_edition("en", ["first", "lesson"])
    mini.edit("docs/en/index.md", ":hidden:", ":caption: Basics")
    mini.append("docs/en/index.md", "```{part-files}\n```")
    mini.write("gallery/lesson.py", SCRIPT)
    mini.write("docs/en/lesson.md", CHAPTER)
    return mini


def parse(mini, name, site="html"):
    return BeautifulSoup(mini.page(f"en/{name}.html", site), "html.parser")


def words(element):
    return " ".join(element.text.split())


def test_a_chapter_gives_a_deck_a_worksheet_and_a_key(mini, docs):
    docs()
    assert parse(mini, "lesson").select('[href="lesson-slides.html"]')
    deck = parse(mini, "lesson-slides")
    assert [words(s) for s in deck.select(".opening .content")] == [
        "A shop sells pens.",
        "How many will it sell?",
    ]
    lead = words(deck.select_one(".maths .lead"))
    assert lead.startswith("An early") and lead.endswith("So the rule is:")
    assert lead.count("An early") < 10 and deck.select(".maths math")
    assert [words(s) for s in deck.select(".code .content")] == [
        'print("brief", 1 + 1)Outputbrief 2',
        "Outputlong result",
    ]
    assert [steps["start"] for steps in deck.select("ol")] == ["1", "7"]
    assert [
        (words(table.thead), len(table.tbody.select("tr")))
        for table in deck.select("table")
    ] == [("Head", 6), ("Head", 6)]
    assert "It halves." in words(deck.select_one(".right:not([open])"))
    assert "left out" not in deck.text.lower()
    assert "Prose that stays" not in deck.text
    assert "Left out too" in parse(mini, "lesson").text
    assert "no-slide" not in mini.page("en/lesson.ipynb")

    sheet, key = (parse(mini, f"part-1-{s}") for s in ("worksheet", "key"))
    assert sheet.h1.text == "Worksheet: Basics"
    for asked in "Which is even?", "Four", "Double 21.", "twice = None":
        assert asked in sheet.text
    for told in "It halves.", "One remains.", "Multiply.", "twice = 2 * 21":
        assert told in key.text and told not in sheet.text
    assert not sheet.select(".right, .wrong")
    assert key.select_one(".right p").text.endswith("Four")
    for page in "index", "files":
        links = {link["href"] for link in parse(mini, page).select("a")}
        assert {"part-1-worksheet.html", "part-1-key.html"} <= links


def test_a_preview_rewrites_only_the_sheets_that_changed(mini, workers):
    workshop = mini.root / "build" / "preview"
    preview = Preview(Book(mini.root, workshop, workers))
    sheet = workshop / "html/en/part-1-worksheet.html"
    mini.edit("docs/en/index.md", "first\n", "")
    mini.append("docs/en/index.md", "```{toctree}\nfirst\n```")
    preview.update()
    written = sheet.stat().st_mtime_ns
    mini.append("docs/en/first.md", "More.")
    preview.update()
    assert sheet.stat().st_mtime_ns == written
    mini.edit("docs/en/lesson.md", "Which is even?", "Which is not odd?")
    preview.update()
    for name in "part-1-worksheet", "part-1-key", "lesson-slides":
        assert "Which is not odd?" in parse(mini, name, "preview/html").text

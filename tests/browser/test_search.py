import tomllib
from pathlib import Path
from urllib.parse import quote

import pytest

QUERIES = tomllib.loads(
    Path(__file__).with_name("queries.toml").read_text("utf-8")
)


def search(page, query):
    page.goto(f"{page.url.partition('?')[0]}?q={quote(query)}")
    links = page.locator("#search-results a")
    addresses = links.evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    return [address.partition(".html")[0] for address in addresses]


@pytest.mark.parametrize("language", QUERIES)
def test_the_right_chapter_is_among_the_first_three(visit, language):
    page = visit(f"{language}/search.html")
    missed = [
        (case, found)
        for case in QUERIES[language]
        if case["chapter"] not in (found := search(page, case["query"])[:3])
    ]
    print(
        f"{language}: missed {len(missed)} of {len(QUERIES[language])}", missed
    )
    assert len(missed) <= 0.05 * len(QUERIES[language])


@pytest.mark.parametrize(
    "query",
    ["<img src=x onerror=alert(1)> טנסור", "(*[\\ $& __proto__", "א" * 5000],
)
def test_a_query_stays_text(visit, query):
    page = visit("he/search.html")
    search(page, query)
    assert page.input_value("article [name=q]") == query
    assert page.locator("article img").count() == 0
    assert page.text_content("#search-status")


def test_no_results_are_announced_in_the_pages_language(visit):
    page = visit("he/search.html")
    assert search(page, "qqqzzz") == []
    assert "לא נמצאו" in page.text_content("#search-status")

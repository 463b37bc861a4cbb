import re
import tomllib
from pathlib import Path
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup

HERE = Path(__file__).parent
QUERIES = tomllib.loads((HERE / "queries.toml").read_text("utf-8"))
ON_SCREEN = (HERE / "on_screen.js").read_text("utf-8")
REQUIRED = [case for case in QUERIES["he"] if case.get("required")]
RANK = """queries => {
    const book = new BookSearch(searchIndex);
    return queries.map(query => book.find(query).results.map(addressOf));
}"""


def listed(value):
    return [value] if isinstance(value, str) else value


def page_of(address):
    return address.partition(".html")[0]


def search(page, query):
    page.goto(f"{page.url.partition('?')[0]}?q={quote(query)}")
    links = page.locator("#search-results a")
    return links.evaluate_all("all => all.map(a => a.getAttribute('href'))")


@pytest.fixture(scope="module")
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    yield page
    page.close()


@pytest.fixture(scope="module")
def results(phone, site):
    """The addresses that each query leads to, by language."""
    found = {}
    for language, cases in QUERIES.items():
        phone.goto((site / language / "search.html").as_uri())
        queries = [case["query"] for case in cases]
        ranked = phone.evaluate(RANK, queries)
        found[language] = dict(zip(queries, ranked, strict=True))
    return found


@pytest.fixture
def lands(phone, site):
    def shows(language, address, answer):
        phone.goto(f"{site.as_uri()}/{language}/{address}")
        return phone.evaluate(ON_SCREEN, listed(answer))

    return shows


def has_chapter(addresses, case):
    return bool(
        set(map(page_of, addresses[:3])) & set(listed(case["chapter"]))
    )


@pytest.mark.parametrize("language", QUERIES)
def test_the_right_chapter_is_among_the_first_three(results, language):
    cases, found = QUERIES[language], results[language]
    missed = [
        (case["query"], found[case["query"]][:3])
        for case in cases
        if not has_chapter(found[case["query"]], case)
    ]
    print(f"{language}: missed {len(missed)} of {len(cases)}", missed)
    assert len(missed) <= 0.05 * len(cases)


@pytest.mark.parametrize("language", ["he", "en"])
def test_the_first_result_shows_the_answer(results, lands, language):
    cases = [case for case in QUERIES[language] if "answer" in case]
    firsts = [(case, results[language][case["query"]][:1]) for case in cases]
    missed = [
        (case["query"], first)
        for case, first in sorted(firsts, key=lambda pair: pair[1])
        if not (first and lands(language, first[0], case["answer"]))
    ]
    print(f"{language}: missed {len(missed)} of {len(cases)}", missed)
    assert len(missed) <= 0.1 * len(cases)


@pytest.mark.parametrize(
    "case", REQUIRED, ids=[case["query"] for case in REQUIRED]
)
def test_a_required_query_shows_its_answer(results, lands, case):
    addresses = results["he"][case["query"]]
    assert has_chapter(addresses, case)
    assert lands("he", addresses[0], case["answer"])


def test_an_answer_further_down_is_not_on_screen(lands):
    answer = "one-hot encoding"
    assert lands("en", "glossary.html#term-one-hot-encoding", answer)
    assert not lands("en", "glossary.html", answer)


def test_the_page_lists_what_the_ranking_found(visit, results):
    page, query = visit("he/search.html"), REQUIRED[0]["query"]
    assert search(page, query) == results["he"][query]


@pytest.mark.parametrize("language", ["he", "en"])
def test_no_excerpt_gives_a_quiz_away(visit, site, language):
    html = (site / language / "metrics.html").read_text("utf-8")
    answers = [
        answer.get_text()
        for answer in BeautifulSoup(html, "html.parser").select(
            ".quiz .right > p, .hint > p"
        )
    ]
    assert answers
    page = visit(f"{language}/search.html")
    for answer in answers:
        assert search(page, answer)
        shown = " ".join(page.inner_text("#search-results").split())
        assert " ".join(answer.split()[-8:]) not in shown


def test_every_page_that_matches_is_listed_and_counted(visit, site):
    page = visit("en/search.html")
    indexed = page.evaluate("searchIndex.pages.map(p => JSON.stringify(p))")
    having = [text for text in indexed if re.search(r"\btensor\b", text)]
    found = set(map(page_of, search(page, "tensor")))
    assert len(having) > 20
    assert {text.split('"')[1] for text in having} <= found
    count = re.search(r"\d+", page.text_content("#search-status"))[0]
    assert int(count) == len(found)


def test_a_language_switch_keeps_the_query(visit):
    page = visit("he/search.html")
    search(page, "dropout & eval")
    page.click(".languages [lang=en]")
    page.wait_for_url("**/en/search.html?*")
    assert page.input_value("article [name=q]") == "dropout & eval"
    assert page.locator("#search-results a").count()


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

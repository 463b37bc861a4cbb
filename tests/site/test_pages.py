"""What can be checked in the HTML, without a browser."""

import gzip
import re
import zipfile
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from bookbuild.folders import MANIFEST
from tests.sources import (
    CHAPTERS,
    EDITIONS,
    PAGES,
    PAGES_WITH_CODE,
    REPOSITORY,
)

HEBREW = re.compile("[א-ת]")


@cache
def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@cache
def anchors(path):
    return {element["id"] for element in parse(path).select("[id]")}


def test_no_link_is_dead_and_nothing_loads_from_elsewhere(site):
    for path in site.rglob("*.html"):
        for element in parse(path).select("[href], [src]"):
            url = urlsplit(element.get("href") or element["src"])
            if url.scheme:
                assert (element.name, url.scheme) == ("a", "https"), path
                continue
            target = (
                (path.parent / unquote(url.path)).resolve()
                if url.path
                else path
            )
            assert target.is_file() and site.resolve() in target.parents, (
                path,
                url,
            )
            if url.fragment:
                assert unquote(url.fragment) in anchors(target), (path, url)


@pytest.mark.parametrize("page", PAGES)
def test_language_figures_and_weight(site, page):
    path = site / f"{page}.html"
    html, edition = parse(path), EDITIONS[path.parent.name]
    assert html.html.attrs == {"lang": edition.code, "dir": edition.direction}
    text = html.get_text()
    assert not re.search("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", text)
    assert str(REPOSITORY) not in text
    for image in html.select("article img"):
        assert image["alt"] and image["width"] and image["height"]
        assert image["loading"] == "lazy"
        assert edition.code != "he" or HEBREW.search(image["alt"])
    files = [path] + [
        path.parent / urlsplit(element.get("href") or element["src"]).path
        for element in html.select("link[rel=stylesheet], script[src]")
    ]
    assert (
        sum(len(gzip.compress(file.read_bytes())) for file in files) < 100_000
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES_WITH_CODE if p.partition("/")[2] in CHAPTERS]
)
def test_a_chapter_has_pictures_practice_and_claims(site, page):
    html = parse(site / f"{page}.html")
    assert html.select("figure")
    assert len(html.select(".quiz")) in (2, 3)
    assert len(html.select(".exercise .solution:not([open])")) >= 2
    assert (
        REPOSITORY / f"tests/site/claims/test_{page.partition('/')[2]}.py"
    ).exists()


def answer_lengths(path):
    """For each quiz, the right answer's length, and those of the others."""
    for quiz in parse(path).select(".quiz"):
        right, wrong = (
            [len(answer.text) for answer in quiz.select(f".{kind} > summary")]
            for kind in ("right", "wrong")
        )
        yield right[0], wrong


@pytest.mark.parametrize("page", PAGES_WITH_CODE)
def test_no_right_answer_is_far_the_longest(site, page):
    for right, wrong in answer_lengths(site / f"{page}.html"):
        assert right <= max(1.2 * max(wrong), max(wrong) + 4)


@pytest.mark.parametrize("language", ["en", "he"])
def test_neither_length_nor_place_tells_the_answer(site, language):
    paths = [site / language / f"{slug}.html" for slug in CHAPTERS]
    lengths = [pair for path in paths for pair in answer_lengths(path)]
    places = Counter(
        [choice["class"] for choice in choices.children].index(["right"])
        for path in paths
        for choices in parse(path).select(".choices")
    )
    longest = sum(right > max(wrong) for right, wrong in lengths)
    shortest = sum(right < min(wrong) for right, wrong in lengths)
    assert max(longest, shortest, *places.values()) <= 0.45 * len(lengths)


def test_the_sites_zip_is_the_whole_site(site):
    with zipfile.ZipFile(site / "edubook-site.zip") as archive:
        zipped = {name.removeprefix("edubook/") for name in archive.namelist()}
        assert b"edubook-site.zip" not in archive.read("edubook/he/files.html")
    files = {
        p.relative_to(site).as_posix() for p in site.rglob("*") if p.is_file()
    }
    assert files - zipped == {"edubook-site.zip", MANIFEST}

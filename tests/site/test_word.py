"""The project book's Word template is its page's sections."""

import re
import shutil
import subprocess

import docx
import pytest
from bs4 import BeautifulSoup
from docx.enum.table import WD_TABLE_DIRECTION

pytestmark = pytest.mark.parametrize("language", ["en", "he"])


def plain(text):
    return " ".join(text.replace("\u200f", "").removesuffix("#").split())


@pytest.fixture
def page(site, language):
    path = site / language / "your_report.html"
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture
def link(page):
    (found,) = page.select("article a[href$='.docx']")
    return found


@pytest.fixture
def template(site, language, link):
    return docx.Document(site / language / link["href"])


def test_it_holds_every_heading_paragraph_and_table(link, template):
    source = link.find_parent("section")
    for style, selector in {
        "Heading 1": "h3",
        "Heading 2": "h4",
        "Guidance": ":scope section > p",
        "List Bullet": "li",
    }.items():
        shown = [plain(tag.text) for tag in source.select(selector)]
        assert shown and shown == [
            plain(p.text) for p in template.paragraphs if p.style.name == style
        ]
    assert len(source.select("table")) == len(template.tables) > 0
    for shown, table in zip(source.select("table"), template.tables):
        cells = [plain(c.text) for row in table.rows for c in row.cells]
        assert list(filter(None, cells)) == [
            plain(cell.text) for cell in shown.select("th, td")
        ]
        assert not any(cell.text for cell in table.rows[-1].cells)


def test_it_has_the_editions_direction(template, language):
    is_rtl = language == "he"
    for table in template.tables:
        assert (table.table_direction == WD_TABLE_DIRECTION.RTL) == is_rtl
    for paragraph in template.paragraphs:
        assert bool(paragraph.style.element.xpath("w:pPr/w:bidi")) == is_rtl
        for run in paragraph.runs:
            if re.search("[א-ת]", run.text):
                assert run.font.rtl
            if re.search("[A-Za-z]", run.text):
                assert not run.font.rtl


def test_the_marking_guide_adds_up(page):
    rows = page.select("article table")[-1].select("tbody tr")
    assert sum(int(re.search(r"\d+", row.td.text)[0]) for row in rows) == 100


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_it(site, language, link, template, tmp_path):
    subprocess.run(
        [
            "soffice",
            f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
            *("--headless", "--convert-to", "txt:Text (encoded):UTF8"),
            site / language / link["href"],
        ],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    (converted,) = tmp_path.glob("*.txt")
    text = plain(converted.read_text("utf-8-sig"))
    assert all(plain(p.text) in text for p in template.paragraphs)

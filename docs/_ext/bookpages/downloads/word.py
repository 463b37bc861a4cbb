"""{word-template}: a Word file made of the subsections that follow it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docutils import nodes
from docutils.parsers.rst.directives import unchanged_required
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_DIRECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from sphinx.application import Sphinx

from bookcore.editions import Edition
from bookpages.context import context, fault
from bookpages.elements import phrase
from bookpages.lesson.directive import BookDirective, Options

WORDS = ("title", "cover", "contents", "write")
FONT, CODE_FONT = "Arial", "Courier New"
INK, BLUE, GREY = "1B2430", "0B62A4", "535F6E"
# Each style's size, colour, boldness, and space above and below.
STYLES = {
    "Normal": (12, INK, False, 0, 8),
    "Title": (28, BLUE, True, 150, 40),
    "TOC Heading": (18, BLUE, True, 0, 10),
    "Heading 1": (18, BLUE, True, 24, 8),
    "Heading 2": (14, BLUE, True, 14, 6),
    "Guidance": (10.5, GREY, False, 6, 4),
    "List Bullet": (10.5, GREY, False, 0, 3),
    "Table Heading": (10.5, INK, True, 3, 3),
    "Table Text": (10.5, INK, False, 3, 3),
}
EMPTY_ROWS = 2  # added to each table, for the student
RTL_MARK = "\u200f"


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(
        f"w:{tag}", {qn(f"w:{k}"): v for k, v in attributes.items()}
    )


def _pieces(
    node: nodes.Node, kinds: frozenset[str] = frozenset()
) -> Iterator[tuple[str, frozenset[str]]]:
    """Each stretch of text, with the kinds of element that it stands in."""
    if isinstance(node, nodes.Text):
        yield node.astext().replace("\n", " "), kinds
    elif isinstance(node, nodes.math | nodes.image):
        fault(f"a Word template cannot show this {node.tagname}.", node.parent)
    elif isinstance(node, nodes.Element):
        kind = node["tag"] if isinstance(node, phrase) else node.tagname
        for child in node.children:
            yield from _pieces(child, kinds | {kind})


class WordWriter:
    def __init__(self, edition: Edition, words: dict[str, str]) -> None:
        self.is_rtl, self.words = edition.direction == "rtl", words
        self.document = docx.Document()
        about = self.document.core_properties
        about.title, about.language = words["title"], edition.code
        about.author = about.comments = about.last_modified_by = ""
        for name, look in STYLES.items():
            self._set_style(name, edition.code, *look)
        page = self.document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm(2.5)
        page.different_first_page_header_footer = True
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        self._field([footer], "PAGE")

    def write(self, sections: list[nodes.section], path: Path) -> None:
        cover = [self._line(self.words["title"], "Title")]
        cover += [
            self._line(f"{name.strip()}: {'_' * 24}")
            for name in self.words["cover"].split("|")
        ]
        for paragraph in cover:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        heading = self._line(self.words["contents"], "TOC Heading")
        entries = [self._line(section[0]) for section in sections]
        self._field(entries, r'TOC \o "1-2" \h')
        first = len(self.document.paragraphs)
        for section in sections:
            self._section(section, 1)
        for paragraph in heading, self.document.paragraphs[first]:
            paragraph.paragraph_format.page_break_before = True
        self.document.save(str(path))

    def _set_style(
        self,
        name: str,
        language: str,
        size: float,
        colour: str,
        is_bold: bool,
        above: int,
        below: int,
    ) -> None:
        styles = self.document.styles
        if name not in styles:
            added = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = styles["Normal"]
        style = styles[name]
        style.element._remove_rPr()  # its theme's fonts would outrank ours
        font, spacing = style.font, style.paragraph_format
        font.name, font.size = FONT, Pt(size)
        font.color.rgb = RGBColor.from_string(colour)
        font.bold = font.cs_bold = is_bold
        spacing.space_before, spacing.space_after = Pt(above), Pt(below)
        # Word keeps a second font, size and language for Hebrew letters.
        letters = style.element.rPr
        letters.rFonts.set(qn("w:cs"), FONT)
        letters.append(_element("szCs", val=str(round(2 * size))))
        key = "bidi" if self.is_rtl else "val"
        letters.append(_element("lang", **{key: language}))
        if self.is_rtl:
            style.element.pPr.spacing.addprevious(_element("bidi"))

    def _section(self, section: nodes.section, level: int) -> None:
        title, *body = section.children
        self._line(title, f"Heading {level}")
        inner = [node for node in body if isinstance(node, nodes.section)]
        for node in body[: len(body) - len(inner)]:
            if isinstance(node, nodes.paragraph):
                self._line(node, "Guidance")
            elif isinstance(node, nodes.bullet_list):
                for paragraph in node.findall(nodes.paragraph):
                    self._line(paragraph, "List Bullet")
            elif isinstance(node, nodes.table):
                self._table(node)
            else:
                kind = type(node).__name__
                fault(f"a Word template cannot show this {kind}.", node)
        for node in inner:
            self._section(node, level + 1)
        if not inner:
            space = self._line(self.words["write"])
            space.paragraph_format.space_before = Pt(8)

    def _table(self, node: nodes.table) -> None:
        rows = list(node.findall(nodes.row))
        table = self.document.add_table(
            len(rows) + EMPTY_ROWS, len(rows[0]), "Table Grid"
        )
        if self.is_rtl:
            table.table_direction = WD_TABLE_DIRECTION.RTL
        table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
        for number, row in enumerate(table.rows):
            for place, cell in enumerate(row.cells):
                paragraph = cell.paragraphs[0]
                paragraph.style = "Table Text" if number else "Table Heading"
                paragraph.paragraph_format.keep_with_next = number < len(rows)
                if number < len(rows):
                    self._fill(paragraph, rows[number][place])
                if not number:
                    shade = _element("shd", val="clear", fill="E3EEF7")
                    cell._tc.get_or_add_tcPr().append(shade)

    def _line(
        self, text: nodes.Node | str, style: str = "Normal"
    ) -> Paragraph:
        paragraph = self.document.add_paragraph(style=style)
        self._fill(
            paragraph,
            text if isinstance(text, nodes.Node) else nodes.Text(text),
        )
        return paragraph

    def _fill(self, paragraph: Paragraph, node: nodes.Node) -> None:
        was_ltr = False
        for text, kinds in _pieces(node):
            is_rtl = self.is_rtl and not kinds & {"bdi", "literal"}
            # Without the mark, two English items of a list change places.
            run = paragraph.add_run(RTL_MARK * (is_rtl and was_ltr) + text)
            was_ltr = not is_rtl
            if "literal" in kinds:
                run.font.name = CODE_FONT
            if "strong" in kinds:
                run.font.bold = run.font.cs_bold = True
            if "emphasis" in kinds:
                run.font.italic = run.font.cs_italic = True
            if is_rtl:
                run.font.rtl = True

    def _field(self, paragraphs: list[Paragraph], code: str) -> None:
        """Have Word compute these paragraphs. Their text stands until then."""
        instruction = _element("instrText")
        instruction.text = code
        begin, separate, end = (
            _element("fldChar", fldCharType=kind)
            for kind in ("begin", "separate", "end")
        )
        first = paragraphs[0]
        for place, part in enumerate((begin, instruction, separate), 1):
            run = first.add_run()._r
            run.append(part)
            first._p.insert(place - (first._p.pPr is None), run)
        paragraphs[-1].add_run()._r.append(end)


class WordTemplate(BookDirective):
    """A link, whose words are the argument. `cover` has fields between |."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec = Options(dict.fromkeys(WORDS, unchanged_required))

    def run(self) -> list[nodes.Node]:
        if missing := [key for key in WORDS if key not in self.options]:
            return self.fail(f"give the template its :{missing[0]}: too.")
        file = f"{self.env.docname}-{self.book.edition.code}.docx"
        link = nodes.reference("", self.arguments[0], refuri=file)
        node = nodes.paragraph("", "", nodes.strong("", "", link))
        node["word_template"] = {"file": file, **self.options}
        self.set_source_info(node)
        return [node]


def _write_template(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.name != "html":
        return
    for node in doctree.findall(nodes.paragraph):
        if words := node.get("word_template"):
            sections = [s for s in node.parent if isinstance(s, nodes.section)]
            if not sections:
                return fault("no subsections follow this template.", node)
            writer = WordWriter(context(app.env).edition, words)
            writer.write(sections, Path(app.outdir, words["file"]))


def setup(app: Sphinx) -> None:
    app.add_directive("word-template", WordTemplate)
    # After the runs of English in Hebrew text have been marked.
    app.connect("doctree-resolved", _write_template, priority=600)

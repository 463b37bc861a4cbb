"""Choosing a chapter's blocks for its slides, and sharing them out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from docutils import nodes

from bookcore.drawing import WIDTH
from bookpages.elements import code_cell, drawing, output, picture
from bookpages.teaching.excerpts import Excerpts, is_a

NO_SLIDE = re.compile(r"no[- ]?slides?", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.?!])\s+|(?<=[.?!][\"”)])\s+")
# What a slide has room for, at sizes that the back row can read.
CODE_LINES = 20
CODE_LINES_WITH_WORDS = 16
BRIEF_OUTPUT = 3  # lines; this much always stays with its code
SHORT_LEAD = 150  # characters, of the paragraph before a block
LONG_LEAD = 330  # before a formula, or before half a slide of code
TEXT_LINES = 12  # of a list or a table
LINE_LENGTH = 75
WIDE = 1.8  # a picture this much wider than tall has its caption below


@dataclass(frozen=True)
class Slide:
    kind: str
    heading: str
    body: str


def make_slides(doctree: nodes.document, html: Excerpts) -> Iterator[Slide]:
    marked = [
        mark.next_node(_is_visible, descend=False, ascend=True)
        for mark in doctree.findall(nodes.comment)
        if NO_SLIDE.fullmatch(mark.astext().strip())
    ]
    for section in doctree.children:
        if isinstance(section, nodes.section):
            yield from _section(section, marked, html)


def _is_visible(node: nodes.Node) -> bool:
    return not isinstance(node, nodes.Invisible)


def _section(
    section: nodes.section, marked: list[nodes.Node | None], html: Excerpts
) -> Iterator[Slide]:
    title, *blocks = filter(_is_visible, section.children)
    heading = html(*title.children)
    is_top = isinstance(section.parent, nodes.document)
    opening = _opening(blocks) if is_top else []
    for before, node in zip([title, *blocks], blocks):
        if node in marked:
            continue
        if isinstance(node, nodes.section):
            yield from _section(node, marked, html)
        elif node in opening:
            yield Slide("opening", heading, html(node))
        else:
            is_lead = isinstance(before, nodes.paragraph) and not (
                before in marked + opening or is_a(before, "helpers")
            )
            lead = list(before.children) if is_lead else []
            for kind, body in _bodies(node, lead, html):
                yield Slide(kind, heading, body)


def _opening(blocks: list[nodes.Node]) -> list[nodes.Node]:
    """The first paragraph, and the first that asks something."""
    paragraphs = [node for node in blocks if isinstance(node, nodes.paragraph)]
    asking = [node for node in paragraphs if "?" in node.astext()]
    return [*paragraphs[:1], *asking[:1]]


def _bodies(
    node: nodes.Node, lead: list[nodes.Node], html: Excerpts
) -> Iterator[tuple[str, str]]:
    """The kind and the content of each slide that one block makes."""
    match node:
        case code_cell():
            yield from _cell(node, lead, html)
        case nodes.literal_block() if _lines(node) <= CODE_LINES:
            yield "code", _code([node], lead, html)
        case nodes.math_block():
            words = _closing(lead, LONG_LEAD, html)
            yield "maths", words + html(node)
        case nodes.bullet_list() | nodes.enumerated_list():
            yield from _list(node, lead, html)
        case nodes.table() if node.next_node(nodes.tbody):
            yield from _table(node, lead, html)
        case nodes.Element() if node.get("tag") == "figure":
            yield _figure(node, html)
        case nodes.Element() if is_a(node, "quiz"):
            yield "question", html(*node.children[:-1])


def _cell(
    cell: code_cell, lead: list[nodes.Node], html: Excerpts
) -> Iterator[tuple[str, str]]:
    code, *results = cell.children
    is_shown = not cell["only_draws"] and cell["name"] != "setup"
    texts = [code] * is_shown + [r for r in results if isinstance(r, output)]
    texts = [text for text in texts if _lines(text) <= CODE_LINES]
    is_split = (
        sum(map(_lines, texts)) > CODE_LINES_WITH_WORDS
        and _lines(texts[-1]) > BRIEF_OUTPUT
    )
    for group in filter(None, [texts[:1], texts[1:]] if is_split else [texts]):
        yield "code", _code(group, lead, html)
        lead = []
    for result in results:
        if not isinstance(result, output):
            yield _figure(result, html)


def _code(
    texts: Sequence[nodes.Node], lead: list[nodes.Node], html: Excerpts
) -> str:
    lines = sum(map(_lines, texts))
    if lines > CODE_LINES_WITH_WORDS:
        return html(*texts)
    room = LONG_LEAD if lines <= CODE_LINES / 2 else SHORT_LEAD
    return _closing(lead, room, html) + html(*texts)


def _lines(text: nodes.Node) -> int:
    if not isinstance(text, output):
        return len(text.astext().splitlines())
    return 1 + sum(  # with its label
        len(content.splitlines())
        if kind == "text"
        else ceil(1.3 * content.count("<tr"))
        for kind, content in text["pieces"]
    )


def _figure(figure: nodes.Node, html: Excerpts) -> tuple[str, str]:
    content = figure.children[0]
    if isinstance(content, drawing):
        aspect = WIDTH / content["height"]
    else:
        assert isinstance(content, picture)
        aspect = content["figure"].width / content["figure"].height
    return "wide" if aspect > WIDE else "tall", html(figure)


def _list(
    node: nodes.Element, lead: list[nodes.Node], html: Excerpts
) -> Iterator[tuple[str, str]]:
    tag = "ul" if isinstance(node, nodes.bullet_list) else "ol"
    for items in _share_out(node.children):
        number = node.get("start", 1) + node.index(items[0])
        start = f' start="{number}"' * (tag == "ol")
        words = _closing(lead, SHORT_LEAD, html)
        yield "list", f"{words}<{tag}{start}>{html(*items)}</{tag}>"
        lead = []


def _table(
    table: nodes.table, lead: list[nodes.Node], html: Excerpts
) -> Iterator[tuple[str, str]]:
    # The writer renders a table only whole, so its rows are cut out after.
    head, _, body = html(table).partition("<tbody>")
    rows = list(next(table.findall(nodes.tbody)).children)
    rendered = re.findall(r"(?s)<tr\b.*?</tr>", body)
    for shown in _share_out(rows):
        part = "".join(rendered[rows.index(row)] for row in shown)
        words = _closing(lead, SHORT_LEAD, html)
        yield "list", f"{words}{head}<tbody>{part}</tbody></table></div>"
        lead = []


def _share_out(items: Sequence[nodes.Node]) -> list[list[nodes.Node]]:
    """Items or rows, spread evenly over as few slides as they need."""
    heights = [ceil(len(item.astext()) / LINE_LENGTH) + 0.5 for item in items]
    share = sum(heights) / ceil(sum(heights) / TEXT_LINES)
    slides: dict[float, list[nodes.Node]] = {}
    above = 0.0
    for item, height in zip(items, heights):
        slides.setdefault((above + height / 2) // share, []).append(item)
        above += height
    return list(slides.values())


def _closing(words: list[nodes.Node], room: int, html: Excerpts) -> str:
    """A paragraph's last sentences, which lead to the block after it."""
    # No sentence ends inside a piece of code.
    text = "".join(
        "x" * len(word.astext())
        if any(word.findall(nodes.literal))
        else word.astext()
        for word in words
    )
    starts = [0, *(gap.end() for gap in SENTENCE_END.finditer(text))]
    for start in starts:
        is_last = start == starts[-1] and len(text) - start <= 1.5 * room
        fits = len(text) - start <= room or is_last
        if fits and (kept := _from(words, start)):
            return f'<p class="lead">{html(*kept)}</p>'
    return ""


def _from(words: list[nodes.Node], start: int) -> list[nodes.Node]:
    """What follows so many characters; nothing, if that cuts an element."""
    for index, word in enumerate(words):
        if start == 0:
            return words[index:]
        if start < len(word.astext()):
            rest = [nodes.Text(word.astext()[start:]), *words[index + 1 :]]
            return rest if isinstance(word, nodes.Text) else []
        start -= len(word.astext())
    return []

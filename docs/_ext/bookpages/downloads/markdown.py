"""A resolved page, as plain Markdown and the code cells between it."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import indent
from urllib.parse import urljoin

from docutils import nodes

from bookcore.editions import Edition
from bookpages.context import fault
from bookpages.elements import block, code_cell, drawing, phrase
from bookpages.svg import notebook_png

Piece = str | code_cell
BLOCK_MARK = r"^(\d*)([-+#>.)] )"  # would start a list, heading or quotation
DIAGRAM_WIDTH = "408"
ESCAPES = {"&": "&amp;", "<": "&lt;", "$": "<span>&#36;</span>", "\n": " "}


def _is_bare(paragraph: nodes.Element) -> bool:
    """Whether Markdown gives it no <p>: in a table, or in a tight list."""
    holder = paragraph.parent
    return isinstance(holder, nodes.list_item | nodes.entry) and all(
        len(sibling.children) <= 1 for sibling in holder.parent.children
    )


class MarkdownWriter:
    def __init__(self, edition: Edition, base_url: str) -> None:
        self.folder = edition.folder
        self.is_rtl = edition.direction == "rtl"
        self.base_url = base_url  # without one, links to the book become text

    def pieces(self, parent: nodes.Element, depth: int = 0) -> Iterator[Piece]:
        """Markdown blocks, and the cells that a notebook should run."""
        for node in parent.children:
            if isinstance(node, code_cell):
                yield node
                yield from self._captions(node)
            elif isinstance(node, nodes.section):
                yield from self.pieces(node, depth + 1)
            elif isinstance(node, nodes.title):
                yield f"{'#' * depth} {self.inline(node)}"
            elif isinstance(node, block) and "exercise" in node["classes"]:
                yield from self.pieces(node, depth)
            elif text := self.block(node):
                yield text

    def _captions(self, cell: code_cell) -> Iterator[str]:
        for node in cell.findall(phrase):
            if node["tag"] == "figcaption":
                yield self.paragraph(self._marked(node, "*", "em"))

    def blocks(self, children: Sequence[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: nodes.Node) -> str:
        match node:
            case nodes.raw() | nodes.comment() | nodes.target():
                return ""
            case nodes.paragraph() if "helpers" in node["classes"]:
                return ""
            case code_cell():
                return self._ltr_block(f"```python\n{node['code']}\n```")
            case nodes.literal_block():
                language = node.get("language", "")
                code = node.astext().rstrip()
                return self._ltr_block(f"```{language}\n{code}\n```")
            case nodes.math_block():
                return self._ltr_block(f"$$\n{node.astext().strip()}\n$$")
            case drawing():
                png = notebook_png(
                    node["steps"][node["still"]], node["height"]
                )
                return self._picture(
                    png, "image/png", node["alt"], DIAGRAM_WIDTH
                )
            case nodes.image():
                return self._image(node)
            case nodes.figure() | nodes.legend() | nodes.definition():
                return self.blocks(node.children)
            case nodes.definition_list() | nodes.definition_list_item():
                return self.blocks(node.children)
            case nodes.caption():
                return self.paragraph(self._marked(node, "*", "em"))
            case phrase() if node["tag"] == "figcaption":
                return self.paragraph(self._marked(node, "*", "em"))
            case nodes.term():
                return self.paragraph(self._marked(node, "**", "strong"))
            case nodes.transition():
                return "---"
            case nodes.footnote():
                label, *content = node.children
                number = self.paragraph(f"<sup>{label.astext()}</sup>")
                return self.aside(f"{number}\n\n{self.blocks(content)}")
            case phrase() if "label" in node["classes"]:
                return self.paragraph(self._marked(node, "**", "strong"))
            case nodes.paragraph() | phrase():
                text = re.sub(BLOCK_MARK, r"\1\\\2", self.inline(node))
                return text if _is_bare(node) else self.paragraph(text)
            case nodes.bullet_list() | nodes.enumerated_list():
                return self._list(node)
            case nodes.table():
                return self._table(node)
            case nodes.block_quote():
                return self.aside(self.blocks(node.children))
            case block():
                return self._box(node)
        return self._refuse(node)

    def _image(self, node: nodes.image) -> str:
        path = self.folder / node["uri"]
        if not path.is_file():  # the page's writer names the fault
            return ""
        kind = mimetypes.guess_type(path)[0] or "image/png"
        width = node.get("width", "").removesuffix("px")
        return self._picture(
            path.read_bytes(), kind, node.get("alt", ""), width
        )

    def _picture(self, data: bytes, kind: str, alt: str, width: str) -> str:
        """The picture itself, so that the notebook needs no other file."""
        source = f"data:{kind};base64,{base64.b64encode(data).decode()}"
        size = width and f' width="{width}"'
        return f'<img alt="{escape(alt)}"{size} src="{source}">'

    def _box(self, node: nodes.Element) -> str:
        kinds = set(node["classes"])
        if kinds & {"right", "wrong"}:  # a quiz's answer; its key explains it
            return self.block(node[0])
        if kinds & {"hint", "solution", "key"}:
            return (
                f"<details><summary>{node[0].astext()}</summary>\n\n"
                f"{self.blocks(node.children[1:])}\n\n</details>"
            )
        content = self.blocks(node.children)
        return self.aside(content) if "admonition" in kinds else content

    def paragraph(self, text: str) -> str:
        # JupyterLab aligns every <p> left, but not a <div>. The empty span
        # keeps the line from being read as HTML, with its Markdown unparsed.
        return f"<span></span><div>{text}</div>" if self.is_rtl else text

    def aside(self, content: str) -> str:
        # JupyterLab would take the '>' of Markdown's form into a formula.
        return f"<blockquote>\n\n{content}\n\n</blockquote>"

    def _list(self, node: nodes.Element) -> str:
        items = []
        for number, item in enumerate(node.children, node.get("start", 1)):
            mark = (
                "- " if isinstance(node, nodes.bullet_list) else f"{number}. "
            )
            text = indent(self.blocks(item.children), " " * len(mark))
            items.append(mark + text.lstrip())
        return "\n".join(items)

    def _table(self, node: nodes.table) -> str:
        rows = [
            [
                self.blocks(entry.children).replace("|", "\\|")
                for entry in row.children
            ]
            for row in node.findall(nodes.row)
        ]
        rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def inline(self, parent: nodes.Element) -> str:
        return "".join(map(self._word, parent.children))

    def _word(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                text = re.sub(r"[\\`*_\[\]~]", r"\\\g<0>", node.astext())
                return "".join(ESCAPES.get(c, c) for c in text)
            case nodes.literal():
                code = node.astext().replace("\n", " ")
                return self._ltr(
                    f"`` {code} ``" if "`" in code else f"`{code}`"
                )
            case nodes.math():
                tex = re.sub(r"(?<!\\)\|", r"\\vert ", node.astext())
                return self._ltr(f"${' '.join(tex.split())}$")
            case nodes.strong():
                return self._marked(node, "**", "strong")
            case nodes.emphasis():
                return self._marked(node, "*", "em")
            case nodes.footnote_reference():
                return f"<sup>{node.astext()}</sup>"
            case nodes.image():
                return self._image(node)
            case nodes.reference():
                url = urljoin(self.base_url, node.get("refuri", ""))
                words = self.inline(node)
                is_absolute = url.startswith(("https://", "http://"))
                return f"[{words}]({url})" if is_absolute else words
            case phrase() if node["tag"] == "bdi":
                return self._ltr(self.inline(node))
            case phrase() | nodes.inline():
                return self.inline(node)
            case nodes.raw():  # MyST's hard line break
                return "<br>" if node.astext().startswith("<br") else ""
        return self._refuse(node)

    def _marked(self, node: nodes.Element, mark: str, tag: str) -> str:
        words = self.inline(node)
        # Markdown's marks are unreliable beside punctuation and tags.
        if words[:1].isalnum() and words[-1:].isalnum():
            return f"{mark}{words}{mark}"
        return f"<{tag}>{words}</{tag}>"

    def _ltr(self, text: str) -> str:
        return f'<span dir="ltr">{text}</span>' if self.is_rtl else text

    def _ltr_block(self, text: str) -> str:
        return f'<div dir="ltr">\n\n{text}\n\n</div>' if self.is_rtl else text

    def _refuse(self, node: nodes.Node) -> str:
        kind = type(node).__name__
        fault(f"a notebook cannot show this {kind}. Use plainer MyST.", node)
        return ""

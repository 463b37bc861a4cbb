"""The {cell} directive, which embeds a script's cell and what it produced."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bookcore.record import Figure
from bookpages.cell_html import code_html, figure_html, outputs_html
from bookpages.context import context, fault
from bookpages.elements import box, code_cell, line, raw


def cell_node(name: str, code: str, *children: nodes.Node) -> code_cell:
    return code_cell(
        "",
        raw(code_html(code)),
        *children,
        tag="div",
        classes=["cell"],
        html={},
        name=name,
        code=code,
    )


class CellDirective(SphinxDirective):
    """The body describes each figure: 'alt:', then 'caption:' or 'slider:'."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        name, page = self.arguments[0], self.env.docname
        if not book.is_chapter(page):
            return self._fail(f"write gallery/{page}.py to embed its cells.")
        script, record = book.chapter(page)
        cells = {cell.name: cell for cell in script.cells}
        if name not in cells:
            return self._fail(
                f"gallery/{page}.py has no cell {name!r}. "
                f"Its cells: {', '.join(cells)}."
            )
        run = record.cells[name]
        node = cell_node(
            name, cells[name].code, raw(outputs_html(run, book.text["output"]))
        )
        self.set_source_info(node)
        descriptions = self._descriptions()
        if len(descriptions) != len(run.figures):
            self._fail(
                f"the cell {name!r} draws {len(run.figures)} figure(s), and "
                f"{len(descriptions)} are described. Give each a line "
                "'alt: what it shows', and then 'caption: ...'."
            )
        node.extend(map(self._figure, run.figures, descriptions))
        return [node]

    def _fail(self, message: str) -> list[nodes.Node]:
        fault(message, self.get_location())
        return []

    def _descriptions(self) -> list[dict[str, str]]:
        stray, *fields = re.split(
            r"(?m)^(alt|caption|slider):", "\n".join(self.content)
        )
        if stray.strip() or (fields and fields[0] != "alt"):
            self._fail("start each figure's description with 'alt:'.")
            return []
        descriptions: list[dict[str, str]] = []
        for key, text in zip(fields[::2], fields[1::2]):
            if key == "alt":
                descriptions.append({})
            descriptions[-1][key] = " ".join(text.split())
        return descriptions

    def _figure(
        self, figure: Figure, description: dict[str, str]
    ) -> nodes.Node:
        if not description["alt"]:
            self._fail("say what the figure shows after 'alt:'.")
        if bool(figure.frames) != ("slider" in description):
            self._fail(
                "'slider: its label' goes with plot_slider, and only so."
            )
        alt = "".join(n.astext() for n in self._inline(description["alt"]))
        slider = description.get("slider", "")
        node = box(
            "figure",
            "",
            raw(figure_html(self.env.docname, figure, alt, slider)),
        )
        if caption := description.get("caption"):
            node += line("figcaption", "", *self._inline(caption))
        return node

    def _inline(self, text: str) -> list[nodes.Node]:
        return self.parse_inline(text, lineno=self.lineno)[0]


def _require_every_cell(app: Sphinx, doctree: nodes.document) -> None:
    book, page = context(app.env), app.env.docname
    if not book.is_chapter(page):
        return
    wanted = [c.name for c in book.chapter(page)[0].cells if c.part != "check"]
    embedded = list(doctree.findall(code_cell))
    rule = f"Embed each cell once, in this order: {', '.join(wanted)}."
    for index, node in enumerate(embedded):
        if index >= len(wanted):
            return fault(f"{node['name']!r} is one too many. {rule}", node)
        if node["name"] != wanted[index]:
            return fault(
                f"the cell {wanted[index]!r} belongs here, and "
                f"{node['name']!r} does not. {rule}",
                node,
            )
    if len(embedded) < len(wanted):
        fault(
            f"the cell {wanted[len(embedded)]!r} is left out. {rule}",
            embedded[-1] if embedded else (page, 1),
        )


def setup(app: Sphinx) -> None:
    app.add_directive("cell", CellDirective)
    app.connect("doctree-read", _require_every_cell)

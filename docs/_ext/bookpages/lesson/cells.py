"""The {cell} directive, which embeds a script's cell and what it produced."""

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.record import CellRun
from bookcore.script import Cell
from bookpages.context import context, fault
from bookpages.elements import code_cell, output, picture
from bookpages.lesson.directive import BookDirective

EMBEDDED = "lesson", "starter", "solution"


def cell_node(cell: Cell) -> code_cell:
    return code_cell(
        "",
        nodes.literal_block(cell.code, cell.code, language="python"),
        tag="div",
        classes=["cell"],
        html={},
        name=cell.name,
        code=cell.code,
        part=cell.part,
        only_draws=cell.only_draws,
    )


class CellDirective(BookDirective):
    """The body describes each figure: 'alt:', then 'caption:' or 'slider:'."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, page = self.arguments[0], self.env.docname
        if not self.book.has_script(page):
            return self.fail(f"write gallery/{page}.py to embed its cells.")
        script, record = self.book.script(page), self.book.record(page)
        cells = {cell.name: cell for cell in script.cells}
        if name not in cells:
            return self.fail(
                f"gallery/{page}.py has no cell {name!r}. "
                f"Its cells: {', '.join(cells)}."
            )
        node = cell_node(cells[name])
        self.set_source_info(node)
        if record.has_run:
            node += self._results(name, record.cells[name])
        return [node, *self._links_to_helpers(cells[name])]

    def _results(self, name: str, run: CellRun) -> list[nodes.Node]:
        descriptions: list[dict[str, str]] = []
        for key, text in self.fields("alt|caption|slider"):
            if key == "alt":
                descriptions.append({})
            descriptions[-1][key] = text
        if len(descriptions) != len(run.figures):
            self.fail(
                f"the cell {name!r} draws {len(run.figures)} figure(s), and "
                f"{len(descriptions)} are described. Give each a line "
                "'alt: what it shows', and then 'caption: ...'."
            )
        results: list[nodes.Node] = []
        if run.outputs:
            results.append(output(pieces=run.outputs))
        for figure, words in zip(run.figures, descriptions):
            content = picture(figure=figure, page=self.env.docname)
            results.append(self.figure(content, words, bool(figure.frames)))
        return results

    def _links_to_helpers(self, cell: Cell) -> list[nodes.Node]:
        names = cell.imported_helpers
        note = nodes.paragraph(
            "", f"{self.book.text['helpers']} ", classes=["helpers"]
        )
        for name in names:
            url = f"{self.book.url('api')}#edubook.{name}"
            note += nodes.reference(
                "", "", nodes.literal("", name), refuri=url
            )
            note += nodes.Text("." if name == names[-1] else ", ")
        return [note] if names else []


def _require_every_cell(app: Sphinx, doctree: nodes.document) -> None:
    book, page = context(app.env), app.env.docname
    if not book.has_script(page):
        return
    wanted = [c.name for c in book.script(page).cells if c.part in EMBEDDED]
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

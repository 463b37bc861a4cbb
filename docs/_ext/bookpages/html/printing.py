"""The 'print' builder: an edition as one document for Chromium to print."""

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.contents import Part, chapters, read_contents
from bookcore.files_page import book_pdf, part_files
from bookcore.templates import render_template
from bookpages.context import context
from bookpages.html.builder import Builder, Translator

SCREEN_ONLY = {"gallery"}


class PrintBuilder(Builder):
    """Its addresses are relative to the edition's folder in the site."""

    name = "print"

    def init(self) -> None:
        super().init()
        self.pages: dict[str, nodes.document] = {}

    def copy_assets(self) -> None:
        """The site has them."""

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        self.pages[docname] = doctree

    def finish(self) -> None:
        edition = context(self.env).edition
        contents = read_contents(edition)
        parts = [
            Part(part.caption, [p for p in part.pages if p not in SCREEN_ONLY])
            for part in contents
        ]
        printed = [page for part in parts for page in part.pages]
        labels = {page: f"{n}. " for page, n in chapters(edition).items()}
        articles = {
            page: self._article(page, labels.get(page, ""), printed)
            for page in printed
        }
        html = render_template(
            "whole_book.html",
            edition=edition,
            parts=parts,
            labels=labels,
            articles=articles,
            pdfs={f.part.pages[0]: f.pdf for f in part_files(edition)},
        )
        document = (self.outdir / book_pdf(edition)).with_suffix(".html")
        document.write_text(html.replace(' loading="lazy">', ">"), "utf-8")

    def _article(self, page: str, label: str, printed: list[str]) -> str:
        doctree = self.pages[page]
        _link_within_one_document(doctree, page, printed)
        next(doctree.findall(nodes.title)).insert(0, nodes.Text(label))
        self.current_docname, self.imgpath = page, self.imagedir
        self.secnumbers, self.fignumbers = {}, {}
        return self.render_nodes(*doctree.children)


def _link_within_one_document(
    doctree: nodes.document, page: str, printed: list[str]
) -> None:
    for node in list(doctree.findall(nodes.Element)):
        for key in "ids", "backrefs":
            if key in node:
                node[key] = [f"{page}--{name}" for name in node[key]]
        if "refid" in node:
            node["refid"] = f"{page}--{node['refid']}"
        if isinstance(node, nodes.reference) and "refuri" in node:
            if node["refuri"].startswith(("http:", "https:")):
                continue
            file, _, fragment = node["refuri"].partition("#")
            target = file.removesuffix(".html") or page
            if target in printed:
                node["refuri"] = f"#{target}" + (fragment and f"--{fragment}")
            else:
                node.replace_self(nodes.inline("", "", *node.children))


def setup(app: Sphinx) -> None:
    app.add_builder(PrintBuilder)
    app.set_translator("print", Translator)

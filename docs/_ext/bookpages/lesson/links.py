"""Links between pages, which lead to English where an edition has a gap."""

from pathlib import PurePath

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from bookpages.context import context, fault


def _link_pages(app: Sphinx, doctree: nodes.document) -> None:
    book = context(app.env)
    # MyST takes a link to a file that is absent for a label, or a download.
    for kind in addnodes.pending_xref, addnodes.download_reference:
        for node in list(doctree.findall(kind)):
            target, _, fragment = node["reftarget"].partition("#")
            if node.get("refdomain") != "doc" and not target.endswith(".md"):
                continue
            page = PurePath(target).stem
            edition = (
                book.edition if book.edition.has(page) else book.reference
            )
            if fragment or node.get("reftargetid"):
                fault("link to the page: headings differ by language.", node)
            elif not edition.has(page):
                fault(f"there is no page {page}.md to link to.", node)
            words = node[0].children or [
                nodes.Text(edition.title(page) if edition.has(page) else page)
            ]
            link = nodes.reference("", "", *words, refuri=book.url(page))
            note = f" ({book.text['in_english']})"
            is_local = edition is book.edition
            node.replace_self([link] if is_local else [link, nodes.Text(note)])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _link_pages, priority=200)

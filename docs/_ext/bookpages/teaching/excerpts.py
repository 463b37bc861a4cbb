"""Pieces of a chapter, as HTML that can stand on another page."""

import re
from dataclasses import dataclass

from docutils import nodes

from bookpages.html.builder import Builder


def is_a(node: nodes.Node, kind: str) -> bool:
    return isinstance(node, nodes.Element) and kind in node["classes"]


@dataclass(frozen=True)
class Excerpts:
    builder: Builder
    page: str

    def __call__(self, *content: nodes.Node) -> str:
        """The anchors stay with the chapter, and links to them lead there."""
        html = self.builder.render_nodes(*content)
        html = re.sub(r' id="[^"]*"(?=[^<>]*>)', "", html)
        return re.sub(
            r' href="#(?=[^<>]*>)', f' href="{self.page}.html#', html
        )

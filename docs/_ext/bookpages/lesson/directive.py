"""What the book's directives share."""

import re
from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from bookpages.context import Context, context, fault
from bookpages.elements import block, box, line


class Options(dict[str, Any]):
    """Options to accept. MyST looks for others only if this is true."""

    def __bool__(self) -> bool:
        return True


class BookDirective(SphinxDirective):
    option_spec = Options()

    @property
    def book(self) -> Context:
        return context(self.env)

    def fail(self, message: str) -> list[nodes.Node]:
        fault(message, self.get_location())
        return []

    def inline(self, text: str) -> list[nodes.Node]:
        return self.parse_inline(text, lineno=self.lineno)[0]

    def plain(self, text: str) -> str:
        return "".join(node.astext() for node in self.inline(text))

    def fields(self, key: str) -> list[tuple[str, str]]:
        """The body's 'key: text' entries, which start with 'alt:'."""
        stray, *parts = re.split(rf"(?m)^({key}):", "\n".join(self.content))
        if stray.strip() or (parts and parts[0] != "alt"):
            self.fail("start each figure's description with 'alt:'.")
            return []
        texts = [" ".join(text.split()) for text in parts[1::2]]
        return list(zip(parts[::2], texts))

    def figure(
        self, content: nodes.Element, words: dict[str, str], slides: bool
    ) -> block:
        """A picture or a drawing, with its description and caption."""
        if not words.get("alt"):
            self.fail("say what the figure shows after 'alt:'.")
        if slides != ("slider" in words):
            self.fail(
                "'slider: its label' goes with a slider or an animation, and "
                "only so."
            )
        content["alt"] = self.plain(words.get("alt", ""))
        content["slider"] = words.get("slider", "")
        node = box("figure", "", content)
        self.set_source_info(node)
        if caption := words.get("caption"):
            node += line("figcaption", "", *self.inline(caption))
        return node

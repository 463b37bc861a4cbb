"""The glossary, whose keys are the English terms, and the {term} role."""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole, SphinxDirective

from bookcore import read_source
from bookcore.editions import Edition
from bookpages.anchors import anchor
from bookpages.context import context, fault
from bookpages.elements import line

PAGE = "glossary"


def split_entry(entry: str) -> tuple[str, str]:
    """'name (key)', or just 'key', as the key and the name."""
    match = re.fullmatch(r"(.+) \(([^()]+)\)", entry.strip())
    return (match[2], match[1]) if match else (entry.strip(), entry.strip())


@cache
def _parse(source: str) -> dict[str, str]:
    return dict(map(split_entry, re.findall(r"(?m)^(.+)\n: ", source)))


def term_files(edition: Edition) -> list[Path]:
    return sorted(edition.folder.glob("terms/*.md"))


def term_names(edition: Edition) -> dict[str, str]:
    """The edition's name for each key."""
    return {
        key: name
        for path in term_files(edition)
        for key, name in _parse(read_source(path)).items()
    }


class Term(ReferenceRole):
    """{term}`words <key>`: in bold, linked, with the English beside it."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        book = context(self.env)
        glossary = book.edition if book.edition.has(PAGE) else book.reference
        key, title = (
            " ".join(self.target.split()),
            " ".join(self.title.split()),
        )
        self.env.note_dependency(glossary.source(PAGE))
        if key not in (known := term_names(glossary)):
            near = ", ".join(get_close_matches(key, known)) or "none"
            fault(
                f"the term {key!r} is not in {glossary.source(PAGE)}. Add it "
                f"there, or use a key that is (nearest: {near}).",
                self.get_location(),
            )
        link = nodes.reference(
            "",
            "",
            nodes.strong("", title),
            refuri=f"{book.url(PAGE)}#term-{anchor(key)}",
            classes=["term"],
        )
        if book.edition is book.reference or title.lower() == key.lower():
            return [link], []
        english = line("span", "", f"({key})", lang=book.reference.code)
        return [link, nodes.Text(" "), english], []


class Terms(SphinxDirective):
    """A definition list, which gets anchors and is put in order."""

    def run(self) -> list[nodes.Node]:
        book = context(self.env)
        self.env.note_reread()
        text = "\n\n".join(map(read_source, term_files(book.edition)))
        content = nodes.container("", *self.parse_text_to_nodes(text))
        entries = list(content.findall(nodes.definition_list_item))
        entries.sort(key=lambda entry: self._rank(entry[0].astext()))
        for term in content.findall(nodes.term):
            key = split_entry(term.astext())[0]
            term["ids"] = [f"term-{anchor(key)}"]
            if key not in term_names(book.reference):
                fault(f"add {key!r} to the English glossary too.", term)
            if book.edition is book.reference:
                term += self._translations(key)
        return [nodes.definition_list("", *entries, classes=["terms"])]

    def _rank(self, name: str) -> list[int]:
        alphabet = context(self.env).text["alphabet"]
        return [
            alphabet.index(c) if c in alphabet else ord(c) + len(alphabet)
            for c in re.sub(r"\W", "", split_entry(name)[1].lower())
        ]

    def _translations(self, key: str) -> list[nodes.Node]:
        found: list[nodes.Node] = []
        for edition in context(self.env).editions.values():
            if (name := term_names(edition).get(key, key)) != key:
                self.env.note_dependency(edition.source(PAGE))
                language = {"lang": edition.code, "dir": edition.direction}
                found += [
                    nodes.Text(" "),
                    line("span", "other", name, **language),
                ]
        return found


def setup(app: Sphinx) -> None:
    app.add_role_to_domain("std", "term", Term(), override=True)
    app.add_directive("terms", Terms)

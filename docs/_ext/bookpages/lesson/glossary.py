"""The glossary, whose keys are the English terms, and the {term} role."""

import re
from difflib import get_close_matches

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole

from bookcore import read_source
from bookcore.terms import split_entry, term_files
from bookpages.context import context, fault
from bookpages.elements import block, box, line
from bookpages.lesson.anchors import anchor
from bookpages.lesson.directive import BookDirective

PAGE = "glossary"


class Term(ReferenceRole):
    """{term}`words <key>`: in bold, linked, with the English beside it."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        book = context(self.env)
        glossary = book.edition if book.edition.has(PAGE) else book.reference
        key, title = (
            " ".join(self.target.split()),
            " ".join(self.title.split()),
        )
        if key not in (known := book.terms(glossary)):
            near = ", ".join(get_close_matches(key, known)) or "none"
            fault(
                f"the term {key!r} is not in {glossary.folder / 'terms'}. Add "
                f"it there, or use a key that is (nearest: {near}).",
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
        english = line("span", "", key, lang=book.reference.code)
        return [link, nodes.Text(" ("), english, nodes.Text(")")], []


def _sort_name(entry: str) -> str:
    return re.sub(r"\W", "", split_entry(entry)[1].lower())


class Terms(BookDirective):
    """All the entries under terms/, with anchors, and in order."""

    def run(self) -> list[nodes.Node]:
        book = self.book
        text = "\n\n".join(map(read_source, term_files(book.edition)))
        for edition in book.editions.values():
            for path in term_files(edition):
                self.env.note_dependency(path)
        content = nodes.container("", *self.parse_text_to_nodes(text))
        entries = list(content.findall(nodes.definition_list_item))
        entries.sort(key=lambda entry: self._rank(entry[0].astext()))
        seen: set[str] = set()
        known = book.terms(book.reference)
        for term in content.findall(nodes.term):
            key = split_entry(term.astext())[0]
            term["ids"] = [f"term-{anchor(key)}"]
            if key in seen:
                fault(f"{key!r} is defined twice under terms/.", term)
            seen.add(key)
            if key not in known:
                fault(f"add {key!r} to the English glossary too.", term)
            if book.edition is book.reference:
                term += self._translations(key)
        terms = nodes.definition_list("", *entries, classes=["terms"])
        return [self._letters(entries), terms]

    def _letters(self, entries: list[nodes.definition_list_item]) -> block:
        """A link to the first entry under each letter."""
        links: dict[str, nodes.reference] = {}
        for entry in entries:
            term = next(entry.findall(nodes.term))
            letter = _sort_name(term.astext())[0].upper()
            link = nodes.reference("", letter, refid=term["ids"][0])
            links.setdefault(letter, link)
        label = {"aria-label": self.book.text["letter_index"]}
        return box("nav", "letters", line("p", "", *links.values()), **label)

    def _rank(self, name: str) -> list[int]:
        alphabet = context(self.env).text["alphabet"]
        return [
            alphabet.index(c) if c in alphabet else ord(c) + len(alphabet)
            for c in _sort_name(name)
        ]

    def _translations(self, key: str) -> list[nodes.Node]:
        found: list[nodes.Node] = []
        for edition in context(self.env).editions.values():
            if (name := self.book.terms(edition).get(key, key)) != key:
                language = {"lang": edition.code, "dir": edition.direction}
                found += [
                    nodes.Text(" "),
                    line("span", "other", name, **language),
                ]
        return found


def setup(app: Sphinx) -> None:
    app.add_role_to_domain("std", "term", Term(), override=True)
    app.add_directive("terms", Terms)

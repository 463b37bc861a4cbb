"""The {value} role, which quotes a result of the run in prose."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from bookcore.record import unwrapped
from bookpages.context import context, fault

UNKNOWN = "[…]"  # in place of each result, where the script could not run
QUOTATION = re.compile(r"(\w+)\.(\w+)((?:\[[^\]]+\])*)(?::(.+))?")


class ValueRole(SphinxRole):
    """{value}`cell.name[key]:format`, where key and format are optional."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            text = self._quote()
        except ValueError as error:
            fault(f"{{value}}`{self.text}`: {error}", self.get_location())
            text = self.text
        return [nodes.Text(text)], []

    def _quote(self) -> str:
        book, page = context(self.env), self.env.docname
        if not book.has_script(page):
            raise ValueError(f"write gallery/{page}.py to quote its values.")
        if not (match := QUOTATION.fullmatch(self.text)):
            raise ValueError("write it as cell.name, or cell.name:.2f.")
        cell, name, keys, spec = match.groups("")
        if not book.record(page).has_run:
            return UNKNOWN
        run = _look_up(book.record(page).cells, cell, "cell")
        value = _look_up(run.values, name, f"value in the cell {cell!r} named")
        for key in re.findall(r"\[([^\]]+)\]", keys):
            value = _look_up(value, key, "item")
        value = unwrapped(value)
        if isinstance(value, dict | list) or value is None:
            raise ValueError("this is not one number or text. Add an [index].")
        if isinstance(value, float) and not spec:
            raise ValueError("say how to round it, as in :.2f or :.2%.")
        if isinstance(value, str):
            return format(value, spec)
        edition = book.edition
        marks = {".": edition.decimal_mark, ",": edition.thousands_mark}
        return "".join(marks.get(c, c) for c in format(value, spec))


def _look_up(holder: Any, key: str, kind: str) -> Any:
    try:
        return holder[int(key) if isinstance(holder, list) else key]
    except (LookupError, TypeError, ValueError):
        known = "none"
        if isinstance(holder, dict):
            known = ", ".join(holder) or known
        elif isinstance(holder, list):
            known = f"0 to {len(holder) - 1}"
        raise ValueError(
            f"there is no {kind} {key!r}. Known: {known}."
        ) from None


def setup(app: Sphinx) -> None:
    app.add_role("value", ValueRole())

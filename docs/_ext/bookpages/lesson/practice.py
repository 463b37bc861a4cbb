"""Quizzes and exercises, which need no JavaScript."""

import random
import re

from docutils import nodes
from sphinx.application import Sphinx

from bookpages.context import context, fault
from bookpages.elements import block, box, line
from bookpages.lesson.cells import cell_node
from bookpages.lesson.directive import BookDirective


class Quiz(BookDirective):
    """A question, then a list of answers, each with its explanation."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        text = context(self.env).text
        *question, items = self.parse_content_to_nodes() or [nodes.comment()]
        marks = [re.match(r"\[([ x])\] ", i.astext()) for i in items.children]
        verdicts = [mark[1] == "x" for mark in marks if mark]
        if not (
            question
            and len(text["letters"]) >= len(verdicts) == len(marks) > 1
            and sum(verdicts) == 1
            and all(len(item.children) > 1 for item in items.children)
        ):
            fault(
                "a quiz is a question and a list of two to six answers, one "
                "'- [x] ' and the rest '- [ ] ', each with an indented "
                "paragraph on why.",
                self.get_location(),
            )
            return []
        choices, key = box("div", "choices"), box("div", "key print-only")
        number = self.env.new_serialno("quiz") + 1
        # Seeded by the place in the book, so that all languages agree.
        answers = list(zip(verdicts, items.children))
        random.Random(f"{self.env.docname} {number}").shuffle(answers)
        for letter, (right, item) in zip(text["letters"], answers):
            answer, why, *more = item.children
            words = _without_mark(answer)
            verdict = "right" if right else "wrong"
            opening = [nodes.strong("", text[verdict]), nodes.Text(" ")]
            why = nodes.paragraph("", "", *opening, *why.children)
            summary = line("summary", "", f"{letter}. ", *words)
            choices += box("details", verdict, summary, why, *more)
            printed = why.deepcopy()
            printed.insert(0, nodes.Text(f"{letter}. "))
            key.extend([printed, *(part.deepcopy() for part in more)])
        title = line("p", "label", text["question"].format(number=number))
        key.insert(0, line("p", "label", text["answers"]))
        return [box("div", "quiz", title, *question, choices, key)]


def _without_mark(answer: nodes.Node) -> list[nodes.Node]:
    words = list(answer.children)
    mark = ""
    while len(mark) < len("[x] "):
        mark += words.pop(0).astext()
    return [nodes.Text(mark[len("[x] ") :]), *words]


class Exercise(BookDirective):
    """'name: Title', then the task, a {hint} and a {solution}."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        book, page = context(self.env), self.env.docname
        name, _, title = self.arguments[0].partition(":")
        script = book.script(page) if book.has_script(page) else None
        cells = {cell.name: cell for cell in script.cells} if script else {}
        content = self.parse_content_to_nodes()
        folds = [n["classes"] for n in content[-2:] if isinstance(n, block)]
        if f"{name}_starter" not in cells or folds != [["hint"], ["solution"]]:
            fault(
                f"an exercise needs the cell '{name}_starter' in the script. "
                "It opens with 'name: Title', and ends with a {hint} and a "
                "{solution}.",
                self.get_location(),
            )
            return []
        starter = cell_node(cells[f"{name}_starter"])
        starter["check"] = cells[f"{name}_check"].code
        self.set_source_info(starter)
        number = self.env.new_serialno("exercise") + 1
        heading = line(
            "p",
            "label",
            book.text["exercise"].format(number=number) + ": ",
            *self.parse_inline(title.strip(), lineno=self.lineno)[0],
        )
        node = box("div", "exercise", heading, *content[:-2], starter)
        node["ids"] = [f"exercise-{name}"]
        node += content[-2:]
        return [node]


class Fold(BookDirective):
    """A {hint} or a {solution}, closed until the reader opens it."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        summary = line("summary", "", context(self.env).text[self.name])
        return [
            box("details", self.name, summary, *self.parse_content_to_nodes())
        ]


class Aside(BookDirective):
    """A {note}, {tip}, {warning} or {seealso}, titled from the catalogue."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        title = line("p", "label", context(self.env).text[self.name])
        content = self.parse_content_to_nodes()
        return [box("div", f"admonition {self.name}", title, *content)]


def setup(app: Sphinx) -> None:
    app.add_directive("quiz", Quiz)
    app.add_directive("exercise", Exercise)
    for name in "hint", "solution":
        app.add_directive(name, Fold, override=True)
    for name in "note", "tip", "warning", "seealso":
        app.add_directive(name, Aside, override=True)

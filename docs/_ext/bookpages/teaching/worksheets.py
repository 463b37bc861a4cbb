"""For each part, a worksheet of its questions and exercises, and a key."""

import json
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookcore.contents import chapters
from bookcore.files_page import FILES_PAGE, PartFiles, part_files
from bookpages.context import context
from bookpages.elements import block
from bookpages.html.builder import Builder
from bookpages.lesson.directive import BookDirective
from bookpages.teaching.excerpts import Excerpts, is_a


def _quiz(quiz: block, html: Excerpts) -> tuple[str, str]:
    """The quiz as the worksheet has it, and as the key has it."""
    *question, choices, _ = quiz.children
    asked = told = html(*question)
    for choice in choices.children:
        answer, *why = choice.children
        words = html(*answer.children)
        verdict = "right" if is_a(choice, "right") else "wrong"
        asked += f'<p class="choice">{words}</p>'
        told += f'<div class="{verdict}"><p>{words}</p>{html(*why)}</div>'
    return asked, told


def _exercise(exercise: block, html: Excerpts) -> tuple[str, str]:
    heading, *task, starter, hint, solution = exercise.children
    opening = html(heading, *task)
    asked = f'{opening}{html(starter)}<div class="room-to-write"></div>'
    told = opening + "".join(
        f'<p class="label">{html(*fold[0].children)}</p>'
        + html(*fold.children[1:])
        for fold in (hint, solution)
        if isinstance(fold, block)
    )
    return asked, told


def _kept(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir, f"{page}.practice.json")


def _keep_practice(
    app: Sphinx,
    page: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Keep a chapter's share of both sheets, for when another one changes."""
    if not doctree or not context(app.env).has_script(page):
        return
    assert isinstance(app.builder, Builder)
    html, sheets = Excerpts(app.builder, page), {"worksheet": "", "key": ""}
    for node in doctree.findall(block):
        for kind, split in ("quiz", _quiz), ("exercise", _exercise):
            if is_a(node, kind):
                for sheet, content in zip(sheets, split(node, html)):
                    sheets[sheet] += f'<div class="{kind}">{content}</div>'
    _kept(app, page).write_text(json.dumps(sheets), encoding="utf-8")
    app.builder.fresh_practice.add(page)


def _write_part(
    app: Sphinx, files: PartFiles, numbers: dict[str, str]
) -> None:
    assert isinstance(app.builder, Builder)
    book = context(app.env)
    practice = {
        page: json.loads(_kept(app, page).read_bytes())
        for page in files.part.pages
        if page in numbers and _kept(app, page).exists()
    }
    for sheet, name in ("worksheet", files.worksheet), ("key", files.key):
        variables = {
            "sheet": sheet,
            "title": f"{book.text[sheet]}: {files.title}",
            "practice": practice,
            "numbers": numbers,
            "edition": book.edition,
            "text": book.text,
            "isolate": book.isolate,
        }
        html = app.builder.templates.render("worksheet.html", variables)
        Path(app.outdir, name).write_text(html, encoding="utf-8")


def _write_changed_parts(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    assert isinstance(app.builder, Builder)
    edition = context(app.env).edition
    parts, numbers = part_files(edition), chapters(edition)
    names = {name for files in parts for name in (files.worksheet, files.key)}
    for old in Path(app.outdir).glob("part-[0-9]*-*.html"):
        if old.name not in names:
            old.unlink()
    for files in parts:
        is_missing = not Path(app.outdir, files.key).exists()
        if is_missing or app.builder.fresh_practice & {*files.part.pages}:
            _write_part(app, files, numbers)


class PartFilesDirective(BookDirective):
    """A list of the parts, with links to each one's worksheet and key."""

    def run(self) -> list[nodes.Node]:
        edition, text = self.book.edition, self.book.text
        self.env.note_dependency(edition.source("index"))
        listing = nodes.bullet_list()
        for files in part_files(edition):
            row = nodes.paragraph("", "", nodes.strong("", f"{files.title}:"))
            row += nodes.Text(" ")
            row += nodes.reference(
                "", text["worksheet"], refuri=files.worksheet
            )
            row += nodes.Text(" · ")
            row += nodes.reference("", text["key"], refuri=files.key)
            listing += nodes.list_item("", row)
        # The PDFs are printed later, so only that page can list them.
        more = nodes.reference("", text["more_files"], refuri=FILES_PAGE)
        return [listing, nodes.paragraph("", "", more)]


def setup(app: Sphinx) -> None:
    app.add_directive("part-files", PartFilesDirective)
    app.connect("html-page-context", _keep_practice)
    app.connect("build-finished", _write_changed_parts, priority=400)

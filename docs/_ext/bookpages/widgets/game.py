"""Tic-tac-toe against the agent that a chapter's script trained."""

from html import escape
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from bookpages.elements import raw
from bookpages.lesson.directive import BookDirective, Options

REPLIES = "replies.js"  # what the build makes of the script's replies.json
CONTROLS = ("agent", "early", "late", "side", "values", "again")
STATUSES = ("prompt", "played", "won", "lost", "drawn", "loading", "failed")
STRINGS = ("board", "squares", "weighed", *CONTROLS, *STATUSES)
GAME = """\
<div class="game needs-script" data-replies="{replies}"
 data-played="{played}" data-won="{won}" data-lost="{lost}"
 data-drawn="{drawn}" data-loading="{loading}" data-failed="{failed}">
<form class="game-options" autocomplete="off">
<fieldset><legend>{agent}</legend>
<label><input type="radio" name="agent" value="0" checked>{early}</label>
<label><input type="radio" name="agent" value="1">{late}</label></fieldset>
<fieldset><legend>{side}</legend>
<label><input type="radio" name="side" value="X" checked>X</label>
<label><input type="radio" name="side" value="O">O</label></fieldset>
<label><input type="checkbox" name="values">{values}</label>
</form>
<div class="game-board" dir="ltr" role="group"
 aria-label="{board}">{buttons}</div>
<p class="game-bar"><span role="status">{prompt}</span>
<button type="button" class="button">{again}</button></p>
<figure class="game-weighed" hidden><div dir="ltr">{items}</div>
<figcaption>{weighed}</figcaption></figure>
</div>"""
BUTTON = '<button type="button" data-name="{0}" aria-label="{0}"></button>'
ITEM = '<span role="img" data-name="{0}" aria-label="{0}"></span>'


class TicTacToe(BookDirective):
    """The game. Its content stands in for it in print and in notebooks.

    replies.json maps each board, nine characters with dots for free squares,
    to [whose turn, the winner or "", the next boards, [early, late value]].
    """

    has_content = True
    option_spec = Options(
        dict.fromkeys(STRINGS, directives.unchanged_required)
    )

    def run(self) -> list[nodes.Node]:
        book, page = self.book, self.env.docname
        if set(self.options) != set(STRINGS) or not self.content:
            return self.fail(
                f"the game needs the options {', '.join(STRINGS)}, and a "
                "sentence for print."
            )
        words = {key: escape(text) for key, text in self.options.items()}
        names = [name.strip() for name in words["squares"].split(",")]
        if len(names) != 9:
            return self.fail(
                "name the nine squares, row by row from the top left, with "
                "commas between them."
            )
        if (
            not book.has_script(page)
            or REPLIES not in book.record(page).exports
        ):
            return self.fail(
                "the game needs the script to save replies.json in its folder."
            )
        html = GAME.format(
            replies=book.run_url(page, REPLIES),
            buttons="".join(map(BUTTON.format, names)),
            items="".join(map(ITEM.format, names)),
            **words,
        )
        game, sentence = raw(html), self.parse_content_to_nodes()
        game["is_game"] = True
        for paragraph in sentence:
            if isinstance(paragraph, nodes.Element):
                paragraph["classes"].append("print-only")
        return [game, *sentence]


def _add_files(
    app: Sphinx,
    page: str,
    template: str,
    variables: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    if doctree and any(n.get("is_game") for n in doctree.findall(nodes.raw)):
        app.add_css_file("game.css")
        app.add_js_file("game.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_directive("tic-tac-toe", TicTacToe)
    app.connect("html-page-context", _add_files)

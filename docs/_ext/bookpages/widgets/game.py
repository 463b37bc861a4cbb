"""Tic-tac-toe against the agent that a chapter's script trained."""

from sphinx.application import Sphinx

from bookpages.widgets.widget import Widget, required

CONTROLS = ("agent", "early", "late", "side", "values", "again")
STATUSES = ("prompt", "played", "won", "lost", "drawn", "loading", "failed")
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


class TicTacToe(Widget):
    """The game, which follows the replies that the script saved.

    They map each board, nine characters with dots for free squares, to
    [whose turn, the winner or "", the next boards, [early, late value]].
    """

    option_spec = required("board", "squares", "weighed", *CONTROLS, *STATUSES)
    saved = "replies.json"
    files = "game.css", "game.js"

    def html(self, data_url: str, words: dict[str, str]) -> str:
        names = [name.strip() for name in words["squares"].split(",")]
        if len(names) != 9:
            raise ValueError(
                "name the nine squares, row by row from the top left, with "
                "commas between them."
            )
        return GAME.format(
            replies=data_url,
            buttons="".join(map(BUTTON.format, names)),
            items="".join(map(ITEM.format, names)),
            **words,
        )


def setup(app: Sphinx) -> None:
    app.add_directive("tic-tac-toe", TicTacToe)

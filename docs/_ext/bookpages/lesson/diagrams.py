"""The {diagram} directive, which puts the page's words on a drawing."""

import traceback
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookcore import read_source
from bookcore.drawing import COLOURS, Diagram, Drawing
from bookpages.elements import drawing
from bookpages.lesson.directive import BookDirective

NOT_LABELS = {"alt", "caption", "slider"}


@cache
def _diagrams(path: Path, source: str) -> dict[str, Diagram]:
    names: dict[str, Any] = {"__name__": __name__}
    exec(compile(source, path, "exec"), names)
    return {n: d for n, d in names.items() if isinstance(d, Diagram)}


class DiagramDirective(BookDirective):
    """The body has 'alt:', 'caption:', and a 'key: words' for each label."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        path = self.book.diagrams / f"{self.env.docname}.py"
        self.env.note_dependency(path)
        words = dict(self.fields(r"[a-z]\w*"))
        labels = {k: v for k, v in words.items() if k not in NOT_LABELS}
        name = self.arguments[0]
        try:
            known = _diagrams(path, read_source(path)) if path.exists() else {}
            if name not in known:
                return self.fail(
                    f"{path} has no diagram {name!r}. "
                    f"Its diagrams: {', '.join(known) or 'none'}."
                )
            steps = self._draw(known[name], labels)
        except Exception as error:
            trail = traceback.extract_tb(error.__traceback__)
            lines = [f.lineno for f in trail if f.filename == str(path)]
            place = f"{path}:{lines[-1]}" if lines else path
            return self.fail(f"{place}: {type(error).__name__}: {error}")
        used = {key for step in steps for key in step.used}
        for key in sorted(used ^ labels.keys()):
            remedy = "needs the" if key in used else "has no"
            return self.fail(f"the diagram {name!r} {remedy} label '{key}:'.")
        content = drawing(
            steps=[step.marks for step in steps],
            still=known[name].still,
            height=known[name].height,
            words=" ".join(labels.values()).replace("|", " "),
        )
        figure = self.figure(content, words, slides=len(steps) > 1)
        figure["classes"].append("diagram")
        return [figure]

    def _draw(self, diagram: Diagram, labels: dict[str, str]) -> list[Drawing]:
        mirror = diagram.mirror and self.book.edition.direction == "rtl"
        steps = [Drawing(labels, mirror, n) for n in range(diagram.steps)]
        for step in steps:
            diagram.draw(step)
            for odd in {mark.colour for mark in step.marks} - COLOURS.keys():
                raise ValueError(f"{odd!r} is none of {', '.join(COLOURS)}")
        return steps


def setup(app: Sphinx) -> None:
    app.add_directive("diagram", DiagramDirective)

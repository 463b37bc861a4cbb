"""Drawing a diagram once, for every language, direction and theme.

A diagram is a function in docs/diagrams/<slug>.py, under @diagram. The canvas
is WIDTH wide, and y grows downwards. Shapes are placed by their centres. Text
is 14 high, and about 7.5 wide for a letter; its lines are 17 apart.

Colours mean the same throughout the book: blue for data and inputs, orange
for what is learned, green for results, pink for errors and losses, amber for
"look here", muted for scaffolding, and ink for the rest. A box in "paper" is a
blank patch, for a label that stands on a line.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

WIDTH = 340
LINE_HEIGHT = 17
# For notebooks. On a page, figures.css gives them in both themes.
COLOURS = {
    "ink": "#1b2430",
    "muted": "#535f6e",
    "paper": "#ffffff",
    "blue": "#0b62a4",
    "orange": "#b04a00",
    "green": "#09694a",
    "pink": "#a3347c",
    "amber": "#8a6500",
}

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Shape:
    """Where a box or a circle stands. A line to it stops at its edge."""

    x: float
    y: float
    width: float = 0
    height: float = 0
    is_round: bool = False

    @property
    def top(self) -> Point:
        return self.x, self.y - self.height / 2

    @property
    def bottom(self) -> Point:
        return self.x, self.y + self.height / 2

    @property
    def left(self) -> Point:
        return self.x - self.width / 2, self.y

    @property
    def right(self) -> Point:
        return self.x + self.width / 2, self.y

    def edge_towards(self, point: Point, gap: float) -> Point:
        dx, dy = point[0] - self.x, point[1] - self.y
        if not self.width or not (dx or dy):
            return self.x, self.y
        reach = dx / (self.width / 2 + gap), dy / (self.height / 2 + gap)
        scale = math.hypot(*reach) if self.is_round else max(map(abs, reach))
        return self.x + dx / scale, self.y + dy / scale


@dataclass(frozen=True)
class Grid(Shape):
    cells: Sequence[Sequence[Shape]] = ()  # by row, then column


@dataclass(frozen=True)
class Mark:
    """An SVG element. Text keeps its lines apart, for the writer to order."""

    tag: str
    colour: str
    attributes: dict[str, Any]
    text: str = ""
    holder: "Mark | None" = None  # the shape that this text must fit


@dataclass
class Drawing:
    labels: Mapping[str, str]
    is_mirrored: bool
    step: int = 0  # of an animation, from 0
    marks: list[Mark] = field(default_factory=list)
    used: set[str] = field(default_factory=set)

    def __getitem__(self, key: str) -> str:
        """A label, in the page's language."""
        self.used.add(key)
        return self.labels.get(key, key)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        colour: str = "ink",
        *,
        anchor: Anchor = "middle",
        small: bool = False,
        bold: bool = False,
        code: bool = False,
        upwards: bool = False,
    ) -> None:
        """Text centred on y. "start" runs on from x, and "end" stops at it."""
        if self.is_mirrored and anchor != "middle":
            anchor = "end" if anchor == "start" else "start"
        style = {
            "x": self._x(x),
            "y": y,
            "text-anchor": anchor,
            "font-size": 12.5 if small else 14,
            "font-weight": "bold" if bold else None,
            "font-family": "monospace" if code else None,
            "transform": f"rotate(-90 {self._x(x)} {y})" if upwards else None,
        }
        self.marks.append(Mark("text", colour, style, str(text)))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: object = "",
        colour: str = "blue",
        *,
        radius: float = 7,
        **style: Any,
    ) -> Shape:
        """A box. Its style is that of `ellipse`."""
        geometry = {
            "x": self._x(x) - width / 2,
            "y": y - height / 2,
            "width": width,
            "height": height,
            "rx": radius,
        }
        self._shape("rect", geometry, colour, (x, y), text, **style)
        return Shape(x, y, width, height)

    def ellipse(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: object = "",
        colour: str = "blue",
        **style: Any,
    ) -> Shape:
        """An ellipse, with `text` in it.

        Style: `fill`, from 0 (an outline) to 1 (solid); `dashed`; `stroke`,
        the outline's width; `clear`, to let what is behind show through; and
        `small`, `bold` and `code`, for the text.
        """
        geometry = {"cx": self._x(x), "cy": y}
        geometry |= {"rx": width / 2, "ry": height / 2}
        self._shape("ellipse", geometry, colour, (x, y), text, **style)
        return Shape(x, y, width, height, is_round=True)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        text: object = "",
        colour: str = "blue",
        **style: Any,
    ) -> Shape:
        side = 2 * radius
        return self.ellipse(x, y, side, side, text, colour, **style)

    def polygon(
        self, points: Sequence[Point], colour: str = "blue", **style: Any
    ) -> None:
        outline = {"d": f"{self._path(points)}Z"}
        self._shape("path", outline, colour, points[0], "", **style)

    def grid(
        self,
        x: float,
        y: float,
        values: Sequence[Sequence[object]],
        colour: str | Callable[[int, int], str] = "blue",
        *,
        cell: float | Point = 28,
        fill: float | Callable[[int, int], float] = 0.14,
        **style: Any,
    ) -> Grid:
        """A table of values, whose columns are never mirrored.

        `colour` and `fill` may be functions of the row and the column.
        """
        width, height = cell if isinstance(cell, tuple) else (cell, cell)
        rows, columns = len(values), len(values[0])
        across = -width if self.is_mirrored else width
        cells = [
            [
                self.box(
                    x + (c - (columns - 1) / 2) * across,
                    y + (r - (rows - 1) / 2) * height,
                    width,
                    height,
                    value,
                    colour(r, c) if callable(colour) else colour,
                    fill=fill(r, c) if callable(fill) else fill,
                    **{"radius": 0, "stroke": 1, **style},
                )
                for c, value in enumerate(row)
            ]
            for r, row in enumerate(values)
        ]
        return Grid(x, y, columns * width, rows * height, cells=cells)

    def line(
        self,
        *stops: Shape | Point,
        colour: str = "muted",
        stroke: float = 1.5,
        dashed: bool = False,
        bend: float = 0,
        head: bool = False,
    ) -> None:
        """A line through the stops; a curve is a line with many of them.

        With two stops, `bend` bows the middle that far to the traveller's
        left, or to the right if it is negative.
        """
        shapes = [s if isinstance(s, Shape) else Shape(*s) for s in stops]
        points = [(shape.x, shape.y) for shape in shapes]
        if bend:
            (x0, y0), (x1, y1) = points
            pull = 2 * bend / math.dist(*points)
            middle = (x0 + x1) / 2, (y0 + y1) / 2
            points.insert(
                1, (middle[0] + (y1 - y0) * pull, middle[1] - (x1 - x0) * pull)
            )
        points[0] = shapes[0].edge_towards(points[1], 2 * head)
        points[-1] = shapes[-1].edge_towards(points[-2], 2 * head)
        if head:
            points[-1] = self._head(points[-2], points[-1], stroke, colour)
        style = {
            "d": self._path(points, "Q" if bend else "L"),
            "fill": "none",
            **_outline(stroke, dashed),
        }
        self.marks.append(Mark("path", colour, style))

    def arrow(self, *stops: Shape | Point, **style: Any) -> None:
        """A `line` with a head at its last stop."""
        self.line(*stops, head=True, **style)

    def layers(self, *layers: Sequence[Shape], colour: str = "muted") -> None:
        """Join each neuron of a layer to each of the next."""
        for before, after in zip(layers, layers[1:]):
            for start in before:
                for end in after:
                    self.line(start, end, colour=colour, stroke=0.7)

    def _x(self, x: float) -> float:
        return WIDTH - x if self.is_mirrored else x

    def _path(self, points: Sequence[Point], join: str = "L") -> str:
        first, *rest = (f"{self._x(x):.1f} {y:.1f}" for x, y in points)
        return f"M{first}{join}{' '.join(rest)}"

    def _head(
        self, start: Point, tip: Point, stroke: float, colour: str
    ) -> Point:
        """Draw an arrow's head, and return where its shaft should stop."""
        scale = (5.5 + 1.7 * stroke) / (math.dist(start, tip) or 1)
        dx, dy = (tip[0] - start[0]) * scale, (tip[1] - start[1]) * scale
        x, y = tip[0] - dx, tip[1] - dy
        corners = tip, (x - dy / 2, y + dx / 2), (x + dy / 2, y - dx / 2)
        self.marks.append(Mark("path", colour, {"d": self._path(corners)}))
        return x, y

    def _shape(
        self,
        tag: str,
        geometry: dict[str, Any],
        colour: str,
        centre: Point,
        text: object,
        *,
        fill: float = 0.14,
        stroke: float = 1.5,
        dashed: bool = False,
        clear: bool = False,
        **font: Any,
    ) -> None:
        if fill and not clear:
            self.marks.append(Mark(tag, "paper", geometry))
        style = {"fill-opacity": fill, **_outline(stroke, dashed)}
        shape = Mark(tag, colour, geometry | style)
        self.marks.append(shape)
        if str(text):
            on_solid = fill > 0.6 and colour != "paper"
            self.text(*centre, text, "paper" if on_solid else "ink", **font)
            label = self.marks.pop()
            self.marks.append(
                Mark("text", label.colour, label.attributes, label.text, shape)
            )


def _outline(stroke: float, dashed: bool) -> dict[str, Any]:
    return {
        "stroke": "currentColor",
        "stroke-width": stroke,
        "stroke-dasharray": "5 4" if dashed else None,
    }


@dataclass(frozen=True)
class Diagram:
    draw: Callable[[Drawing], None]
    height: float
    mirror: bool
    steps: int
    still: int


def diagram(
    height: float, *, mirror: bool = False, steps: int = 1, still: int = -1
) -> Callable[[Callable[[Drawing], None]], Diagram]:
    """Make a function a diagram.

    With `mirror`, it flows from right to left in Hebrew. That suits a story
    or a process, and not a formula, a graph's axes or a tensor's. With
    `steps`, it is an animation: the function draws `drawing.step`, and the
    step `still` stands for them all in print and in notebooks.
    """
    return lambda draw: Diagram(
        draw, height, mirror, steps, range(steps)[still]
    )

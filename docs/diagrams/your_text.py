"""How a text becomes numbers: counts, their weights, and pieces of words."""

import math

from bookcore.drawing import Drawing, diagram


@diagram(height=205, mirror=True)
def bag(d: Drawing) -> None:
    texts = [d[key] for key in ("first", "second", "third")]
    vocabulary = list(dict.fromkeys(" ".join(texts).split()))
    d.text(62, 16, d["texts"], "blue", bold=True)
    d.text(246, 16, d["vocabulary"], "green", bold=True)
    columns = [246 + 60 * (c - 1) for c in range(len(vocabulary))]
    for x, word in zip(columns, vocabulary):
        d.text(x, 48, word)
    for row, text in enumerate(texts):
        y = 86 + 46 * row
        d.arrow(d.box(62, y, 120, 36, text), (154, y))
        for x, word in zip(columns, vocabulary):
            count = text.split().count(word)
            fill = 0.03 + 0.2 * count
            d.box(x, y, 60, 36, count, "green", radius=0, stroke=1, fill=fill)


@diagram(height=185, mirror=True)
def rarity(d: Drawing) -> None:
    d.text(34, 22, d["word"], bold=True)
    d.text(128, 22, d["found"], "blue", bold=True)
    d.text(265, 22, d["weight"], "green", bold=True)
    words = ("common", 95), ("middling", 20), ("rare", 2)
    for row, (key, found) in enumerate(words):
        y, weight = 72 + 44 * row, 1 + math.log(101 / (1 + found))
        d.text(34, y, d[key])
        d.box(128, y, 100, 26, "", "muted", fill=0, radius=0, stroke=0.7)
        d.box(78 + found / 2, y, found, 26, radius=0, fill=0.35, stroke=1)
        d.text(128, y, found)
        width = 30 * weight
        d.box(
            198 + width / 2, y, width, 26, f"{weight:.1f}", "green", radius=0
        )


@diagram(height=235, mirror=True)
def triples(d: Drawing) -> None:
    words = d["short"], d["long"]
    pieces = [
        [f"_{word}_"[start : start + 3] for start in range(len(word))]
        for word in words
    ]
    shared = [piece for piece in pieces[0] if piece in pieces[1]]
    width = 330 / len(pieces[1])
    boxes = []
    for word, own, y, word_y in zip(words, pieces, (80, 155), (22, 213)):
        left = 5 + width * (len(pieces[1]) - len(own) + 0.5)
        centre = left + width * (len(own) - 1) / 2
        whole = d.box(centre, word_y, 90, 30, word, bold=True)
        d.arrow(whole, (centre, y + math.copysign(18, word_y - y)))
        boxes.append(
            {
                piece: d.box(
                    left + width * place,
                    y,
                    width - 6,
                    30,
                    piece,
                    "green" if piece in shared else "muted",
                    fill=0.25 if piece in shared else 0,
                )
                for place, piece in enumerate(own)
            }
        )
    for piece in shared:
        d.line(boxes[0][piece], boxes[1][piece], colour="green", stroke=2.5)
    x = boxes[0][shared[0]].x - 14
    d.text(x, 118, d["shared"], "green", anchor="end", bold=True)

"""Five flats on two rulers."""

from statistics import mean, pstdev

from bookcore.drawing import Drawing, diagram

AREAS = [70, 90, 100, 110, 130]


@diagram(height=184)
def z_scores(d: Drawing) -> None:
    centre, spread, unit = mean(AREAS), pstdev(AREAS), 92
    d.text(170, 12, d["raw"], "blue", bold=True)
    d.text(170, 172, d["scaled"], "green", bold=True)
    d.line((8, 56), (332, 56), colour="blue")
    d.line((8, 128), (332, 128), colour="green")
    for area in AREAS:
        score = (area - centre) / spread
        x = 170 + unit * score
        d.text(x, 37, area)
        d.text(x, 147, f"{score:g}".replace("-", "−"))
        above = d.circle(x, 56, 5, fill=1)
        below = d.circle(x, 128, 5, colour="green", fill=1)
        d.line(above, below, stroke=0.8, dashed=True)
    d.arrow((170, 104), (170 + unit, 104), colour="amber", stroke=2)
    d.box(170 + unit / 2, 86, 56, 20, f"s = {spread:g}", "paper")

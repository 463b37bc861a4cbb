from bookcore.drawing import Drawing, diagram


@diagram(height=280, mirror=True)
def three_sets(d: Drawing) -> None:
    sets = [
        ("train", 6000, "blue"),
        ("validation", 2000, "amber"),
        ("test", 2000, "green"),
    ]
    total = sum(size for _, size, _ in sets)
    d.text(170, 14, f"{d['everything']}: {total:,}")

    left = 10.0
    for row, (name, size, colour) in enumerate(sets):
        width = 320 * size / total
        x, y = left + width / 2, 112 + 66 * row
        part = d.box(x, 44, width, 32, f"{size:,}", colour, radius=0)
        job = d.box(106, y, 192, 58, colour=colour)
        d.text(106, y - 17, d[name], colour, bold=True)
        d.text(106, y + 9, d[f"{name}_job"], small=True)
        route = [(x, y), job] if row else [job]
        d.arrow(part, *route, colour=colour)
        left += width


@diagram(height=262)
def overlap(d: Drawing) -> None:
    missed, caught, false_alarms = 12, 8, 2
    d.ellipse(134, 96, 244, 132, colour="blue", clear=True)
    d.ellipse(237, 96, 186, 112, colour="amber", clear=True)
    frauds, alarms = missed + caught, caught + false_alarms
    d.text(96, 16, f"{d['frauds']}: {frauds}", "blue", bold=True)
    d.text(262, 24, f"{d['alarms']}: {alarms}", "amber", bold=True)

    for x, name, count, columns, colour in (
        (88, "FN", missed, 6, "pink"),
        (200, "TP", caught, 4, "green"),
        (290, "FP", false_alarms, 1, "pink"),
    ):
        d.text(x, 76, f"{name} = {count}", colour, small=True, bold=True)
        for k in range(count):
            row, column = divmod(k, columns)
            across = 15 * (column - (columns - 1) / 2)
            d.circle(x + across, 98 + 15 * row, 4.5, colour=colour, fill=1)

    for x, name, whole, colour in (
        (88, "recall", frauds, "blue"),
        (252, "precision", alarms, "amber"),
    ):
        share = f"{d[name]}|{caught} / {whole} = {caught / whole}"
        score = d.box(x, 226, 140, 50, share, colour)
        d.arrow((x, 160 if name == "recall" else 154), score, colour=colour)

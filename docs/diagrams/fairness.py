from bookcore.drawing import Drawing, diagram


@diagram(height=262, mirror=True)
def hidden(d: Drawing) -> None:
    groups = [("large", 90, 86, 40), ("small", 10, 4, 186)]
    for key, size, right, top in groups:
        d.text(14, top - 24, d[key], anchor="start", bold=True)
        for index in range(size):
            at = 22 + 16 * (index % 15), top + 16 * (index // 15)
            if index < right:
                d.circle(*at, 6, colour="green")
            else:
                d.box(*at, 11, 11, colour="pink", fill=0.9, radius=0)
        y = top + 8 * ((size - 1) // 15)
        d.text(300, y, f"{right / size:.0%}", bold=True)
    d.line((10, 214), (330, 214))
    d.text(14, 238, d["together"], anchor="start", bold=True)
    total = sum(group[2] for group in groups) / sum(g[1] for g in groups)
    d.box(300, 238, 58, 30, f"{total:.0%}", "green", bold=True)


@diagram(height=215, mirror=True)
def copying(d: Drawing) -> None:
    people = d.box(75, 36, 130, 52, d["decisions"], "pink")
    labels = d.box(265, 36, 130, 52, d["labels"], "blue")
    model = d.box(265, 150, 130, 52, d["model"], "orange", bold=True)
    verdicts = d.box(75, 150, 130, 52, d["verdicts"], "pink")
    d.arrow(people, labels)
    d.arrow(labels, model)
    d.arrow(model, verdicts)
    d.arrow(verdicts, labels, colour="pink", dashed=True)
    d.text(135, 92, d["again"], "pink", anchor="end", small=True)


@diagram(height=205, mirror=True)
def side_door(d: Drawing) -> None:
    home = d.box(48, 102, 88, 52, d["home"], "amber", bold=True)
    column = d.box(172, 44, 92, 34, "village", "muted", dashed=True, code=True)
    proxy = d.box(172, 160, 92, 34, "km", "blue", code=True)
    model = d.box(294, 102, 84, 52, d["model"], "orange", bold=True)
    d.line(home, column, dashed=True)
    d.arrow(home, proxy, colour="pink", stroke=2.5)
    d.arrow(proxy, model, colour="pink", stroke=2.5)
    d.text(172, 14, d["deleted"], "muted")
    d.text(172, 192, d["proxy"], "pink", bold=True)


@diagram(height=250)
def linking(d: Drawing) -> None:
    rows = [[33, 41, 81], [33, 207, 58], [8, 207, 74]]
    known = rows[1][:2]

    def lit(row: int, column: int) -> str:
        return "amber" if rows[row][:2] == known else "blue"

    d.text(170, 14, d["table"], "blue", bold=True)
    for x, name in zip((90, 170, 250), ("km", "birthday", "grade")):
        d.text(x, 40, name, "muted", code=True, small=True)
    table = d.grid(170, 92, rows, lit, cell=(80, 26))
    facts = d.grid(130, 196, [known], "amber", cell=(80, 26))
    secret = d.box(250, 196, 50, 26, rows[1][2], "pink", bold=True)
    d.arrow(facts.left, (26, 196), (26, 92), table.cells[1][0], colour="amber")
    d.arrow(table.cells[1][2], (314, 92), (314, 196), secret, colour="pink")
    d.text(130, 230, d["known"], "amber")
    d.text(262, 230, d["revealed"], "pink")

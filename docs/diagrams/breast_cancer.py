from bookcore.drawing import Drawing, diagram


@diagram(height=296)
def scaler(d: Drawing) -> None:
    train, test = [200, 400, 1000], [600, 1200]
    low, high = min(train), max(train)

    for x, name, values in (105, "train", train), (275, "test", test):
        d.text(x, 14, d[name], "blue")
        raw = d.grid(x, 42, [values], cell=(46, 28))
        scaled = [f"{(value - low) / (high - low):g}" for value in values]
        result = d.grid(x, 272, [scaled], "green", cell=(46, 28))
        if name == "train":
            d.line(raw, (x, 68))
            d.arrow((x, 68), (59, 68), (59, 180))
        else:
            d.arrow(raw, (x, 180))
        d.arrow((x, 230), result)

    fit = d.box(151, 118, 116, 60, colour="orange")
    d.text(151, 101, "fit", code=True, bold=True)
    d.text(151, 127, f"min = {low}|max = {high}", small=True)
    d.arrow((105, 68), (151, 68), fit)
    d.arrow(fit, (151, 180), colour="orange")

    d.box(178, 205, 286, 46, colour="ink", fill=0.06)
    d.text(178, 195, "transform", code=True, bold=True)
    d.text(178, 215, f"(x − {low}) / ({high} − {low})", small=True)
